# Code on math/lanes.hpp is compiled once for each instruction set, into Highway's namespace for it.
# Only the code between HWY_BEFORE_NAMESPACE and HWY_AFTER_NAMESPACE gets the wider instructions, not
# the whole file, so the linker can never pick a wide copy of a std:: function for an older CPU.

set(GOLDRAST_BACKENDS SCALAR)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(PREPEND GOLDRAST_BACKENDS AVX3 AVX2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(PREPEND GOLDRAST_BACKENDS NEON)
endif()

function(goldrast_add_backend_sources target part)
  foreach(backend IN LISTS GOLDRAST_BACKENDS)
    set(objects goldrast_${part}_${backend})
    add_library(${objects} OBJECT ${ARGN})
    target_link_libraries(${objects} PRIVATE goldrast_internal)
    target_compile_definitions(${objects} PRIVATE
      HWY_BASELINE_TARGETS=HWY_${backend} HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES)
    # Vectors are passed only between functions of one target, so GCC's note on their ABI is moot.
    target_compile_options(${objects} PRIVATE -Wno-psabi)
    if(GOLDRAST_SANITIZED)
      # Highway then forces no inlining. With it, one instrumented file takes minutes to compile.
      target_compile_options(${objects} PRIVATE -U__OPTIMIZE__)
    endif()
    if(backend STREQUAL "NEON")
      # Highway marks its functions so, and GCC then inlines none into std::array. No such
      # instruction is emitted.
      target_compile_options(${objects} PRIVATE -march=armv8-a+crypto)
    endif()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()
