// A web server on loopback, which serves a folder as well or as badly as a test wants.
#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <string>
#include <thread>

#include "platform/program/socket.hpp"
#include "tests/support/scratch.hpp"

namespace morris::test {

/// While it lives, the cache of remote tables is an empty one of its own.
class WebHost {
 public:
  struct Manner {
    bool ranges = true;
    /// Hang up without a reply, or never reply.
    bool down = false;
    bool silent = false;
    /// Replace the status, unless this is 0.
    int status = 0;
    /// Hang up after so many bytes of a body, whatever its header has said.
    std::size_t cut_at = SIZE_MAX;
    /// After so many requests, the host goes back to its best manner. Negative for never.
    int requests = -1;
  };

  explicit WebHost(std::filesystem::path folder);
  WebHost(const WebHost&) = delete;
  WebHost& operator=(const WebHost&) = delete;
  ~WebHost();

  [[nodiscard]] std::string url(const std::string& file) const;
  [[nodiscard]] const std::filesystem::path& caches() const { return caches_.path(); }
  void behave(const Manner& manner);

  std::atomic<std::size_t> requests = 0;
  /// The bytes of the bodies that were sent.
  std::atomic<std::size_t> sent = 0;

 private:
  void answer(const Socket& connection);

  std::filesystem::path folder_;
  Scratch caches_;
  Socket listener_ = Socket::listen({"127.0.0.1", 0});
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  Manner manner_;
  std::thread thread_;
};

}  // namespace morris::test
