find_package(doctest REQUIRED)

# Scenes and GPU frames that are not the project's to publish. Their tests are skipped without them.
set(GOLDRAST_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Holds corpus/ and inputs/")

add_executable(goldrast_tests
  agreement_test.cpp
  batch_test.cpp
  camera_test.cpp
  capture_test.cpp
  cli_test.cpp
  corpus_test.cpp
  coverage_test.cpp
  diagnose_test.cpp
  hardware_test.cpp
  mesh_file_test.cpp
  mesh_test.cpp
  model_file_test.cpp
  paint_test.cpp
  png_test.cpp
  render_test.cpp
  same_bytes_test.cpp
  scene_file_test.cpp
  validate_test.cpp
  naive/naive_lighting.cpp
  naive/naive_renderer.cpp
  support/files.cpp
  support/main.cpp
  support/pictures.cpp
  support/random_scene.cpp)
goldrast_add_backend_sources(goldrast_tests
  lanes/bounded_test.cpp lanes/lighting_test.cpp lanes/math_test.cpp)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
target_include_directories(goldrast_tests PRIVATE . ../src)
target_link_libraries(goldrast_tests PRIVATE
  goldrast goldrast_options doctest::doctest fmt::fmt nlohmann_json::nlohmann_json PkgConfig::stb
  tinyexr::tinyexr)
target_compile_options(goldrast_tests PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(goldrast_tests PRIVATE
  GOLDRAST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  GOLDRAST_SHARED_DIR="${GOLDRAST_SHARED_DIR}"
  GOLDRAST_PROGRAM_DIR="$<TARGET_FILE_DIR:goldrast_cli>")
add_dependencies(goldrast_tests goldrast_cli)

if(TARGET goldrast_gpu)
  target_sources(goldrast_tests PRIVATE
    gpu/mistakes_test.cpp gpu/runner_test.cpp gpu/soundness_test.cpp gpu/user_shader_test.cpp)
  add_dependencies(goldrast_tests goldrast_gpu)
endif()

include(${doctest_DIR}/doctest.cmake)
doctest_discover_tests(goldrast_tests)
