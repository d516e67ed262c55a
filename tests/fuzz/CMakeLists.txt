add_library(goldrast_fuzz_targets STATIC geometry.cpp targets.cpp)
target_include_directories(goldrast_fuzz_targets PUBLIC .. PRIVATE ../../src)
target_link_libraries(goldrast_fuzz_targets PUBLIC goldrast goldrast_options)
if(TARGET goldrast_gpu)
  target_link_libraries(goldrast_fuzz_targets PRIVATE goldrast_compile)
  target_compile_definitions(goldrast_fuzz_targets PRIVATE GOLDRAST_HAS_GPU)
endif()

# Only the fuzz preset builds it.
add_executable(goldrast_fuzz EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(goldrast_fuzz PRIVATE goldrast_fuzz_targets)
target_link_options(goldrast_fuzz PRIVATE -fsanitize=fuzzer)
