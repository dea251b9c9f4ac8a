// What this process may use of the machine, container limits included.
#pragma once

#include <cstdint>
#include <filesystem>

namespace morris {

/// The processors that affinity and CPU quota allow, as they were when first asked.
int available_processors();
/// Reads the number of processors that affinity and CPU quota allow. `root` lets tests supply their own /proc
/// and /sys.
int count_processors(const std::filesystem::path& root);

/// The memory that can be touched without swapping or passing a container's limit.
std::uint64_t available_memory(const std::filesystem::path& root = "/");
/// The memory that `ulimit` still allows to be reserved, touched or not.
std::uint64_t available_address_space();

/// The memory that the process holds now, or 0 where the system does not tell.
std::uint64_t resident_memory();
/// Gives the system back what the heap holds unused, where the C library would keep it.
void trim_heap();

/// A number of threads, at most `wanted`, whose stacks fit under the limit on the address space.
int threads_that_fit(int wanted);

/// How many files the process may have open.
std::uint64_t descriptor_limit();

/// Free space on the disk that holds, or will hold, `folder`.
std::uint64_t available_disk(const std::filesystem::path& folder);

}  // namespace morris
