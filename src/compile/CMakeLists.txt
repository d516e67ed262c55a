add_library(goldrast_compile STATIC shader_source.cpp spirv.cpp tokens.cpp)
target_compile_definitions(goldrast_compile PRIVATE ENABLE_HLSL) # for glslang's header
target_link_libraries(goldrast_compile
  PUBLIC goldrast goldrast_internal
  PRIVATE glslang::SPIRV glslang::glslang-default-resource-limits)
if(GOLDRAST_SANITIZED)
  target_compile_options(goldrast_compile PRIVATE -fno-sanitize=vptr) # glslang has no RTTI.
endif()
goldrast_optimize_lightly(goldrast_compile)
