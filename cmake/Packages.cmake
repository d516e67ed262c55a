# What `cmake --install` copies, and the Debian packages that `cpack` makes of it.

set(data ${CMAKE_INSTALL_DATADIR}/goldrast)
install(TARGETS goldrast_cli COMPONENT program)
install(DIRECTORY scenes/ DESTINATION ${data}/scenes COMPONENT program)
install(FILES schema/scene.schema.json DESTINATION ${data} COMPONENT program)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program
  PATTERN write-mistakes EXCLUDE)

if(TARGET goldrast_gpu)
  install(TARGETS goldrast_gpu COMPONENT gpu)
  install(DIRECTORY src/gpu/shaders DESTINATION ${data} COMPONENT gpu)
endif()

set(config ${CMAKE_INSTALL_LIBDIR}/cmake/goldrast)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(goldrastConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS goldrast EXPORT goldrastTargets COMPONENT library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/goldrast TYPE INCLUDE COMPONENT library)
install(EXPORT goldrastTargets NAMESPACE goldrast:: DESTINATION ${config} COMPONENT library)
install(FILES cmake/goldrastConfig.cmake ${PROJECT_BINARY_DIR}/goldrastConfigVersion.cmake
  DESTINATION ${config} COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The goldrast project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only the reader links it, and dpkg-shlibdeps cannot see that inside the programs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libassimp5)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME goldrast)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS goldrast-gpu)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
  "Renders scenes and models with no GPU, judges a GPU's frames, and names the bug.")

set(CPACK_DEBIAN_GPU_PACKAGE_NAME goldrast-gpu)
set(CPACK_DEBIAN_GPU_PACKAGE_RECOMMENDS "goldrast, libgl1-mesa-dri, mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_GPU_DESCRIPTION "Draws goldrast's scenes on an OpenGL or Vulkan driver.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libgoldrast-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
  "libassimp5, libfmt-dev, libglm-dev, libisal-dev, libmeshoptimizer-dev, libtbb-dev, \
libopenexr-dev, libturbojpeg0-dev")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static library, its headers and its CMake package.")
include(CPack)
