#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "goldrast/diagnose.hpp"

namespace goldrast::report {

/// With the keys that docs/commands.md lists for `validate`.
nlohmann::ordered_json jsonOf(const std::string& frame, const Verdict& verdict,
                              const Diagnosis& diagnosis);

}  // namespace goldrast::report
