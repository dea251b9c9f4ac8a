// A subspace's summary as JSON, and the parts of it that the other formats share.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "db/survey/summary.hpp"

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
      longest_win = std::max(longest_win, summary.wins.longest_plies());
      longest_loss = std::max(longest_loss, summary.losses.longest_plies());
      has_depths = has_depths && summary.wins.has_depths && summary.losses.has_depths;
    }
    if (!has_depths) longest_win = longest_loss = std::nullopt;
  }
  explicit Totals(const Summary& summary) : Totals({&summary, 1}) {}
};

struct HistogramBar {
  const char* value;
  int plies;
  std::uint64_t positions;
};

std::vector<HistogramBar> histogram_bars(const Summary& summary);

std::string number_or(std::optional<int> number, const char* otherwise);
std::string example_or(const Folder& folder, const Results& results, const char* quote,
                       const char* otherwise);

/// The members of an object, without its braces.
std::string json_fields(const Totals& t);

struct SummaryExtras {
  bool histogram = false;
  bool examples = false;
};

std::string summary_json(const Folder& folder, const Summary& summary, SummaryExtras extras);

}  // namespace morris
