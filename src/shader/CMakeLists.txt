add_library(goldrast_shader STATIC
  interfaces.cpp program.cpp scene_values.cpp uniform_binder.cpp uniform_layout.cpp)
target_link_libraries(goldrast_shader PUBLIC goldrast goldrast_internal spirv-cross-core)
goldrast_optimize_lightly(goldrast_shader)
