// Tells LeakSanitizer of other projects' leaks. A sanitized build links it into each program.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the sanitizer names
// them.

// Two libraries lose a few bytes when they refuse a broken file, and glibc does when LOCPATH is
// set.
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libassimp.so\nleak:libtinyexr.so\nleak:argz_add_sep\n";
}

extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }

#ifdef GOLDRAST_LOADS_DRIVERS
// Mesa loses its globals when it is unloaded, and then has no name to be suppressed by.
extern "C" int __lsan_is_turned_off() { return 1; }
#endif

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
