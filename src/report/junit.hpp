#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>

#include "goldrast/validate.hpp"

namespace goldrast::report {

struct TestCase {
  std::string name;
  std::optional<Outcome> outcome;  ///< None if the frame could not be judged.
  std::string message;
  std::string details;
  std::chrono::duration<double> time;
};

/// An inconclusive frame is a failure, as it is for the exit code.
std::string junitXml(const std::string& suite, std::span<const TestCase> cases);

}  // namespace goldrast::report
