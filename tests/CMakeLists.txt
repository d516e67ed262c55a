add_executable(goldrast_hashes hashes.cpp support/random_scene.cpp)
target_include_directories(goldrast_hashes PRIVATE .)
target_link_libraries(goldrast_hashes PRIVATE goldrast goldrast_options fmt::fmt)
add_test(NAME "the recorded hashes" COMMAND goldrast_hashes)

add_executable(goldrast_render_only render_only.cpp)
target_link_libraries(goldrast_render_only PRIVATE goldrast::goldrast)
add_test(NAME "each folder keeps to its room" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND tests/check-rooms ${CMAKE_NM} $<TARGET_FILE:goldrast_render_only>)

if(NOT GOLDRAST_PROGRAMS)
  return()
endif()

option(GOLDRAST_EVERY_TEST "A test that lacks its files or programs fails, and is not skipped" OFF)
find_package(doctest REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
find_program(GOLDRAST_JSONSCHEMA jsonschema HINTS /usr/bin)
add_subdirectory(fuzz)

if(GOLDRAST_CHECK_ODR)
  set(libraries goldrast goldrast_compile goldrast_program goldrast_reports goldrast_shader)
  list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_FILE:\\1>")
  add_test(NAME "no two types share a name" COMMAND ${CMAKE_CXX_COMPILER} -flto -Werror=odr
    -Werror=lto-type-mismatch -r -nostdlib -flinker-output=rel -o types.o -Wl,--whole-archive ${libraries})
endif()

# Each C++ block of the manual becomes library_example_N.inc.
set(manual ${PROJECT_SOURCE_DIR}/docs/library.md)
set(examples ${PROJECT_BINARY_DIR}/examples)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} rest)
set(count 0)
while(rest MATCHES "```cpp\n([^`]*)```(.*)")
  set(rest "${CMAKE_MATCH_2}")
  math(EXPR count "${count} + 1")
  file(CONFIGURE OUTPUT ${examples}/library_example_${count}.inc CONTENT "@CMAKE_MATCH_1@" @ONLY)
endwhile()
if(NOT count EQUAL 2)
  message(FATAL_ERROR "library_test.cpp runs two examples, but ${manual} has ${count}")
endif()
configure_file(${examples}/library_example_2.inc ${examples}/main.cpp COPYONLY)
add_executable(goldrast_example ${examples}/main.cpp)
target_link_libraries(goldrast_example PRIVATE goldrast::goldrast)

# Scenes and GPU frames that are not the project's to publish. Their tests are skipped without them.
set(GOLDRAST_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Holds corpus/ and inputs/")

add_executable(goldrast_tests
  agreement_test.cpp
  assimp_models_test.cpp
  batch_test.cpp
  camera_test.cpp
  capture_test.cpp
  causes_test.cpp
  cli_test.cpp
  corpus_test.cpp
  coverage_test.cpp
  diagnose_test.cpp
  export_test.cpp
  exr_test.cpp
  hardware_test.cpp
  library_test.cpp
  limits_test.cpp
  linked_files_test.cpp
  mesh_file_test.cpp
  mesh_test.cpp
  model_file_test.cpp
  paint_test.cpp
  png_test.cpp
  reader_process_test.cpp
  render_test.cpp
  report_test.cpp
  same_bytes_test.cpp
  scene_file_test.cpp
  schema_test.cpp
  validate_test.cpp
  verdict_test.cpp
  write_file_test.cpp
  fuzz/cases_test.cpp
  naive/naive_lighting.cpp
  naive/naive_renderer.cpp
  support/files.cpp
  support/known_leaks.cpp
  support/main.cpp
  support/pictures.cpp
  support/random_scene.cpp)
goldrast_add_backend_sources(goldrast_tests lane_tests
  lanes/bounded_test.cpp lanes/lighting_test.cpp lanes/math_test.cpp)
target_include_directories(goldrast_tests PRIVATE . ../src ${examples})
target_link_libraries(goldrast_tests PRIVATE
  goldrast goldrast_fuzz_targets goldrast_options doctest::doctest fmt::fmt nlohmann_json::nlohmann_json
  ${STB_LIBRARY} OpenEXR::OpenEXR)
# The tests spend their time in the library, and far longer being optimised than they would gain.
target_compile_options(goldrast_tests PRIVATE -Og)
target_compile_definitions(goldrast_tests PRIVATE
  GOLDRAST_EVERY_TEST=$<BOOL:${GOLDRAST_EVERY_TEST}>
  GOLDRAST_JSONSCHEMA="${GOLDRAST_JSONSCHEMA}"
  GOLDRAST_SANITIZED=$<BOOL:${GOLDRAST_SANITIZED}>
  GOLDRAST_VERSION="${PROJECT_VERSION}"
  GOLDRAST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  GOLDRAST_SHARED_DIR="${GOLDRAST_SHARED_DIR}"
  GOLDRAST_PROGRAM_DIR="$<TARGET_FILE_DIR:goldrast_cli>")
add_dependencies(goldrast_tests goldrast_cli goldrast_example)

if(TARGET goldrast_gpu)
  target_sources(goldrast_tests PRIVATE
    gpu/levels_test.cpp gpu/mistakes_test.cpp gpu/runner_test.cpp gpu/small_bugs_test.cpp
    gpu/soundness_test.cpp gpu/user_shader_test.cpp)
  add_dependencies(goldrast_tests goldrast_gpu)
else()
  add_test(NAME "the tests of goldrast-gpu" COMMAND ${CMAKE_COMMAND} -E echo "Skipped: it is not built")
  set_tests_properties("the tests of goldrast-gpu" PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")
endif()

# One file a group, so that several cores can share the work.
get_target_property(sources goldrast_tests SOURCES)
foreach(source IN LISTS sources)
  if(source MATCHES "^(gpu|naive|support)/")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
  elseif(source MATCHES "^[a-l].*_test.cpp$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP a_to_l)
  elseif(source MATCHES "_test.cpp$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP m_to_z)
  endif()
endforeach()
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(goldrast_tests PROPERTIES UNITY_BUILD_MODE GROUP)

if(GOLDRAST_SANITIZED)
  target_sources(goldrast_cli PRIVATE support/known_leaks.cpp)
  target_sources(goldrast_fuzz PRIVATE support/known_leaks.cpp)
  if(TARGET goldrast_gpu)
    target_sources(goldrast_gpu PRIVATE support/known_leaks.cpp)
    target_compile_definitions(goldrast_gpu PRIVATE GOLDRAST_LOADS_DRIVERS)
  endif()
endif()

include(${doctest_DIR}/doctest.cmake)
doctest_discover_tests(goldrast_tests PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")
