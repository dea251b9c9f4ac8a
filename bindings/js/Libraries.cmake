# The target `libraries`: as much of each dependency as the module calls.
set(zstd "${MORRIS_LIBRARIES}/libzstd/lib")
set(unistring "${MORRIS_LIBRARIES}/libunistring/lib")
file(GLOB sources "${zstd}/common/*.c" "${zstd}/decompress/*.c" "${MORRIS_LIBRARIES}/utf8proc/utf8proc.c")
foreach(name uniconv/u8-conv-from-enc striconveha striconveh malloca c-ctype c-strcasecmp unistr/u8-check
             unistr/u8-mblen unistr/u8-mbtouc-aux unistr/u8-mbtouc-unsafe-aux
             unistr/u8-mbtoucr unistr/u8-prev unistr/u8-uctomb-aux)
  list(APPEND sources "${unistring}/${name}.c")
endforeach()
add_library(libraries STATIC ${sources})

# The system's own headers must stay out of sight, so each that is the same on all systems gets a link.
set(headers "${CMAKE_CURRENT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
foreach(header fmt/format.h nlohmann/json.hpp xxhash.h uniconv.h unistr.h unitypes.h unistring/iconveh.h)
  string(REGEX MATCH "^[^/]+" top "${header}")
  find_path(folder_of_${top} "${header}" PATHS /usr/include /usr/local/include /opt/homebrew/include
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK "${folder_of_${top}}/${top}" "${headers}/${top}" SYMBOLIC)
endforeach()

# libunistring's configure script takes minutes under Emscripten, and these files need only a few of its answers.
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
target_include_directories(libraries PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/unistring")
target_include_directories(libraries SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/shims" "${headers}" "${zstd}"
                           "${MORRIS_LIBRARIES}/utf8proc")
target_compile_definitions(libraries PUBLIC UTF8PROC_STATIC INTERFACE FMT_HEADER_ONLY XXH_INLINE_ALL
                           PRIVATE NDEBUG ZSTD_DISABLE_ASM ZSTD_LEGACY_SUPPORT=0 ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS
                                   HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
target_compile_options(libraries PRIVATE -Os -w "SHELL:-iquote \"${unistring}\"")
