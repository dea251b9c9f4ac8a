// Any bytes as records: reading must end, and each game that it gives must replay with its variations, and
// read back from its PGN.
#include <cstdlib>
#include <sstream>

#include "morris/analysis.hpp"

namespace morris {
namespace {

void replay_all(const Game& game, Position position, const GameTree& line) {
  for (const RecordedMove& played : line.moves) {
    for (const Note& note : played.notes) {
      if (const auto* variation = std::get_if<GameTree>(&note)) replay_all(game, position, *variation);
    }
    position = game.play(position, played.move);
  }
  if (position != line.end) std::abort();
}

void check(const Game& game, const Record& record) {
  replay_all(game, record.start, record);
  const Judgement unjudged{.moves = std::vector<JudgedMove>(record.moves.size())};
  const std::string pgn = to_pgn(game, record, unjudged);
  const Record again = parse_record(game, pgn);
  if (again.start != record.start || again.end != record.end || again.moves.size() != record.moves.size())
    std::abort();
  if (to_pgn(game, again, unjudged) != pgn) std::abort();
}

}  // namespace
}  // namespace morris

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace morris;
  static const Game game = Game::built_in("nine-mens-morris");
  std::istringstream input(std::string(data, size));
  RecordOptions options;
  if (const std::size_t chosen = size % (4 * notation_names.size()); chosen < notation_names.size())
    options.notation = static_cast<Notation>(chosen);
  RecordReader reader(game, input, options);
  // Each game, good or bad, uses up some of the input.
  for (std::size_t games = 0; games <= size; ++games) {
    std::optional<Record> record;
    try {
      record = reader.next();
    } catch (const RecordError&) {
      continue;
    }
    if (!record) return 0;
    check(game, *record);
  }
  std::abort();
}
