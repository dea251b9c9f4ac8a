// What this process may use of the machine, container limits included.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>

namespace morris {

/// The amount of something that has no limit, or none that the system tells.
inline constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

/// The processors that affinity and CPU quota allow, as they were when first asked.
int available_processors();
/// Asks the system for that number.
int count_processors();

/// The memory that can be touched without swapping or passing a container's limit.
std::uint64_t available_memory();
/// The memory that may still be reserved, touched or not: by `ulimit`, or by the commit limit of Windows.
std::uint64_t available_address_space();

/// The memory that the process holds now, or 0 where the system does not tell.
std::uint64_t resident_memory();
/// The memory that the process has reserved, touched or not, or 0 where the system does not tell.
std::uint64_t reserved_memory();

/// Gives the system back what the heap holds unused, where the C library would keep it.
void trim_heap();
/// Makes all threads use one heap, where the C library would give each its own. Each of those reserves 64 MB
/// of addresses, and keeps the most that it ever held.
void share_one_heap();

/// A number of threads, at most `wanted`, whose stacks fit under the limit on the address space.
int threads_that_fit(int wanted);

/// How many files the process may have open.
std::uint64_t descriptor_limit();

/// Free space on the disk that holds, or will hold, `folder`.
std::uint64_t available_disk(const std::filesystem::path& folder);

}  // namespace morris
