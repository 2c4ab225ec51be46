# What `cmake --install` and `cpack` do.

include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridreach)
foreach(name ${libraries})
  if(TARGET gridreach_${name})
    install(TARGETS gridreach_${name} EXPORT gridreach-${name} FILE_SET HEADERS)
    install(EXPORT gridreach-${name} NAMESPACE gridreach:: DESTINATION ${config_dir})
  endif()
endforeach()
if(has_app)
  install(TARGETS gridreach EXPORT gridreach-app)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/gridreach-config.cmake gridreach-config.cmake @ONLY)
write_basic_package_version_file(gridreach-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/gridreach-config.cmake
              ${PROJECT_BINARY_DIR}/gridreach-config-version.cmake DESTINATION ${config_dir})
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs data TYPE DOC)
if(GRIDREACH_CLI)
  install(TARGETS gridreach_cli)
endif()
if(TARGET gridreach_c)
  install(TARGETS gridreach_c)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "gridreach maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
# The command's shared libraries are found from the binary. Linking with the static library needs
# these as well.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libabsl-dev, libpng-dev, libpugixml-dev, libyaml-cpp-dev, zlib1g-dev")
include(CPack)
