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

add_executable(goldrast_gpu
  adapters.cpp
  built_in.cpp
  draw_list.cpp
  interfaces.cpp
  main.cpp
  opengl_driver.cpp
  opengl_runner.cpp
  program.cpp
  scene_values.cpp
  shader_source.cpp
  spirv.cpp
  tokens.cpp
  uniform_binder.cpp
  uniform_layout.cpp
  vulkan_device.cpp
  vulkan_pipelines.cpp
  vulkan_runner.cpp
  vulkan_textures.cpp)
set_target_properties(goldrast_gpu PROPERTIES OUTPUT_NAME goldrast-gpu)
goldrast_embed(goldrast_gpu built_in_shaders.inc shaders equations.h lit.frag lit.hlsl lit.vert)
target_compile_definitions(goldrast_gpu PRIVATE ENABLE_HLSL) # for glslang's header
target_link_libraries(goldrast_gpu PRIVATE
  goldrast_program OpenGL::OpenGL OpenGL::EGL Vulkan::Vulkan glslang::SPIRV
  glslang::glslang-default-resource-limits spirv-cross-glsl)
if(GOLDRAST_SANITIZED)
  target_compile_options(goldrast_gpu PRIVATE -fno-sanitize=vptr) # glslang has no RTTI.
endif()
