// Reads a record's variations as moves.
#include "morris/record.hpp"
#include "play/judging/annotation.hpp"
#include "play/notation/folding.hpp"
#include "play/records/entry.hpp"
#include "play/records/notes.hpp"
#include "play/records/pgn.hpp"

namespace morris {
namespace {

/// Empty unless the brackets hold legal moves and their notes, and nothing else. If they begin with a move
/// but are not legal, `faults` gets the cause.
std::optional<Record> read_variation(const Game& game, std::string_view part, const RecordOptions& options,
                                     std::vector<Variation::Fault>& faults) {
  if (!part.starts_with('(')) return std::nullopt;
  const std::string text(part.substr(1, part.size() - 2));
  try {
    Record record = parse_record(game, text, options);
    const bool is_bare = record.title.empty() && record.tags.empty() && record.result.empty();
    if (is_bare && !record.moves.empty() && record.start == options.start) return record;
  } catch (const RecordError& error) {
    if (starts_with_move(game, text)) faults.push_back({std::string(part), std::string(error.cause())});
  }
  return std::nullopt;
}

Variation branch_out(const Game& game, const Record& record, Notation notation) {
  Variation line{.notes = record.notes};
  for (const RecordedMove& played : record.moves) {
    Variation::Step step{.move = played.move, .number = played.number};
    std::string_view rest = played.notes;
    const auto keep = [&](std::string_view text) {
      if (!step.notes.empty() && !text.empty()) step.notes += ' ';
      step.notes += text;
    };
    for (const std::string_view part : brackets_in(played.notes)) {
      const auto tried =
          read_variation(game, part, {.start = played.before, .notation = notation}, step.faults);
      if (!tried) continue;
      step.alternatives.push_back(branch_out(game, *tried, notation));
      const auto before = static_cast<std::size_t>(part.data() - rest.data());
      keep(trim(rest.substr(0, before)));
      rest.remove_prefix(before + part.size());
    }
    keep(trim(rest));
    line.steps.push_back(std::move(step));
  }
  return line;
}

}  // namespace

GameTree tree_of(const Game& game, const Record& record) {
  Record written = as_pgn_has_it(game, record);
  remove_judgement(written);
  // The variations of all others have named points by now.
  const Notation notation = record.notation == Notation::openspiel ? Notation::openspiel : Notation::named;
  return {written.start, written.tags, written.result, branch_out(game, written, notation)};
}

}  // namespace morris
