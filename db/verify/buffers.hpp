// Large buffers that are used again and again, since fresh memory is slow to fault in.
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <new>
#include <vector>

namespace morris {

/// A stack: buffers are given back in the reverse of the order in which they were taken.
class Buffers {
 public:
  Buffers() = default;
  Buffers(const Buffers&) = delete;
  Buffers& operator=(const Buffers&) = delete;
  ~Buffers() {
    for (Mapping& mapping : mappings_) unmap(mapping);
  }

  [[nodiscard]] std::size_t taken() const { return taken_; }
  void give_back_to(std::size_t taken) { taken_ = taken; }

  void* take(std::size_t bytes) {
    if (taken_ == mappings_.size()) mappings_.emplace_back();
    Mapping& mapping = mappings_[taken_++];
    if (mapping.bytes >= bytes) return mapping.start;
    unmap(mapping);
    void* start = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    ::madvise(start, bytes, MADV_HUGEPAGE);
#endif
    mapping = {start, bytes};
    return start;
  }

 private:
  struct Mapping {
    void* start = nullptr;
    std::size_t bytes = 0;
  };

  static void unmap(Mapping& mapping) {
    if (mapping.bytes != 0) ::munmap(mapping.start, mapping.bytes);
    mapping = {};
  }

  std::vector<Mapping> mappings_;
  std::size_t taken_ = 0;
};

}  // namespace morris
