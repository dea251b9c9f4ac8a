// NMM_LLM's positions: BOARD, the turn and the pieces placed, separated by bars.
#include "play/notation/others/positions.hpp"
#include "play/notation/standard_board.hpp"

namespace morris {
namespace {

std::string board_of(std::string_view chars) {
  return with_plain_dots(trim(chars.substr(0, chars.find('|'))));
}

}  // namespace

bool looks_like_nmm_llm(std::string_view chars) {
  if (chars.find('|') == std::string_view::npos) return false;
  const std::string board = board_of(chars);
  return board.size() > max_points / 2 && board.find_first_not_of("wb.") == std::string::npos;
}

Position parse_nmm_llm(const Game& game, std::string_view chars) {
  require_standard_points(game, "a position of NMM_LLM");
  const std::string board = board_of(chars);
  const std::vector<std::string_view> fields = split(chars, "| ");
  if (board.size() != max_points || fields.size() != 4 || (fields[1] != "w" && fields[1] != "b")) {
    throw InputError(
        "a position of NMM_LLM has 24 of W, B and '.', the turn, and the pieces that each side has placed, "
        "as in BOARD|W|9|9");
  }
  return game.position(Setup{.black = points_marked(game, ring_order, board, 'b'),
                             .white = points_marked(game, ring_order, board, 'w'),
                             .black_hand = hand_after(game, Color::black, fields[3]),
                             .white_hand = hand_after(game, Color::white, fields[2]),
                             .turn = fields[1] == "w" ? Color::white : Color::black});
}

}  // namespace morris
