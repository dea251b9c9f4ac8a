// The memory of one decompressed block.
#pragma once

#include <cstdint>
#include <memory>

namespace morris {

/// Words that start uninitialised, behind one pointer.
class Block {
 public:
  Block() = default;
  explicit Block(std::size_t size);

  [[nodiscard]] std::size_t size() const { return memory_ ? memory_[0] : 0; }
  /// The words that the block takes from memory, which are up to a sixteenth more than its size.
  [[nodiscard]] std::size_t footprint() const { return memory_ ? footprint_of(size()) : 0; }
  [[nodiscard]] std::uint64_t* words() const { return &memory_[1]; }
  [[nodiscard]] std::uint8_t* bytes() const { return reinterpret_cast<std::uint8_t*>(words()); }

  /// Empties the block, and keeps the memory for this thread's next block of about the same size. A full
  /// cache drops a block for each that it loads, and threads that free each other's memory queue for the
  /// allocator's locks.
  void recycle();

 private:
  using Memory =
      std::uint64_t[];  // NOLINT(*-avoid-c-arrays): a vector would clear what is about to be filled

  static std::size_t footprint_of(std::size_t size);

  std::unique_ptr<Memory> memory_;
};

}  // namespace morris
