#include "platform/reception.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "platform/process.hpp"

namespace morris {
namespace {

std::chrono::seconds patience_given() {
  const long seconds = std::strtol(environment("MORRIS_TIMEOUT").c_str(), nullptr, 10);
  return std::chrono::seconds(seconds > 0 ? std::min(seconds, 86'400L) : 10);
}

}  // namespace

void Reception::take(std::span<const std::uint8_t> bytes, std::uint64_t stated_length) {
  received_ += bytes.size();
  const std::uint64_t most_of_range = std::max(transfer_.size, max_whole_file_bytes);
  stopped_ = transfer_.status != 200 && (transfer_.status != 206 || received_ > most_of_range);
  if (stopped_) return;
  if (transfer_.drain) return transfer_.drain(transfer_, bytes);
  transfer_.too_large = transfer_.status == 200 && std::max(stated_length, received_) > max_whole_file_bytes;
  transfer_.body.insert(transfer_.body.end(), bytes.begin(), bytes.end());
  stopped_ = transfer_.too_large && (transfer_.offset > 0 || received_ >= transfer_.size);
}

StallWatch::StallWatch()
    : patience_(patience_given()), deadline_(std::chrono::steady_clock::now() + patience_) {}

bool StallWatch::has_stalled(std::uint64_t received) {
  if (received < expected_) return std::chrono::steady_clock::now() > deadline_;
  expected_ = received + least_progress_bytes;
  deadline_ = std::chrono::steady_clock::now() + patience_;
  return false;
}

std::string StallWatch::complaint() const {
  return fmt::format("the host sent next to nothing for {} s", patience_.count());
}

}  // namespace morris
