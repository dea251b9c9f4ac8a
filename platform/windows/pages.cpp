#include "platform/pages.hpp"

#include <new>

#include "platform/windows/win32.hpp"

namespace morris {
namespace {

std::byte* commit_pages(void* place, std::size_t bytes, DWORD flags) {
  void* start = ::VirtualAlloc(place, bytes, MEM_COMMIT | flags, PAGE_READWRITE);
  if (start == nullptr) throw std::bad_alloc();
  return static_cast<std::byte*>(start);
}

}  // namespace

// Large pages need a privilege that users lack, and would take up room before they are touched.
Pages::Pages(std::size_t bytes, bool /*huge*/) {
  if (bytes != 0) bytes_ = {commit_pages(nullptr, bytes, MEM_RESERVE), bytes};
}

Pages::~Pages() {
  if (!bytes_.empty()) ::VirtualFree(bytes_.data(), 0, MEM_RELEASE);
}

void Pages::release_beyond(std::size_t bytes) {
  SYSTEM_INFO system{};
  ::GetSystemInfo(&system);
  const std::size_t kept = (bytes + system.dwPageSize - 1) / system.dwPageSize * system.dwPageSize;
  if (kept >= bytes_.size()) return;
  ::VirtualFree(&bytes_[kept], bytes_.size() - kept, MEM_DECOMMIT);
  commit_pages(&bytes_[kept], bytes_.size() - kept, 0);
}

}  // namespace morris
