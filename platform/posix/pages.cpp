#include "platform/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

namespace morris {
namespace {

std::byte* map_pages(void* place, std::size_t bytes, int flags) {
  void* start = ::mmap(place, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  return static_cast<std::byte*>(start);
}

}  // namespace

Pages::Pages(std::size_t bytes, [[maybe_unused]] bool huge) {
  if (bytes == 0) return;
  bytes_ = {map_pages(nullptr, bytes, 0), bytes};
#ifdef __linux__
  if (huge) ::madvise(bytes_.data(), bytes, MADV_HUGEPAGE);
#endif
}

Pages::~Pages() {
  if (!bytes_.empty()) ::munmap(bytes_.data(), bytes_.size());
}

void Pages::release_beyond(std::size_t bytes) {
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  const std::size_t kept = (bytes + page - 1) / page * page;
  if (kept >= bytes_.size()) return;
#ifdef __linux__
  ::madvise(&bytes_[kept], bytes_.size() - kept, MADV_DONTNEED);
#else
  // Other systems take that advice for a hint, and keep the pages. Fresh ones are mapped over them.
  map_pages(&bytes_[kept], bytes_.size() - kept, MAP_FIXED);
#endif
}

}  // namespace morris
