// Large blocks of memory, straight from the system.
#pragma once

#include <cstddef>
#include <span>

namespace morris {

/// Zeroed memory, aligned for any vector, that takes up room only once it is touched. Throws std::bad_alloc.
class Pages {
 public:
  /// `huge` asks for huge pages, where the system has them.
  explicit Pages(std::size_t bytes = 0, bool huge = false);
  Pages(Pages&& other) noexcept;
  Pages& operator=(Pages&& other) noexcept;
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }

  /// Grows the block to at least `bytes`. Its content is lost, since the old pages go before the new ones
  /// come.
  void reserve_huge(std::size_t bytes);
  /// Returns all pages after the first `bytes` to the system. They stay usable, but their content is lost.
  void release_beyond(std::size_t bytes);

 private:
  std::span<std::byte> bytes_;
};

}  // namespace morris
