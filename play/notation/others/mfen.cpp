// MFEN, the position of the Mill Interchange Format 1.0.
#include <fmt/format.h>

#include <algorithm>

#include "play/notation/others/positions.hpp"
#include "play/notation/standard_board.hpp"

namespace morris {
namespace {

class MfenParser {
 public:
  MfenParser(const Game& game, const FoldedText& text, std::string_view chars)
      : game_(game), text_(text), fields_(split(chars)) {}

  Position parse() {
    if (fields_.size() < extensions || fields_[version] != "mfen/1.0" ||
        fields_[profile] != "mill24-state-v1") {
      throw InputError(
          fmt::format("an MFEN begins 'MFEN/1.0 mill24-state-v1', and has at least {} fields", +extensions));
    }
    read_pieces();
    read_capture();
    check_extensions();
    if (fields_[side] == "-") return finished_game();
    if (fields_[side] != "w" && fields_[side] != "b") refuse(side, "must be the side to move, w or b");
    return position(fields_[side] == "w" ? Color::white : Color::black);
  }

 private:
  enum Field : std::uint8_t {
    version,
    profile,
    board,
    side,
    phase,
    action,
    hands,
    owed,
    clock,
    plies,
    outcome,
    extensions
  };

  [[noreturn]] void refuse(std::size_t field, std::string_view cause) const {
    throw InputError(fmt::format("field {} of the MFEN, {}, {}", field + 1,
                                 in_quotes(text_.original(fields_[field])), cause));
  }

  [[noreturn]] void refuse_rule(std::size_t field, std::string_view meaning) const {
    refuse(field, fmt::format("{}, and {} has no such rule", meaning, game_.title()));
  }

  [[nodiscard]] int number(Field field, std::string_view digits) const {
    const int value = to_number(digits).value_or(-1);
    if (value < 0 || value > max_counter) refuse(field, "must be a count");
    return value;
  }

  void read_pieces() {
    std::string points = with_plain_dots(fields_[board]);
    std::erase(points, '/');
    if (points.size() != max_points || points.find_first_not_of("wb.") != std::string::npos)
      refuse(board, "must be three rings of eight W, B or '.'");
    // Letter case counts here, unless the whole text has lost it.
    if (text_.original(fields_[version]).starts_with('M') &&
        text_.original(fields_[board]).find_first_of("wb") != std::string_view::npos)
      refuse_rule(board, "has pieces that are marked for later removal");
    setup_.white = points_marked(game_, ring_order, points, 'w');
    setup_.black = points_marked(game_, ring_order, points, 'b');
    const std::vector<std::string_view> in_hand = split(fields_[hands], ",");
    if (in_hand.size() != 2) refuse(hands, "must be the pieces in White's hand and in Black's, as in 9,9");
    setup_.white_hand = number(hands, in_hand[0]);
    setup_.black_hand = number(hands, in_hand[1]);
  }

  void read_capture() {
    setup_.captures_pending = fields_[action] == "r" ? 1 : 0;
    if (fields_[owed] == "-") return;
    const auto has = [&](std::string_view sign) {
      return fields_[owed].find(sign) != std::string_view::npos;
    };
    if (setup_.captures_pending == 0 ||
        std::ranges::any_of(std::array{"custod", "interv", "leap", "hand", "|", ";"}, has))
      refuse_rule(owed, "owes something else than the capture of a mill");
    if (has(":2:")) setup_.captures_pending = 2;
  }

  /// The extensions hold the state of rules that we lack, so they must say that nothing is forbidden.
  void check_extensions() const {
    for (std::size_t field = extensions; field < fields_.size(); ++field) {
      std::string_view value = fields_[field];
      if (value.starts_with("pc=")) continue;
      const bool is_of_last_mill = skip(value, "lm=");
      if (!is_of_last_mill && !skip(value, "ul=")) refuse(field, "must be one of lm=, pc= and ul=");
      if (value.find_first_not_of("0-,;") != std::string_view::npos)
        refuse_rule(field, is_of_last_mill ? "forbids closing the last mill again"
                                           : "lists the mills that may not take again");
    }
  }

  [[nodiscard]] Position position(Color turn) const {
    Setup setup = setup_;
    setup.turn = turn;
    setup.clock = number(clock, fields_[clock]);
    setup.move_number = number(plies, fields_[plies]) / 2 + 1;
    return game_.position(setup);
  }

  /// The MFEN of a finished game names no side to move. That side is the loser, or in a draw either.
  [[nodiscard]] Position finished_game() const {
    const Position last = position(fields_[outcome].starts_with('w') ? Color::black : Color::white);
    if (!game_.ending(last))
      refuse(outcome, "ends a game that the rules have not ended, so no side is to move");
    return last;
  }

  const Game& game_;
  const FoldedText& text_;
  std::vector<std::string_view> fields_;
  Setup setup_;
};

}  // namespace

Position parse_mfen(const Game& game, const FoldedText& text, std::string_view chars) {
  require_standard_points(game, "an MFEN");
  return MfenParser(game, text, chars).parse();
}

}  // namespace morris
