#include "tools/cli/summary_text.hpp"

#include <fmt/format.h>

#include "morris/notation.hpp"

namespace morris {

std::string number_or(std::optional<int> number, const char* otherwise) {
  return number ? std::to_string(*number) : otherwise;
}

std::vector<HistogramBar> histogram_bars(const Summary& summary) {
  std::vector<HistogramBar> bars;
  for (const Results* results : {&summary.wins, &summary.losses}) {
    for (std::size_t depth = 0; depth < results->histogram.size(); ++depth) {
      if (results->histogram[depth] == 0) continue;
      bars.push_back({results->table.wins() ? "win" : "loss", results->table.plies(static_cast<int>(depth)),
                      results->histogram[depth]});
    }
  }
  return bars;
}

/// Position text has nothing that JSON or CSV would escape between quotes.
std::string example_or(const Folder& folder, const Results& results, const char* quote,
                       const char* otherwise) {
  if (!results.longest_plies()) return otherwise;
  return quote + to_text(folder.game(), results.longest_example(folder)) + quote;
}

std::string json_fields(const Totals& t) {
  return fmt::format(
      R"("positions":{},"wins":{},"losses":{},"draws":{},"depths":{},"longest_win":{},"longest_loss":{})",
      t.positions, t.wins, t.losses, t.draws, t.has_depths, number_or(t.longest_win, "null"),
      number_or(t.longest_loss, "null"));
}

std::string summary_json(const Folder& folder, const Summary& summary, SummaryExtras extras) {
  const Subspace& s = summary.subspace;
  std::string json = fmt::format(R"({{"mover":{},"other":{},"mover_hand":{},"other_hand":{},{})", s.mover,
                                 s.other, s.mover_hand, s.other_hand, json_fields(Totals(summary)));
  if (extras.examples) {
    json += fmt::format(R"(,"longest_win_example":{},"longest_loss_example":{})",
                        example_or(folder, summary.wins, "\"", "null"),
                        example_or(folder, summary.losses, "\"", "null"));
  }
  if (extras.histogram) {
    std::vector<std::string> bars;
    for (const HistogramBar& bar : histogram_bars(summary)) {
      bars.push_back(
          fmt::format(R"({{"value":"{}","plies":{},"positions":{}}})", bar.value, bar.plies, bar.positions));
    }
    json += fmt::format(R"(,"histogram":[{}])", fmt::join(bars, ","));
  }
  return json + '}';
}

}  // namespace morris
