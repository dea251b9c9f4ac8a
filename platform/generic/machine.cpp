// The processors and the memory, on a system of which only POSIX is known.
#include <unistd.h>

#include <thread>

#include "platform/resources.hpp"

namespace morris {

int count_processors() { return static_cast<int>(std::thread::hardware_concurrency()); }

// All of the machine's memory counts, since there is no portable way to ask how much is free.
std::uint64_t available_memory() {
  const auto pages = ::sysconf(_SC_PHYS_PAGES);
  return pages > 0 ? static_cast<std::uint64_t>(pages) * ::sysconf(_SC_PAGESIZE) : no_limit;
}

std::uint64_t reserved_memory() { return 0; }

std::uint64_t resident_memory() { return 0; }

void trim_heap() {}

void share_one_heap() {}

}  // namespace morris
