# What `cmake --install` and CPack deliver: the program, the libraries for C++ and C with their packages, and the manual.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# An installation by root leaves files in the build folder, which its owner can remove but not write.
install(CODE "file(REMOVE \"${PROJECT_BINARY_DIR}/install_manifest.txt\")")

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/morris")
install(TARGETS morris_library EXPORT morris-targets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
if(MORRIS_C)
  install(TARGETS morris_c EXPORT morris-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(bindings/c/morris.pc.in morris.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/morris.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT morris-targets NAMESPACE morris:: DESTINATION "${package_folder}")
write_basic_package_version_file(morris-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/morris-config.cmake "${PROJECT_BINARY_DIR}/morris-config-version.cmake"
        DESTINATION "${package_folder}")

if(NOT MORRIS_TOOLS)
  return()
endif()
install(TARGETS morris)
# The program writes these from its own options, so they need one that runs here.
if(NOT CMAKE_CROSSCOMPILING)
  foreach(entry "manual|${CMAKE_INSTALL_MANDIR}/man1/morris.1"
                "completions bash|${CMAKE_INSTALL_DATADIR}/bash-completion/completions/morris"
                "completions zsh|${CMAKE_INSTALL_DATADIR}/zsh/site-functions/_morris"
                "completions fish|${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d/morris.fish")
    string(REPLACE "|" ";" entry "${entry}")
    list(POP_FRONT entry arguments path)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET path FILENAME name)
    set(file "${PROJECT_BINARY_DIR}/generated/${name}")
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated")
    install(CODE "file(REMOVE \"${file}\")
                  execute_process(COMMAND \"$<TARGET_FILE:morris>\" ${arguments} OUTPUT_FILE \"${file}\"
                                  COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES "${file}" DESTINATION "${folder}")
  endforeach()
endif()
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(DIRECTORY docs proof TYPE DOC USE_SOURCE_PERMISSIONS PATTERN .lake EXCLUDE)
install(DIRECTORY data/games DESTINATION "${CMAKE_INSTALL_DATADIR}/morris")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The morris project")
set(CPACK_PACKAGE_DESCRIPTION "The morris program, its libraries for C++ and C, and the manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# libcurl is needed only to read URLs, and the others only to link the C++ library.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libcurl4, libfmt-dev, libzstd-dev, libxxhash-dev, libutf8proc-dev, libunistring-dev, pkg-config")
include(CPack)
