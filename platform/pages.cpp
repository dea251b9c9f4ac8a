#include "platform/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <new>
#include <utility>

#include "platform/system.hpp"

namespace morris {

Pages::Pages(std::size_t bytes, [[maybe_unused]] bool huge) {
  if (bytes == 0) return;
  void* start = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
#ifdef MORRIS_LINUX
  if (huge) ::madvise(start, bytes, MADV_HUGEPAGE);
#endif
  bytes_ = {static_cast<std::byte*>(start), bytes};
}

Pages::Pages(Pages&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}

Pages& Pages::operator=(Pages&& other) noexcept {
  std::swap(bytes_, other.bytes_);
  return *this;
}

Pages::~Pages() {
  if (!bytes_.empty()) ::munmap(bytes_.data(), bytes_.size());
}

void Pages::reserve_huge(std::size_t bytes) {
  if (bytes <= bytes_.size()) return;
  *this = Pages();
  *this = Pages(bytes, /*huge=*/true);
}

void Pages::release_beyond(std::size_t bytes) {
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  const std::size_t kept = (bytes + page - 1) / page * page;
  if (kept < bytes_.size()) ::madvise(&bytes_[kept], bytes_.size() - kept, MADV_DONTNEED);
}

}  // namespace morris
