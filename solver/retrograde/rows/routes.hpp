// The routes between rows of depths, and the masks of mills, each worked out when it is first wanted.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "solver/retrograde/rows/columns.hpp"

namespace morris {

/// Threads may ask at once. A route lasts until `clear`.
class Routes {
 public:
  /// The route of the loser's piece that leaves `from` and arrives on `to`. `from` is empty for a placement,
  /// and `to` for a capture.
  const Route& of_loser(const Columns& before, const Columns& after, Column from, Column to) {
    return find({&before, from, to}, {&after, to, from}).route;
  }
  /// The route for the winner's piece that arrives on the target's variable `to` and leaves the source's
  /// `from`. `from` is empty for a placement, and `to` for a capture.
  const Route& of_winner(const Columns& target, const Columns& source, Column from, Column to) {
    return find({&target, {}, to}, {&source, {}, from}).route;
  }
  /// The columns that hold all of `held`.
  std::span<const MaskWord> holding(const Columns& columns, Column held) {
    return find({&columns, held}, {}).mask;
  }

  /// Forgets all routes. No thread may be asking for one.
  void clear();

 private:
  /// The columns of a row that hold all of `ones` and none of `zeros`.
  struct End {
    const Columns* columns = nullptr;
    Column ones{};
    Column zeros{};

    bool operator==(const End&) const = default;
    [[nodiscard]] std::vector<Word> mask() const { return columns->mask(ones, zeros); }
  };

  struct Known {
    End target;
    End source;
    Route route;
    /// The target's columns, which stand in place of a route where there is no source.
    std::vector<MaskWord> mask;
    const Known* next = nullptr;
  };

  const Known& find(const End& target, const End& source);

  /// A hash table, whose lists grow only at the front, so that they can be read without the lock.
  static constexpr int hash_bits = 12;
  std::vector<std::atomic<const Known*>> lists_ = std::vector<std::atomic<const Known*>>(bit(hash_bits));
  std::mutex adding_;
  std::deque<Known> known_;
};

}  // namespace morris
