add_executable(goldrast_gpu
  adapters.cpp
  built_in.cpp
  draw_list.cpp
  glsl.cpp
  main.cpp
  opengl_driver.cpp
  opengl_runner.cpp
  vulkan_device.cpp
  vulkan_pipelines.cpp
  vulkan_runner.cpp
  vulkan_textures.cpp)
set_target_properties(goldrast_gpu PROPERTIES OUTPUT_NAME goldrast-gpu)
goldrast_embed(goldrast_gpu built_in_shaders.inc shaders equations.h lit.frag lit.hlsl lit.vert)
target_link_libraries(goldrast_gpu PRIVATE
  goldrast_compile goldrast_program goldrast_shader OpenGL::OpenGL OpenGL::EGL Vulkan::Vulkan
  spirv-cross-glsl)
# They define macros for OpenGL's headers, and use the same names as their Vulkan twins.
set_source_files_properties(opengl_driver.cpp opengl_runner.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
