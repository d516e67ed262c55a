// Results in the words of `goldrast validate`, for a test's failure message.
#pragma once

#include <string>

#include "goldrast/diagnose.hpp"

namespace goldrast {

/// One line, with no line end.
std::string describe(const Verdict& verdict);

/// The cause of an inconclusive verdict, and what to change. Empty for any other.
std::string reasonFor(const Verdict& verdict);

/// describe()'s line, and then the causes and their fixes. Each line has an end.
std::string describe(const Verdict& verdict, const Diagnosis& diagnosis);

}  // namespace goldrast
