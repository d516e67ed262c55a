// doctest does not list a test that it skips, so ctest would never hear of it. These run, and say
// so.
#pragma once

#include <doctest/doctest.h>

#include <cstdio>

/// For what this processor or this kind of build can never run.
#define SKIP_UNLESS(condition, reason) \
  if (!(condition)) return static_cast<void>(std::printf("Skipped: %s\n", reason))

/// For a long measurement of code that quicker tests run too.
#define SKIP_IF_SANITIZED() SKIP_UNLESS(!GOLDRAST_SANITIZED, "it is measured without sanitizers")

/// For what can be installed. Under GOLDRAST_EVERY_TEST, the test fails without it.
#define NEEDS(condition, what)                                              \
  REQUIRE_MESSAGE((!GOLDRAST_EVERY_TEST || (condition)), "it needs " what); \
  SKIP_UNLESS(condition, "it needs " what)
