// The processors, the memory and the disks, as Windows tells of them.
#include <bit>

#include "platform/resources.hpp"
#include "platform/windows/win32.hpp"
// This header needs windows.h before it.
#include <psapi.h>

namespace morris {
namespace {

MEMORYSTATUSEX memory_status() {
  MEMORYSTATUSEX status{.dwLength = sizeof status, .ullAvailPhys = no_limit, .ullAvailPageFile = no_limit};
  ::GlobalMemoryStatusEx(&status);
  return status;
}

PROCESS_MEMORY_COUNTERS own_memory() {
  PROCESS_MEMORY_COUNTERS counters{};
  ::GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof counters);
  return counters;
}

}  // namespace

// The mask is empty for a process that spans several groups of 64 processors.
int count_processors() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  ::GetProcessAffinityMask(::GetCurrentProcess(), &allowed, &all);
  return allowed != 0 ? std::popcount(allowed)
                      : static_cast<int>(::GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

std::uint64_t available_memory() { return memory_status().ullAvailPhys; }

std::uint64_t available_address_space() { return memory_status().ullAvailPageFile; }

std::uint64_t resident_memory() { return own_memory().WorkingSetSize; }

std::uint64_t reserved_memory() { return own_memory().PagefileUsage; }

void trim_heap() {}

void share_one_heap() {}

int threads_that_fit(int wanted) { return wanted; }

// A process may have 16 million handles.
std::uint64_t descriptor_limit() { return std::uint64_t{1} << 24; }

std::uint64_t available_disk(const std::filesystem::path& folder) {
  ULARGE_INTEGER free{};
  const std::wstring place = long_path(nearest_existing(absolute_path(folder)) / "");
  return ::GetDiskFreeSpaceExW(place.c_str(), &free, nullptr, nullptr) != 0 ? free.QuadPart : no_limit;
}

}  // namespace morris
