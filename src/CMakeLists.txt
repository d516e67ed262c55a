# For code that may see the private headers.
add_library(goldrast_internal INTERFACE)
target_include_directories(goldrast_internal INTERFACE ../include .)
target_include_directories(goldrast_internal SYSTEM INTERFACE
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(goldrast_internal INTERFACE goldrast_options glm::glm fmt::fmt)
# Only Highway's assertions need its library, which takes every process 3 ms to load.
if(GOLDRAST_SANITIZED)
  target_link_libraries(goldrast_internal INTERFACE $<LINK_ONLY:hwy::hwy>)
else()
  target_compile_definitions(goldrast_internal INTERFACE HWY_IS_DEBUG_BUILD=0)
endif()
# So that an engine can link it into a shared library.
target_compile_options(goldrast_internal INTERFACE -fPIC -fno-semantic-interposition)

add_library(goldrast STATIC backends.cpp base/workers.cpp)
goldrast_add_part(scene
  picture/buffer.cpp picture/check.cpp picture/compare.cpp picture/preview.cpp
  picture/unpremultiply.cpp scene/check.cpp scene/matrices.cpp scene/mesh.cpp scene/normals.cpp
  scene/shapes.cpp scene/studio.cpp scene/weld.cpp texture/texture.cpp)
goldrast_add_part(raster
  pass/lower.cpp raster/bins.cpp raster/clipper.cpp raster/dispatch.cpp raster/maps.cpp
  raster/renderer.cpp)
goldrast_add_backend_sources(goldrast raster raster/stages.cpp)
goldrast_add_part(validate
  validate/colorer.cpp validate/contenders.cpp validate/dispatch.cpp validate/exact_scene.cpp
  validate/exact_triangle.cpp validate/explain.cpp validate/footprint.cpp validate/fragment_list.cpp
  validate/judge.cpp validate/latitude.cpp validate/mip_levels.cpp validate/pieces.cpp
  validate/seams.cpp validate/storage.cpp validate/surface_bounds.cpp validate/texel_bounds.cpp
  validate/tile_bounder.cpp validate/validator.cpp)
goldrast_add_backend_sources(goldrast validate validate/bounded_shading.cpp)
goldrast_add_part(diagnose
  diagnose/aligning.cpp diagnose/audit.cpp diagnose/causes.cpp diagnose/costs.cpp
  diagnose/diagnose.cpp diagnose/discrepancies.cpp diagnose/estimates.cpp diagnose/fitting.cpp
  diagnose/hypothesis.cpp diagnose/jury.cpp diagnose/least_squares.cpp diagnose/mistaken_draws.cpp
  diagnose/moves.cpp diagnose/scorer.cpp diagnose/search.cpp diagnose/search_pairs.cpp
  diagnose/search_places.cpp diagnose/sketcher.cpp diagnose/survey.cpp diagnose/trials.cpp)
goldrast_add_part(catalogue
  diagnose/catalogue/catalogue.cpp diagnose/catalogue/dispatch.cpp
  diagnose/catalogue/shader_mistakes.cpp diagnose/catalogue/state_mistakes.cpp
  diagnose/catalogue/wrong_numbers.cpp)
goldrast_add_backend_sources(goldrast catalogue diagnose/catalogue/wrong_steps.cpp)
goldrast_add_part(words report/verdict_words.cpp report/words.cpp)
goldrast_optimize_lightly(goldrast_catalogue)
goldrast_optimize_lightly(goldrast_words)
add_library(goldrast::goldrast ALIAS goldrast)
target_compile_features(goldrast PUBLIC cxx_std_20)
target_include_directories(goldrast PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(goldrast
  PUBLIC glm::glm
  PRIVATE $<BUILD_INTERFACE:goldrast_internal> fmt::fmt meshoptimizer::meshoptimizer)
target_link_libraries(goldrast_scene PRIVATE meshoptimizer::meshoptimizer)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  target_sources(goldrast PRIVATE base/thread_pool_std.cpp)
else()
  target_sources(goldrast PRIVATE base/thread_pool_tbb.cpp)
  target_link_libraries(goldrast PRIVATE TBB::tbb)
  # Never built: it gives clang-tidy a command for the file.
  add_library(goldrast_plain_threads OBJECT EXCLUDE_FROM_ALL base/thread_pool_std.cpp)
  target_link_libraries(goldrast_plain_threads PRIVATE goldrast_internal)
endif()

if(GOLDRAST_FILES)
  add_subdirectory(io)
endif()

if(NOT GOLDRAST_PROGRAMS)
  return()
endif()
add_subdirectory(report)
add_subdirectory(cli)

if(NOT GOLDRAST_GPU)
  return()
endif()
find_package(OpenGL COMPONENTS OpenGL EGL)
find_package(Vulkan)
find_package(Threads)
find_package(SPIRV-Tools-opt QUIET) # glslang's package needs it, but does not look for it.
find_package(glslang QUIET)
find_package(spirv_cross_core QUIET)
find_package(spirv_cross_glsl QUIET)
foreach(package OpenGL Vulkan SPIRV-Tools-opt glslang spirv_cross_core spirv_cross_glsl)
  if(NOT ${package}_FOUND)
    if(GOLDRAST_GPU STREQUAL "AUTO")
      message(STATUS "Not building goldrast-gpu: ${package} was not found")
      return()
    endif()
    message(FATAL_ERROR "goldrast-gpu needs ${package}; -DGOLDRAST_GPU=OFF leaves it out")
  endif()
endforeach()
add_subdirectory(compile)
add_subdirectory(shader)
add_subdirectory(gpu)
