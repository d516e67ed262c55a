# The reader is a program of its own. The library carries its bytes, so nothing is installed or looked for.
add_executable(goldrast_assimp channel.cpp convert.cpp main.cpp material.cpp)
set_target_properties(goldrast_assimp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(goldrast_assimp PRIVATE ../../../include ../..)
target_link_libraries(goldrast_assimp PRIVATE goldrast_options assimp::assimp glm::glm)
# A sanitizer reserves terabytes of addresses, which no limit on memory would allow.
target_compile_options(goldrast_assimp PRIVATE -fno-sanitize=all)
target_link_options(goldrast_assimp PRIVATE -fno-sanitize=all -s LINKER:--as-needed)

set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedProgram.cmake)
add_custom_command(OUTPUT program.cpp DEPENDS goldrast_assimp ${script} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:goldrast_assimp> -DFUNCTION=assimpReaderProgram
    -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/program.cpp -P ${script})
add_library(goldrast_assimp_bytes OBJECT ${CMAKE_CURRENT_BINARY_DIR}/program.cpp)
target_link_libraries(goldrast_assimp_bytes PRIVATE goldrast_internal)
target_sources(goldrast PRIVATE $<TARGET_OBJECTS:goldrast_assimp_bytes>)
