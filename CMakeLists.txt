cmake_minimum_required(VERSION 3.25)
project(goldrast VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "A CPU reference rasterizer")

option(GOLDRAST_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
set(GOLDRAST_GPU AUTO CACHE STRING "Build goldrast-gpu: ON, OFF, or AUTO if its libraries are there")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(tinyexr REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)

include(cmake/Backends.cmake)
include(cmake/Embed.cmake)

# How all of the project's own code is compiled. Fusing a * b + c would change pixels.
add_library(goldrast_options INTERFACE)
target_compile_features(goldrast_options INTERFACE cxx_std_20)
target_compile_options(goldrast_options INTERFACE -ffp-contract=off -Wall -Wextra -Wconversion)

# For code that may see the private headers.
add_library(goldrast_internal INTERFACE)
target_include_directories(goldrast_internal INTERFACE include src)
target_include_directories(goldrast_internal SYSTEM INTERFACE
  ${STB_INCLUDE_DIR} $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(goldrast_internal INTERFACE goldrast_options glm::glm fmt::fmt)

add_library(goldrast STATIC
  src/backends.cpp
  src/base/workers.cpp
  src/diagnose/audit.cpp
  src/diagnose/diagnose.cpp
  src/diagnose/discrepancies.cpp
  src/diagnose/fitting.cpp
  src/diagnose/hypothesis.cpp
  src/diagnose/jury.cpp
  src/diagnose/trials.cpp
  src/io/capture_file.cpp
  src/io/exr.cpp
  src/io/file.cpp
  src/io/json.cpp
  src/io/json_parser.cpp
  src/io/map_files.cpp
  src/io/model/assimp.cpp
  src/io/model/assimp_material.cpp
  src/io/model/gltf.cpp
  src/io/model/gltf_quantized.cpp
  src/io/model/linked_files.cpp
  src/io/model/model_builder.cpp
  src/io/model/model_file.cpp
  src/io/model/mtl.cpp
  src/io/model/obj.cpp
  src/io/model/ply.cpp
  src/io/model/polygons.cpp
  src/io/model/stl.cpp
  src/io/model/surface.cpp
  src/io/model/utf16.cpp
  src/io/netpbm.cpp
  src/io/png.cpp
  src/io/scene/bare_model.cpp
  src/io/scene/camera_key.cpp
  src/io/scene/export.cpp
  src/io/scene/objects_key.cpp
  src/io/scene/scene_file.cpp
  src/io/scene/shader_key.cpp
  src/io/stb_frames.cpp
  src/io/suggest.cpp
  src/io/texture_file.cpp
  src/raster/bins.cpp
  src/raster/clipper.cpp
  src/raster/frame.cpp
  src/raster/maps.cpp
  src/raster/renderer.cpp
  src/scene/check.cpp
  src/scene/matrices.cpp
  src/scene/mesh.cpp
  src/scene/normals.cpp
  src/scene/shapes.cpp
  src/scene/studio.cpp
  src/scene/texture.cpp
  src/scene/unpremultiply.cpp
  src/scene/weld.cpp
  src/validate/colorer.cpp
  src/validate/compare.cpp
  src/validate/contenders.cpp
  src/validate/exact_scene.cpp
  src/validate/exact_triangle.cpp
  src/validate/explain.cpp
  src/validate/footprint.cpp
  src/validate/fragment_list.cpp
  src/validate/judge.cpp
  src/validate/storage.cpp
  src/validate/surface_bounds.cpp
  src/validate/texel_bounds.cpp
  src/validate/tile_bounder.cpp
  src/validate/validator.cpp)
goldrast_add_backend_sources(goldrast
  src/diagnose/catalogue.cpp src/raster/stages.cpp src/validate/bounded_shading.cpp)
add_library(goldrast::goldrast ALIAS goldrast)
target_compile_features(goldrast PUBLIC cxx_std_20)
target_include_directories(goldrast PUBLIC include)
target_link_libraries(goldrast
  PUBLIC glm::glm
  PRIVATE goldrast_internal assimp::assimp meshoptimizer::meshoptimizer
          nlohmann_json::nlohmann_json PkgConfig::isal TBB::tbb tinyexr::tinyexr)

add_library(goldrast_program STATIC src/cli/output_names.cpp src/cli/program.cpp src/cli/timing.cpp)
target_compile_definitions(goldrast_program PRIVATE GOLDRAST_VERSION="${PROJECT_VERSION}")
target_include_directories(goldrast_program PUBLIC src)
target_link_libraries(goldrast_program
  PUBLIC goldrast goldrast_options CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
# The command line is not hot, and its libraries are slow to optimise.
target_compile_options(goldrast_program PUBLIC $<$<CONFIG:Release>:-O1>)

add_executable(goldrast_cli
  src/cli/audit.cpp
  src/cli/batch.cpp
  src/cli/bench.cpp
  src/cli/compare.cpp
  src/cli/explain.cpp
  src/cli/export.cpp
  src/cli/main.cpp
  src/cli/progress.cpp
  src/cli/render.cpp
  src/cli/validate.cpp
  src/report/diagnosis.cpp
  src/report/html.cpp
  src/report/junit.cpp)
goldrast_embed(goldrast_cli report_page.inc src/report page.html)
set_target_properties(goldrast_cli PROPERTIES OUTPUT_NAME goldrast)
target_link_libraries(goldrast_cli PRIVATE goldrast_program)

include(GNUInstallDirs)
install(TARGETS goldrast_cli)

if(GOLDRAST_GPU)
  add_subdirectory(src/gpu)
endif()

if(GOLDRAST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
