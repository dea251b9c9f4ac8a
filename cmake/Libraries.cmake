# The libraries, as the system's packages have them.
find_package(PkgConfig REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8.0)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
# Only libcurl's headers are needed. The library itself is loaded by the first read of a URL.
pkg_check_modules(curl libcurl>=7.66)
# libunistring comes with no file for pkg-config.
find_path(unistring_INCLUDE_DIR uniconv.h REQUIRED)
find_library(unistring_LIBRARY unistring REQUIRED)
add_library(morris::unistring UNKNOWN IMPORTED GLOBAL)
set_target_properties(morris::unistring PROPERTIES IMPORTED_LOCATION "${unistring_LIBRARY}"
                                                   INTERFACE_INCLUDE_DIRECTORIES "${unistring_INCLUDE_DIR}")
if(MORRIS_TOOLS)
  find_package(CLI11 REQUIRED)
  find_package(Boost 1.74 CONFIG REQUIRED)
endif()
if(MORRIS_TESTS)
  find_package(GTest REQUIRED)
endif()
