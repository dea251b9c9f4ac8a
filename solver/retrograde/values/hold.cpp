#include "solver/retrograde/values/hold.hpp"

#include <algorithm>

#include "solver/kernels/prelude.hpp"

namespace morris {
namespace {

/// The rows that are worked out together before any of them changes. Threads thus never read a row that
/// another is writing, and later batches still gain from the earlier ones of the same pass.
constexpr std::uint32_t hold_batch_rows = 1024;

/// Finds the loser's slides out of the holds, one row at a time. For one thread.
class EscapeFinder {
 public:
  explicit EscapeFinder(const StepShape& shape)
      : rules(shape),
        shape_(shape),
        pages_(Arena::footprint(sizeof(Word) * shape.words)),
        answered_(Arena(pages_.bytes()).take<Word>(shape.words)),
        grounded_(shape.flights.columns().size()) {}

  /// Writes the columns of the present row in which a slide or a flight has no answer among the `links`.
  void find(Word* escapes, std::span<const Link> links, const ValueLayer& holds) {
    std::fill_n(answered_, shape_.words, 0);
    rules.add_wins(answered_, links, holds);
    std::fill_n(escapes, shape_.words, 0);
    rules.apply(escapes, answered_, all_bits, rules.row().loser_slides(0));
    const std::size_t grounded =
        shape_.flights.list_refuted(answered_, rules.row().taking_mills(), exits_, grounded_.data());
    for (const Column column : shape_.flights.columns()) set_bit(escapes, column);
    for (const Column column : std::span(grounded_).first(grounded)) clear_bit(escapes, column);
  }

  ValueRules rules;

 private:
  const StepShape& shape_;
  Pages pages_;
  Word* answered_;
  std::vector<Column> exits_;
  std::vector<Column> grounded_;
};

/// Clears the `escapes` in a row of holds, and tells whether any was set.
bool strike_out(Word* holds, const Word* escapes, std::size_t words) {
  Word struck = 0;
  for (std::size_t word = 0; word < words; ++word) {
    struck |= holds[word] & escapes[word];
    holds[word] &= ~escapes[word];
  }
  return struck != 0;
}

}  // namespace

void find_holds(const StepShape& shape, const LoserTargets& targets, const ValueLayer& holds) {
  const auto rows = static_cast<std::uint32_t>(shape.rows.size());
  PerThread<EscapeFinder> finders(shape);
  parallel_for_rows(rows, [&](std::uint32_t row) {
    ValueRules& rules = finders.mine().rules;
    rules.go_to(row);
    rules.find_trapped(holds.row(row), targets);
    shape.copy_wanted(holds.row(row), holds.row(row));
  });

  const std::size_t batch_words = std::min(rows, hold_batch_rows) * shape.words;
  const Pages pages(Arena::footprint(sizeof(Word) * batch_words));
  const ValueLayer escapes{Arena(pages.bytes()).take<Word>(batch_words), shape.words};
  // By row: the last pass that changed it, and the last that looked for its escapes.
  std::vector<int> changed(rows, 0);
  std::vector<int> searched(rows, 0);
  for (int pass = 1; std::ranges::max(changed) == pass - 1; ++pass) {
    for (std::uint32_t first = 0; first < rows; first += hold_batch_rows) {
      const std::uint32_t size = std::min(hold_batch_rows, rows - first);
      parallel_for_rows(size, 8, [&](std::uint32_t i) {
        EscapeFinder& finder = finders.mine();
        finder.rules.go_to(first + i);
        if (finder.rules.row().is_over()) return;
        const std::span<const Link> links = finder.rules.row().slides(0);
        const auto is_new = [&](const Link& link) { return changed[link.row] >= pass - 1; };
        if (pass > 1 && std::ranges::none_of(links, is_new)) return;
        finder.find(escapes.row(i), links, holds);
        searched[first + i] = pass;
      });
      parallel_for_rows(size, 8, [&](std::uint32_t i) {
        if (searched[first + i] == pass && strike_out(holds.row(first + i), escapes.row(i), shape.words))
          changed[first + i] = pass;
      });
    }
    shape.context.report(pass / (pass + 10.0));
  }
}

}  // namespace morris
