// Any bytes as records: reading must end, and each game that it gives must replay.
#include <cstdlib>
#include <sstream>

#include "morris/record.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace morris;
  static const Game game = Game::built_in("nine-mens-morris");
  std::istringstream input(std::string(data, size));
  RecordReader reader(game, input);
  // Each game, good or bad, uses up some of the input.
  for (std::size_t games = 0; games <= size; ++games) {
    try {
      const std::optional<Record> record = reader.next();
      if (!record) return 0;
      Position position = record->start;
      for (const RecordedMove& played : record->moves) position = game.play(position, played.move);
      if (position != record->end) std::abort();
    } catch (const RecordError&) {
      continue;
    }
  }
  std::abort();
}
