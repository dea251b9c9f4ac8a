// The figures that every format of `stats` gives for one subspace, or for several together.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "morris/stats.hpp"

namespace morris {

struct Totals {
  std::uint64_t positions = 0;
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;
  std::uint64_t draws = 0;
  std::optional<int> longest_win;
  std::optional<int> longest_loss;
  /// Otherwise the longest results are not known.
  bool has_depths = true;

  explicit Totals(std::span<const Summary> summaries) {
    for (const Summary& summary : summaries) {
      positions += summary.positions;
      wins += summary.wins.count;
      losses += summary.losses.count;
      draws += summary.draws();
      longest_win = std::max(longest_win, summary.wins.longest());
      longest_loss = std::max(longest_loss, summary.losses.longest());
      has_depths = has_depths && summary.wins.has_depths && summary.losses.has_depths;
    }
    if (!has_depths) longest_win = longest_loss = std::nullopt;
  }
  explicit Totals(const Summary& summary) : Totals({&summary, 1}) {}
};

struct SummaryExtras {
  bool histogram = false;
  bool examples = false;
};

/// Calls `visit(outcome, results)` for the wins, and then for the losses.
template <class Visit>
void for_each_result(const Summary& summary, Visit&& visit) {
  visit(Outcome::win, summary.wins);
  visit(Outcome::loss, summary.losses);
}

}  // namespace morris
