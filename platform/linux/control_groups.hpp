// The limits that Linux tells of in /proc and /sys. `root` lets tests supply their own.
#pragma once

#include <cstdint>
#include <filesystem>

namespace morris {

/// The processors that the CPU quota allows, rounded up.
std::uint64_t processors_allowed(const std::filesystem::path& root);
std::uint64_t memory_allowed(const std::filesystem::path& root);

}  // namespace morris
