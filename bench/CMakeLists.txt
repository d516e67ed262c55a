# Built on request: cmake --build build --target benchmarks
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "Not offering the benchmarks: Google Benchmark was not found")
  return()
endif()

add_executable(goldrast_versus
  versus/frames.cpp versus/main.cpp versus/peers.cpp versus/process.cpp versus/scaling.cpp
  versus/workloads.cpp)
set_target_properties(goldrast_versus PROPERTIES OUTPUT_NAME goldrast-versus)
target_include_directories(goldrast_versus PRIVATE .)
target_link_libraries(goldrast_versus PRIVATE goldrast_program)

add_executable(goldrast_micro
  micro/chart.cpp micro/files.cpp micro/lighting.cpp micro/main.cpp micro/powers.cpp
  ../tests/naive/naive_lighting.cpp)
goldrast_add_backend_sources(goldrast_micro micro micro/kernels.cpp micro/stages.cpp)
set_target_properties(goldrast_micro PROPERTIES OUTPUT_NAME goldrast-micro)
target_include_directories(goldrast_micro PRIVATE ../tests)
target_link_libraries(goldrast_micro PRIVATE goldrast goldrast_internal benchmark::benchmark)

add_custom_target(benchmarks DEPENDS goldrast_cli goldrast_micro goldrast_versus)
if(TARGET goldrast_gpu)
  add_dependencies(benchmarks goldrast_gpu)
endif()
