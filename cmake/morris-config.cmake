# Defines morris::morris and morris::c. The first is a static library, so its own libraries must be found too.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(PkgConfig)
# Only a program that solves, checks or samples needs it.
find_package(OpenMP QUIET COMPONENTS CXX)
pkg_check_modules(zstd QUIET IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash>=0.8.0)
pkg_check_modules(utf8proc QUIET IMPORTED_TARGET libutf8proc)
if(NOT zstd_FOUND OR NOT xxhash_FOUND OR NOT utf8proc_FOUND)
  set(morris_FOUND FALSE)
  set(morris_NOT_FOUND_MESSAGE
      "morris needs libzstd, libxxhash and libutf8proc (on Debian, libzstd-dev, libxxhash-dev and libutf8proc-dev)")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/morris-targets.cmake")
