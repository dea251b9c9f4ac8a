// The routes between rows of depths, each planned when it is first wanted.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <mutex>

#include "solver/retrograde/rows/columns.hpp"

namespace morris {

/// Threads may ask at once. A route lasts until `clear`.
class Routes {
 public:
  /// The loser's piece leaves `from` and arrives on `to`. Either may be empty: a placement, or a capture.
  const Route& of_loser(const Columns& before, const Columns& after, Column from, Column to) {
    return find({&before, from, to}, {&after, to, from});
  }
  /// The winner's piece arrives on the target's variable `to` and leaves the source's `from`, likewise.
  const Route& of_winner(const Columns& target, const Columns& source, Column from, Column to) {
    return find({&target, {}, to}, {&source, {}, from});
  }

  /// Only while no thread asks.
  void clear();

 private:
  /// The columns of a row that hold all of `ones` and none of `zeros`.
  struct End {
    const Columns* columns = nullptr;
    Column ones{};
    Column zeros{};

    bool operator==(const End&) const = default;
    [[nodiscard]] std::vector<Word> mask() const;
  };

  struct Known {
    End target;
    End source;
    Route route;
    const Known* next = nullptr;
  };

  const Route& find(const End& target, const End& source);

  /// Lists that only grow at the front, so that they can be read without the lock.
  std::array<std::atomic<const Known*>, 1024> lists_{};
  std::mutex adding_;
  std::deque<Known> known_;
};

}  // namespace morris
