#include "platform/http.hpp"

#include "morris/errors.hpp"

#ifndef MORRIS_CURL

namespace morris {

void run_transfers(std::span<Transfer> /*transfers*/) {
  throw SystemError("this morris cannot read a URL, since it was built without libcurl's headers");
}

}  // namespace morris

#else

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <exception>

#include "platform/paths.hpp"
#include "platform/posix/curl.hpp"
#include "platform/process.hpp"
#include "platform/reception.hpp"

namespace morris {
namespace {

#ifdef CURL_STATICLIB
/// The file of the authorities that this system trusts. A built-in libcurl was not told where that is.
std::string trusted_authorities() {
  if (std::string chosen = environment("SSL_CERT_FILE"); !chosen.empty()) return chosen;
  for (const char* file :
       {"/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (is_file(file)) return file;
  }
  return "/etc/ssl/certs/ca-certificates.crt";
}
#endif

/// A thread's open connections. A forked child leaves its parent's alone, and makes its own.
class Connections {
 public:
  Connections() = default;
  Connections(const Connections&) = delete;
  Connections& operator=(const Connections&) = delete;
  ~Connections() {
    if (owner_ == process_id()) curl_.multi_cleanup(multi_);
  }

  CURLM* multi() {
    if (owner_ == process_id()) return multi_;
    multi_ = curl_.multi_init();
    if (multi_ == nullptr) throw std::bad_alloc();
    owner_ = process_id();
    curl_.multi_setopt(multi_, CURLMOPT_MAX_HOST_CONNECTIONS, long{connections_per_host});
    return multi_;
  }

 private:
  const Curl& curl_ = Curl::get();
  CURLM* multi_ = nullptr;
  std::int64_t owner_ = 0;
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
    set(CURLOPT_MAXREDIRS, long{most_redirects});
    // A redirect may not drop the encryption. The option's newer form is missing from Ubuntu 22.04.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    set(CURLOPT_REDIR_PROTOCOLS,
        long{transfer.url.starts_with("http:") ? CURLPROTO_HTTP | CURLPROTO_HTTPS : CURLPROTO_HTTPS});
#pragma GCC diagnostic pop
#ifdef CURL_STATICLIB
    set(CURLOPT_CAINFO, trusted_authorities().c_str());
#endif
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

  [[nodiscard]] std::uint64_t received() const { return reception_.received(); }

  void finish(CURLcode result) {
    if (thrown_) std::rethrow_exception(thrown_);
    transfer_.status = static_cast<int>(info<long>(CURLINFO_RESPONSE_CODE));
    if (result != CURLE_OK && !reception_.is_stopped())
      transfer_.failure = result == CURLE_PARTIAL_FILE ? broken_off : curl_.easy_strerror(result);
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
      return running.reception_.is_stopped() ? 0 : count;
    } catch (...) {
      running.thrown_ = std::current_exception();
      return 0;
    }
  }

  void take(std::span<const std::uint8_t> bytes) {
    transfer_.status = static_cast<int>(info<long>(CURLINFO_RESPONSE_CODE));
    reception_.take(bytes, std::max<curl_off_t>(0, info<curl_off_t>(CURLINFO_CONTENT_LENGTH_DOWNLOAD_T)));
  }

  const Curl& curl_ = Curl::get();
  CURLM* multi_;
  CURL* easy_ = curl_.easy_init();
  Transfer& transfer_;
  Reception reception_{transfer_};
  bool finished_ = false;
  std::exception_ptr thrown_;
};

}  // namespace

void run_transfers(std::span<Transfer> transfers) {
  const Curl& curl = Curl::get();
  thread_local Connections connections;
  CURLM* multi = connections.multi();
  std::deque<Running> all;
  for (Transfer& transfer : transfers) all.emplace_back(multi, transfer);

  StallWatch watch;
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
    if (watch.has_stalled(received)) break;
    if (active > 0) curl.multi_poll(multi, nullptr, 0, 200, nullptr);
  }
  for (Running& running : all) running.give_up(watch.complaint());
}

}  // namespace morris

#endif
