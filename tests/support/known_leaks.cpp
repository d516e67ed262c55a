// Tells LeakSanitizer of other projects' leaks. A sanitized build links it into each program.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the sanitizer names
// them.

// glibc loses a few bytes when LOCPATH is set, and OpenEXR does when it refuses a broken file.
extern "C" const char* __lsan_default_suppressions() {
  return "leak:argz_add_sep\nleak:libOpenEXR\n";
}

extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }

#ifdef GOLDRAST_LOADS_DRIVERS
// Mesa loses its globals when it is unloaded, and then has no name to be suppressed by.
extern "C" int __lsan_is_turned_off() { return 1; }
#endif

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
