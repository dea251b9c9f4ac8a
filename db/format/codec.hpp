// Compresses one block as one zstd frame.
#pragma once

#include <cstdint>
#include <span>

#include "db/format/format.hpp"

namespace morris {

/// Every effort makes ordinary frames, so the reader need not know which was used.
enum class Effort : std::uint8_t {
  fast,
  small,
  /// Values go without Huffman codes: a third larger, but quicker to write and twice as quick to read.
  probing,
};

/// Returns a frame that lasts until the thread's next call.
Bytes compress(Bytes block, Content content, Effort effort);

/// The most that a block of `bytes` can take when compressed.
std::size_t compressed_bound(std::size_t bytes);

/// False unless the frame is sound and fills `block` exactly.
[[nodiscard]] bool decompress(Bytes frame, std::span<std::uint8_t> block);

}  // namespace morris
