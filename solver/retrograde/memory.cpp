#include "solver/retrograde/memory.hpp"

#include <sys/mman.h>

#include <new>
#include <stdexcept>
#include <utility>

namespace morris {

Pages::Pages(std::size_t bytes, [[maybe_unused]] bool huge) {
  if (bytes == 0) return;
  void* start = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (huge) ::madvise(start, bytes, MADV_HUGEPAGE);
#endif
  bytes_ = {static_cast<std::byte*>(start), bytes};
}

Pages::Pages(Pages&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}

Pages::~Pages() {
  if (!bytes_.empty()) ::munmap(bytes_.data(), bytes_.size());
}

std::byte* Arena::take_bytes(std::size_t bytes) {
  if (footprint(bytes) > rest_.size())
    throw std::logic_error("a step needs more memory than was planned for it");
  return std::exchange(rest_, rest_.subspan(footprint(bytes))).data();
}

}  // namespace morris
