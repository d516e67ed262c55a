# Most of a small file's compile time goes on the headers of glm, fmt and the standard library. So a
# target's files are compiled as one, and names in their unnamed namespaces must not clash.
option(GOLDRAST_UNITY "Compile each folder as one file. Without it, a small edit builds faster." ON)
set(CMAKE_UNITY_BUILD ${GOLDRAST_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Adds some files to the library. A program that uses none of them does not link them.
function(goldrast_add_part name)
  add_library(goldrast_${name} OBJECT ${ARGN})
  target_link_libraries(goldrast_${name} PRIVATE goldrast_internal)
  target_sources(goldrast PRIVATE $<TARGET_OBJECTS:goldrast_${name}>)
endfunction()

# For code that is not hot, and whose libraries are slow to optimise.
function(goldrast_optimize_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()
