# The library is static, so a program links what it links.
include(CMakeFindDependencyMacro)
foreach(package assimp fmt glm meshoptimizer TBB tinyexr)
  find_dependency(${package})
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/goldrastTargets.cmake)
