find_package(CLI11 REQUIRED GLOBAL)

# What goldrast shares with goldrast-gpu and the benchmarks.
add_library(goldrast_program STATIC output_names.cpp program.cpp timing.cpp)
target_compile_definitions(goldrast_program PRIVATE GOLDRAST_VERSION="${PROJECT_VERSION}")
target_include_directories(goldrast_program PUBLIC ..)
target_link_libraries(goldrast_program
  PUBLIC goldrast goldrast_options CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
# The command line is not hot, and its libraries are slow to optimise.
target_compile_options(goldrast_program PUBLIC $<$<CONFIG:Release>:-O1>)

add_executable(goldrast_cli
  audit.cpp
  batch.cpp
  bench.cpp
  compare.cpp
  explain.cpp
  export.cpp
  main.cpp
  progress.cpp
  protected_files.cpp
  render.cpp
  validate.cpp
  ../report/html.cpp
  ../report/json.cpp
  ../report/junit.cpp)
goldrast_embed(goldrast_cli report_page.inc ../report page.html)
set_target_properties(goldrast_cli PROPERTIES OUTPUT_NAME goldrast)
target_link_libraries(goldrast_cli PRIVATE goldrast_program)
