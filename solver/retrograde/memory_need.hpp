// How much memory a solve takes.
#pragma once

#include <optional>

#include "solver/retrograde/plan/plan.hpp"

namespace morris {

struct MemoryNeed {
  /// The bytes for tables, which are one block that every step shares.
  std::uint64_t tables = 0;
  /// The bytes in all. Room is reserved for the worst case, but only the pages that are touched take memory.
  std::uint64_t reserved = 0;
  std::uint64_t touched = 0;
  /// The part of `touched` that is kept free, so that a solve can stop before it passes its limit.
  std::uint64_t margin = 0;
  /// Whether a step takes so much beside its tables that the memory which it leaves idle is given back first,
  /// and its own afterwards. Any other step keeps what there is, since fresh pages are slow.
  bool gives_back = false;
};

/// What the program itself is taken to hold.
inline constexpr std::uint64_t program_bytes = 12'000'000;

/// The memory that the steps need, where a depth or a distance takes `depth_bytes`.
MemoryNeed memory_needed(const Definition& game, const Index& index, std::span<const Step> steps, int threads,
                         int depth_bytes = 1);

struct MemoryLimit {
  std::uint64_t reserved = 0;
  std::uint64_t touched = 0;

  [[nodiscard]] bool allows(const MemoryNeed& need) const {
    return need.reserved <= reserved && need.touched <= touched;
  }
};

/// What the machine allows now, and no more than `most` bytes.
MemoryLimit memory_limit_within(std::optional<std::uint64_t> most);

}  // namespace morris
