# What `cmake --install` and CPack deliver: the program, the library with its CMake package, and the manual.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/morris")
install(TARGETS morris_library EXPORT morris-targets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT morris-targets NAMESPACE morris:: DESTINATION "${package_folder}")
write_basic_package_version_file(morris-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/morris-config.cmake "${PROJECT_BINARY_DIR}/morris-config-version.cmake"
        DESTINATION "${package_folder}")

if(NOT MORRIS_TOOLS)
  return()
endif()
install(TARGETS morris)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY data/games DESTINATION "${CMAKE_INSTALL_DATADIR}/morris")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The morris project")
set(CPACK_PACKAGE_DESCRIPTION "The morris program, the C++ library beneath it, and the manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Needed only to link the library.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libfmt-dev, libzstd-dev, libxxhash-dev, pkg-config")
include(CPack)
