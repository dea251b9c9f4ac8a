// The functions of libcurl that morris calls. The library is loaded by the first read of a URL, so a program
// that reads only its own disk never pays for it. The packages for Linux have it built in.
#pragma once

#include <curl/curl.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include "morris/errors.hpp"
#include "platform/fork_guard.hpp"

namespace morris {

class Curl {
#ifdef CURL_STATICLIB
#define MORRIS_CURL_ADDRESS(name) curl_##name
#else
#define MORRIS_CURL_ADDRESS(name) find<decltype(curl_##name)>("curl_" #name)
  void* library_ = load();

  static void* load() {
    for (const char* name : {"libcurl.so.4", "libcurl-gnutls.so.4", "/usr/lib/libcurl.4.dylib"}) {
      if (void* library = ::dlopen(name, RTLD_NOW)) return library;
    }
    throw SystemError("reading a URL needs libcurl, which is not installed (on Debian it is libcurl4)");
  }

  template <class Function>
  Function* find(const char* name) const {
    void* function = ::dlsym(library_, name);
    if (function == nullptr) throw SystemError(fmt::format("libcurl is too old: it lacks {}", name));
    return reinterpret_cast<Function*>(function);
  }
#endif

  Curl() { MORRIS_CURL_ADDRESS(global_init)(CURL_GLOBAL_DEFAULT); }

 public:
  static const Curl& get() {
    const ForkGuard guard;
    static const Curl curl;
    return curl;
  }

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define MORRIS_CURL_FUNCTION(name) decltype(curl_##name)* name = MORRIS_CURL_ADDRESS(name)
  MORRIS_CURL_FUNCTION(easy_init);
  MORRIS_CURL_FUNCTION(easy_setopt);
  MORRIS_CURL_FUNCTION(easy_getinfo);
  MORRIS_CURL_FUNCTION(easy_strerror);
  MORRIS_CURL_FUNCTION(easy_cleanup);
  MORRIS_CURL_FUNCTION(multi_init);
  MORRIS_CURL_FUNCTION(multi_setopt);
  MORRIS_CURL_FUNCTION(multi_add_handle);
  MORRIS_CURL_FUNCTION(multi_remove_handle);
  MORRIS_CURL_FUNCTION(multi_perform);
  MORRIS_CURL_FUNCTION(multi_poll);
  MORRIS_CURL_FUNCTION(multi_info_read);
  MORRIS_CURL_FUNCTION(multi_cleanup);
#undef MORRIS_CURL_FUNCTION
#undef MORRIS_CURL_ADDRESS
};

}  // namespace morris
