// What every system's `run_transfers` does with the bytes that come.
#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>

#include "platform/http.hpp"

namespace morris {

/// As many as a browser opens to a host without HTTP/2.
inline constexpr int connections_per_host = 6;
inline constexpr int most_redirects = 8;
/// The `failure` of a transfer whose reply ends early.
inline constexpr const char* broken_off = "the reply broke off";

/// The body of one reply, as it comes in.
class Reception {
 public:
  explicit Reception(Transfer& transfer) : transfer_(transfer) {}

  /// Takes the next piece, once the transfer has its status. `stated_length` is 0 if the reply states none.
  void take(std::span<const std::uint8_t> bytes, std::uint64_t stated_length);
  [[nodiscard]] std::uint64_t received() const { return received_; }
  /// Whether the rest of the reply is not wanted.
  [[nodiscard]] bool is_stopped() const { return stopped_; }

 private:
  Transfer& transfer_;
  std::uint64_t received_ = 0;
  bool stopped_ = false;
};

/// Notices a host that has stalled, or only trickles.
class StallWatch {
 public:
  StallWatch();

  /// Takes the number of bytes received so far.
  [[nodiscard]] bool has_stalled(std::uint64_t received);
  [[nodiscard]] std::chrono::seconds patience() const { return patience_; }
  /// The `failure` of a transfer that is given up.
  [[nodiscard]] std::string complaint() const;

 private:
  static constexpr std::uint64_t least_progress_bytes = 1000;

  std::chrono::seconds patience_;
  std::chrono::steady_clock::time_point deadline_;
  std::uint64_t expected_ = least_progress_bytes;
};

}  // namespace morris
