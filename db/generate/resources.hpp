// What this process may use of the machine, container limits included.
#pragma once

#include <cstdint>
#include <filesystem>

namespace morris {

/// The processors that affinity and CPU quota allow. `root` lets tests supply their own /proc and /sys.
int available_processors(const std::filesystem::path& root = "/");

/// The memory that can be had without swapping or passing a limit.
std::uint64_t available_memory(const std::filesystem::path& root = "/");

/// At most `wanted`, and few enough for their stacks to fit under a limit on the address space. OpenMP ends
/// the process when it cannot start a thread.
int threads_that_fit(int wanted);

/// Free space on the disk that holds, or will hold, `folder`.
std::uint64_t available_disk(const std::filesystem::path& folder);

}  // namespace morris
