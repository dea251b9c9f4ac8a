#include "platform/http.hpp"

#include "morris/errors.hpp"

#ifndef MORRIS_CURL

namespace morris {

void run_transfers(std::span<Transfer> /*transfers*/) {
  throw SystemError("this morris cannot read a URL, since it was built without libcurl's headers");
}

}  // namespace morris

#else

#include <curl/curl.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <deque>
#include <exception>

#include "platform/fork_guard.hpp"

namespace morris {
namespace {

/// As many as a browser opens to a host without HTTP/2.
constexpr long connections_per_host = 6;
constexpr std::uint64_t least_progress_bytes = 1000;

class Curl {
  void* library_ = load();

  static void* load() {
    for (const char* name : {"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"}) {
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

  Curl() { find<decltype(curl_global_init)>("curl_global_init")(CURL_GLOBAL_DEFAULT); }

 public:
  static const Curl& get() {
    const ForkGuard guard;
    static const Curl curl;
    return curl;
  }

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define MORRIS_CURL_FUNCTION(name) decltype(curl_##name)* name = find<decltype(curl_##name)>("curl_" #name)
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
};

/// A thread's open connections. A forked child leaves its parent's alone, and makes its own.
class Connections {
 public:
  Connections() = default;
  Connections(const Connections&) = delete;
  Connections& operator=(const Connections&) = delete;
  ~Connections() {
    if (owner_ == ::getpid()) curl_.multi_cleanup(multi_);
  }

  CURLM* multi() {
    if (owner_ == ::getpid()) return multi_;
    multi_ = curl_.multi_init();
    if (multi_ == nullptr) throw std::bad_alloc();
    owner_ = ::getpid();
    curl_.multi_setopt(multi_, CURLMOPT_MAX_HOST_CONNECTIONS, connections_per_host);
    return multi_;
  }

 private:
  const Curl& curl_ = Curl::get();
  CURLM* multi_ = nullptr;
  pid_t owner_ = 0;
};

/// A transfer while it runs.
class Running {
 public:
  Running(CURLM* multi, Transfer& transfer) : multi_(multi), transfer_(transfer) {
    if (easy_ == nullptr) throw std::bad_alloc();
    const auto set = [&](CURLoption option, auto value) { curl_.easy_setopt(easy_, option, value); };
    set(CURLOPT_URL, transfer.url.c_str());
    if (transfer.size != 0)
      set(CURLOPT_RANGE, fmt::format("{}-{}", transfer.offset, transfer.offset + transfer.size - 1).c_str());
    set(CURLOPT_USERAGENT, "morris");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, 8L);
    // A redirect may not drop the encryption. The option's newer form is missing from Ubuntu 22.04.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    set(CURLOPT_REDIR_PROTOCOLS,
        long{transfer.url.starts_with("http:") ? CURLPROTO_HTTP | CURLPROTO_HTTPS : CURLPROTO_HTTPS});
#pragma GCC diagnostic pop
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_PIPEWAIT, 1L);
    set(CURLOPT_PRIVATE, this);
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_WRITEFUNCTION, &Running::on_bytes);
    curl_.multi_add_handle(multi_, easy_);
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    curl_.multi_remove_handle(multi_, easy_);
    curl_.easy_cleanup(easy_);
  }

  [[nodiscard]] std::uint64_t received() const { return received_; }

  void finish(CURLcode result) {
    if (thrown_) std::rethrow_exception(thrown_);
    transfer_.status = static_cast<int>(info<long>(CURLINFO_RESPONSE_CODE));
    if (result != CURLE_OK && !stopped_) transfer_.failure = curl_.easy_strerror(result);
    finished_ = true;
  }

  void give_up(const std::string& cause) {
    if (!finished_) transfer_.failure = cause;
  }

 private:
  template <class T>
  [[nodiscard]] T info(CURLINFO what) const {
    T value{};
    curl_.easy_getinfo(easy_, what, &value);
    return value;
  }

  static std::size_t on_bytes(const char* bytes, std::size_t /*one*/, std::size_t count, void* self) {
    auto& running = *static_cast<Running*>(self);
    try {
      running.take({reinterpret_cast<const std::uint8_t*>(bytes), count});
      return running.stopped_ ? 0 : count;
    } catch (...) {
      running.thrown_ = std::current_exception();
      return 0;
    }
  }

  void take(std::span<const std::uint8_t> bytes) {
    received_ += bytes.size();
    transfer_.status = static_cast<int>(info<long>(CURLINFO_RESPONSE_CODE));
    stopped_ = transfer_.status != 200 && (transfer_.status != 206 || received_ > max_of_range());
    if (stopped_) return;
    if (transfer_.drain) return transfer_.drain(transfer_, bytes);
    const auto length = std::max<curl_off_t>(0, info<curl_off_t>(CURLINFO_CONTENT_LENGTH_DOWNLOAD_T));
    transfer_.too_large =
        transfer_.status == 200 && std::max<std::uint64_t>(length, received_) > max_whole_file_bytes;
    transfer_.body.insert(transfer_.body.end(), bytes.begin(), bytes.end());
    stopped_ = transfer_.too_large && (transfer_.offset > 0 || received_ >= transfer_.size);
  }

  [[nodiscard]] std::uint64_t max_of_range() const { return std::max(transfer_.size, max_whole_file_bytes); }

  const Curl& curl_ = Curl::get();
  CURLM* multi_;
  CURL* easy_ = curl_.easy_init();
  Transfer& transfer_;
  std::uint64_t received_ = 0;
  /// Whether the rest of the reply was not wanted.
  bool stopped_ = false;
  bool finished_ = false;
  std::exception_ptr thrown_;
};

std::chrono::seconds patience() {
  const char* given = std::getenv("MORRIS_TIMEOUT");
  const long seconds = given != nullptr ? std::strtol(given, nullptr, 10) : 0;
  return std::chrono::seconds(seconds > 0 ? std::min(seconds, 86'400L) : 10);
}

}  // namespace

void run_transfers(std::span<Transfer> transfers) {
  const Curl& curl = Curl::get();
  thread_local Connections connections;
  CURLM* multi = connections.multi();
  std::deque<Running> all;
  for (Transfer& transfer : transfers) all.emplace_back(multi, transfer);

  auto deadline = std::chrono::steady_clock::now() + patience();
  std::uint64_t expected = least_progress_bytes;
  for (int active = 1; active > 0;) {
    if (curl.multi_perform(multi, &active) != CURLM_OK) throw SystemError("libcurl has failed");
    int queued = 0;
    while (const CURLMsg* message = curl.multi_info_read(multi, &queued)) {
      Running* done = nullptr;
      curl.easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &done);
      done->finish(message->data.result);
    }
    std::uint64_t received = 0;
    for (const Running& running : all) received += running.received();
    if (received >= expected) {
      expected = received + least_progress_bytes;
      deadline = std::chrono::steady_clock::now() + patience();
    } else if (std::chrono::steady_clock::now() > deadline) {
      break;
    }
    if (active > 0) curl.multi_poll(multi, nullptr, 0, 200, nullptr);
  }
  const std::string silence = fmt::format("the host sent next to nothing for {} s", patience().count());
  for (Running& running : all) running.give_up(silence);
}

}  // namespace morris

#endif
