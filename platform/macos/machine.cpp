// The processors and the memory, as macOS tells of them.
#include <mach/mach.h>
#include <malloc/malloc.h>
#include <sys/sysctl.h>

#include <algorithm>

#include "platform/resources.hpp"

namespace morris {
namespace {

/// A number that the kernel keeps under this name, or 0.
template <class Number>
Number kernel_number(const char* name) {
  Number number = 0;
  std::size_t size = sizeof number;
  return ::sysctlbyname(name, &number, &size, nullptr, 0) == 0 ? number : 0;
}

}  // namespace

// The efficiency cores count too, since each thread takes tasks at its own pace.
int count_processors() { return kernel_number<std::int32_t>("hw.activecpu"); }

// macOS keeps next to nothing free. What it can hand over at once is the pages that are free, and the larger
// of two lots that overlap: those that nobody has used lately, and those that only cache something.
std::uint64_t available_memory() {
  vm_statistics64_data_t pages{};
  mach_msg_type_number_t size = HOST_VM_INFO64_COUNT;
  const host_t host = ::mach_host_self();
  const kern_return_t result =
      ::host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &size);
  ::mach_port_deallocate(mach_task_self(), host);
  if (result != KERN_SUCCESS) return no_limit;
  // Pages that were read ahead count both as free and as cached.
  const std::uint64_t cached = std::uint64_t{pages.external_page_count} + pages.purgeable_count -
                               std::min(pages.speculative_count, pages.external_page_count);
  return (pages.free_count + std::max<std::uint64_t>(pages.inactive_count, cached)) * vm_kernel_page_size;
}

// Every process reserves hundreds of gigabytes there, against which no limit is enforced.
std::uint64_t reserved_memory() { return 0; }

// The footprint is what Activity Monitor shows. Unlike the resident size, it counts compressed pages.
std::uint64_t resident_memory() {
  task_vm_info_data_t memory{};
  mach_msg_type_number_t size = TASK_VM_INFO_COUNT;
  const kern_return_t result =
      ::task_info(mach_task_self(), TASK_VM_INFO, reinterpret_cast<task_info_t>(&memory), &size);
  return result == KERN_SUCCESS ? memory.phys_footprint : 0;
}

void trim_heap() { ::malloc_zone_pressure_relief(nullptr, 0); }

void share_one_heap() {}

}  // namespace morris
