# The libraries for a package, which has to run where none is installed. They are built from the sources in
# MORRIS_LIBRARIES (see tools/packaging/libraries.sh), and only as far as morris calls them. The one target
# morris_libraries stands in for all that Libraries.cmake finds.
enable_language(C)
set(zstd "${MORRIS_LIBRARIES}/libzstd/lib")
set(unistring "${MORRIS_LIBRARIES}/libunistring/lib")
file(GLOB sources "${zstd}/common/*.c" "${zstd}/decompress/*.c" "${MORRIS_LIBRARIES}/utf8proc/utf8proc.c")
foreach(name uniconv/u8-conv-from-enc striconveha striconveh malloca c-ctype c-strcasecmp unistr/u8-check
             unistr/u8-mblen unistr/u8-mbtouc-aux unistr/u8-mbtouc-unsafe-aux
             unistr/u8-mbtoucr unistr/u8-prev unistr/u8-uctomb-aux)
  list(APPEND sources "${unistring}/${name}.c")
  # Its headers define some functions only for a compiler that inlines.
  set_source_files_properties("${unistring}/${name}.c" PROPERTIES COMPILE_OPTIONS -Os)
endforeach()
add_library(morris_libraries STATIC ${sources})

# The system's own headers must stay out of sight, so each that is the same on all systems gets a link.
set(headers "${CMAKE_CURRENT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
function(morris_borrow_headers)
  foreach(header IN LISTS ARGN)
    string(REGEX MATCH "^[^/]+" top "${header}")
    file(GLOB multiarch /usr/include/*-linux-gnu)
    find_path(folder_of_${top} "${header}" PATHS /usr/include ${multiarch} /usr/local/include /opt/homebrew/include
              NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK "${folder_of_${top}}/${top}" "${headers}/${top}" SYMBOLIC)
  endforeach()
endfunction()
morris_borrow_headers(fmt/format.h nlohmann/json.hpp xxhash.h uniconv.h unistr.h unitypes.h unistring/iconveh.h)

# libunistring's configure script takes minutes with a cross compiler, and these files need only a few of its answers.
file(CONFIGURE OUTPUT unistring/config.h CONTENT [[
#include <stdlib.h>
#define HAVE_INLINE 1
#define HAVE_ICONV 1
#define ICONV_CONST
#define _GL_INLINE static inline
#define _GL_EXTERN_INLINE static inline
#define _GL_INLINE_HEADER_BEGIN
#define _GL_INLINE_HEADER_END
#define _GL_ATTRIBUTE_PURE
#define _GL_ATTRIBUTE_MALLOC
#define _GL_ATTRIBUTE_DEALLOC(f, i)
#define _GL_ATTRIBUTE_DEALLOC_FREE
#define _GL_ATTRIBUTE_ALLOC_SIZE(arguments)
#define _GL_CMP(a, b) (((a) > (b)) - ((a) < (b)))
#define _GL_ATTRIBUTE_FALLTHROUGH
#define FALLTHROUGH
]])
# Its own stdint.h is made for the system, and would clash with the C++ library's.
file(CONFIGURE OUTPUT shims/unistring/stdint.h CONTENT "#include <stdint.h>\n")
target_include_directories(morris_libraries PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/unistring")
target_include_directories(morris_libraries SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/shims" "${headers}" "${zstd}"
                           "${MORRIS_LIBRARIES}/utf8proc")
target_compile_definitions(morris_libraries PUBLIC UTF8PROC_STATIC INTERFACE FMT_HEADER_ONLY XXH_INLINE_ALL
                           PRIVATE NDEBUG ZSTD_DISABLE_ASM ZSTD_LEGACY_SUPPORT=0 ZSTD_TRACE=0)
target_compile_options(morris_libraries PRIVATE -w "SHELL:-iquote \"${unistring}\"")

if(EMSCRIPTEN)
  # A visitor waits for every byte of the module, which never compresses.
  target_compile_definitions(morris_libraries PRIVATE ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS HUF_FORCE_DECOMPRESS_X1
                                                      ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
  target_compile_options(morris_libraries PRIVATE -Os)
  return()
endif()

file(GLOB sources "${zstd}/compress/*.c")
target_sources(morris_libraries PRIVATE ${sources})
target_compile_options(morris_libraries PRIVATE $<$<CONFIG:Release>:-O2>)
morris_borrow_headers(CLI/CLI.hpp boost/version.hpp)
foreach(name fmt::fmt nlohmann_json::nlohmann_json PkgConfig::zstd PkgConfig::xxhash PkgConfig::utf8proc
             morris::unistring CLI11::CLI11 Boost::headers)
  add_library(${name} ALIAS morris_libraries)
endforeach()

if(WIN32)
  # Windows has no iconv. GLib keeps one that calls the system's own converters.
  target_sources(morris_libraries PRIVATE "${MORRIS_LIBRARIES}/glib2.0/glib/win_iconv.c")
  file(CONFIGURE OUTPUT unistring/alloca.h CONTENT "#include <malloc.h>\n")
  file(CONFIGURE OUTPUT unistring/iconv.h CONTENT [[
#include <stddef.h>
typedef void* iconv_t;
iconv_t iconv_open(const char* to, const char* from);
size_t iconv(iconv_t converter, char** in, size_t* in_left, char** out, size_t* out_left);
int iconv_close(iconv_t converter);
]])
elseif(MORRIS_STATIC_CURL)
  include("${CMAKE_CURRENT_LIST_DIR}/StaticCurl.cmake")
else()
  morris_borrow_headers(curl/curl.h)
  set(curl_FOUND TRUE)
endif()
if(APPLE)
  # Every Mac has iconv, but a cross compiler has to be told what that library offers.
  file(CONFIGURE OUTPUT libiconv.tbd CONTENT [[
--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos, x86_64-macos ]
install-name: /usr/lib/libiconv.2.dylib
current-version: 7
compatibility-version: 7
exports:
  - targets: [ arm64-macos, x86_64-macos ]
    symbols: [ _iconv, _iconv_close, _iconv_open ]
...
]])
  target_link_libraries(morris_libraries PUBLIC "-L${CMAKE_CURRENT_BINARY_DIR}" iconv)
endif()
if(MORRIS_TESTS)
  set(INSTALL_GTEST OFF CACHE BOOL "")
  add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
  foreach(name gtest gmock gmock_main)
    target_compile_options(${name} PRIVATE -O0 -w)
  endforeach()
endif()
