# libcurl for a package that may not count on the system's: HTTP alone, and HTTPS by Mbed TLS.
function(morris_add_curl)
  set(mbedtls "${MORRIS_LIBRARIES}/mbedtls")
  file(GLOB sources "${mbedtls}/library/*.c")
  add_library(morris_mbedtls STATIC ${sources})
  target_include_directories(morris_mbedtls PUBLIC "${mbedtls}/include" PRIVATE "${mbedtls}/library")
  target_compile_options(morris_mbedtls PRIVATE -w -O2)

  # curl's own build takes these variables for its options, and for what it would search for.
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_DEFAULT_CMP0126 NEW)
  foreach(option BUILD_CURL_EXE BUILD_SHARED_LIBS BUILD_TESTING CURL_ENABLE_EXPORT_TARGET CURL_USE_LIBPSL
                 CURL_USE_LIBSSH2 CURL_ZLIB ENABLE_MANUAL PICKY_COMPILER USE_LIBIDN2)
    set(${option} OFF)
  endforeach()
  foreach(option CURL_USE_MBEDTLS HTTP_ONLY CURL_DISABLE_COOKIES CURL_DISABLE_NETRC CURL_DISABLE_NTLM)
    set(${option} ON)
  endforeach()
  # The certificates are found as the program runs. curl takes "none" for none only from the cache.
  set(CURL_CA_BUNDLE none CACHE STRING "" FORCE)
  set(CURL_CA_PATH none CACHE STRING "" FORCE)
  set(MBEDTLS_INCLUDE_DIRS "${mbedtls}/include")
  foreach(part TLS X509 CRYPTO)
    set(MBED${part}_LIBRARY morris_mbedtls)
  endforeach()
  add_subdirectory("${MORRIS_LIBRARIES}/curl" curl EXCLUDE_FROM_ALL)
  target_compile_options(libcurl PRIVATE -w -O2)
endfunction()

morris_add_curl()
target_link_libraries(morris_libraries INTERFACE libcurl)
set(curl_FOUND TRUE)
