// Any bytes as a list of positions: each entry must be refused, or give a position that reads back the same.
#include <cstdlib>
#include <sstream>

#include "morris/notation.hpp"
#include "morris/position_list.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace morris;
  static const Game game = Game::built_in("nine-mens-morris");
  std::istringstream input(std::string(data, size));
  ListReader reader(game, input);
  while (const std::optional<ListEntry> entry = reader.next()) {
    std::optional<Position> position;
    try {
      position = parse_entry(game, *entry).end;
    } catch (const InputError&) {
      continue;
    }
    if (parse_position(game, to_text(game, *position)) != *position) std::abort();
  }
  return 0;
}
