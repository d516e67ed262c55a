cmake_minimum_required(VERSION 3.25)
project(goldrast VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "A CPU reference rasterizer")

include(CMakeDependentOption)
option(GOLDRAST_FILES "Read and write files. Without it, only the core library is built." ON)
cmake_dependent_option(GOLDRAST_PROGRAMS "Build the programs" ${PROJECT_IS_TOP_LEVEL} GOLDRAST_FILES OFF)
option(GOLDRAST_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GOLDRAST_CHECK_ODR "Test that no two types share a name. It needs GCC." OFF)
set(GOLDRAST_GPU AUTO CACHE STRING "Build goldrast-gpu: ON, OFF, or AUTO if its libraries are there")

string(REGEX MATCH "-fsanitize=" GOLDRAST_SANITIZED "${CMAKE_CXX_FLAGS}")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# How all of the project's own code is compiled. Fast maths, or fusing a * b + c, would change pixels.
add_library(goldrast_options INTERFACE)
target_compile_features(goldrast_options INTERFACE cxx_std_20)
target_compile_options(goldrast_options INTERFACE -fno-fast-math -fno-math-errno -ffp-contract=off)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  target_compile_options(goldrast_options INTERFACE -Wall -Wextra -Wconversion)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # GCC's -Wconversion leaves signs out, and its own stable_sort calls a deprecated function.
    target_compile_options(goldrast_options INTERFACE -Wno-sign-conversion -Wno-deprecated-declarations)
  endif()
else()
  # An engine's debug build wants neither our warnings nor lanes that are not inlined.
  target_compile_options(goldrast_options INTERFACE -w $<$<NOT:$<CONFIG:Release>>:-O2>)
endif()

if(GOLDRAST_CHECK_ODR)
  # The objects keep their types for a test to compare. Programs are linked as ever.
  target_compile_options(goldrast_options INTERFACE -flto -ffat-lto-objects)
  add_link_options(-fno-lto)
endif()

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(TBB REQUIRED)
if(GOLDRAST_FILES)
  find_package(assimp REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(OpenEXR 3 REQUIRED)
  find_library(ISAL_LIBRARY isal REQUIRED)
  find_path(ISAL_INCLUDE_DIR isa-l/igzip_lib.h REQUIRED)
  find_library(TURBOJPEG_LIBRARY turbojpeg REQUIRED)
  find_path(TURBOJPEG_INCLUDE_DIR turbojpeg.h REQUIRED)
  find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)
endif()

include(GNUInstallDirs)
include(cmake/Backends.cmake)
include(cmake/Embed.cmake)
include(cmake/Folders.cmake)

add_subdirectory(src)

if(GOLDRAST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL AND GOLDRAST_PROGRAMS)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  include(cmake/Packages.cmake)
endif()
