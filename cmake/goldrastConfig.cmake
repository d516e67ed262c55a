# The library is static, so a program links what it links.
include(CMakeFindDependencyMacro)
foreach(package fmt glm meshoptimizer OpenEXR TBB)
  find_dependency(${package})
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/goldrastTargets.cmake)
