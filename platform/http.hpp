// GETs over HTTP, by libcurl or by the WinHTTP of Windows.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace morris {

/// A host that ignores ranges sends the whole file. It is taken only up to this size.
inline constexpr std::uint64_t max_whole_file_bytes = std::uint64_t{32} << 20;

/// A request for a range of a file, and then its reply.
struct Transfer {
  std::string url;
  std::uint64_t offset = 0;
  /// 0 asks for the whole file.
  std::uint64_t size = 0;
  /// Takes the body piece by piece, in place of `body`, and then a whole file may be of any size. What it
  /// throws ends all the transfers.
  std::function<void(const Transfer&, std::span<const std::uint8_t>)> drain;

  /// 0 if no reply came.
  int status = 0;
  /// Why the reply is lacking or unfinished.
  std::string failure;
  /// Whether the reply was a whole file above the limit. The body then holds at most a range from offset 0.
  bool too_large = false;
  std::vector<std::uint8_t> body;

  /// Where in the file the body begins.
  [[nodiscard]] std::uint64_t start() const { return status == 206 ? offset : 0; }
};

/// Runs the transfers side by side, and fills in their replies. All that are unfinished fail once less than a
/// kilobyte has come in ten seconds, or in $MORRIS_TIMEOUT seconds. Throws SystemError if there is no
/// libcurl.
void run_transfers(std::span<Transfer> transfers);

}  // namespace morris
