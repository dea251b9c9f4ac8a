// Sanmill's FEN.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "morris/notation.hpp"
#include "play/notation/move_text.hpp"
#include "play/notation/others/positions.hpp"
#include "play/notation/standard_board.hpp"
#include "solver/game/legality.hpp"
#include "solver/game/moves.hpp"

namespace morris {
namespace {

/// The points of the first field: the rings from the inside out, each clockwise from the top. A slash
/// separates the rings.
constexpr PointOrder fen_order = {"d5", "e5", "e4", "e3", "d3", "c3", "c4", "c5", "d6", "f6", "f4", "f2",
                                  "d2", "b2", "b4", "b6", "d7", "g7", "g4", "g1", "d1", "a1", "a4", "a7"};

/// The fields that mean the same in every version.
constexpr std::size_t common_fields = 8;
/// Every version ends with the plies without progress and the move number.
constexpr std::size_t counter_fields = 2;
/// The mills that have been used, which only the versions of 17 fields have.
constexpr std::size_t used_mills_field = 14;

constexpr std::array<std::pair<std::string_view, std::string_view>, 3> other_captures = {
    {{"c:", "owes a capture by custody"},
     {"i:", "owes a capture by intervention"},
     {"l:", "owes a capture by a leap"}}};

std::string in_rings(std::string points) { return points.insert(16, "/").insert(8, "/"); }

class FenParser {
 public:
  FenParser(const Game& game, const FoldedText& text, std::string_view chars)
      : game_(game), text_(text), fields_(split(chars, " ,;")) {}

  Position parse() {
    if (fields_.size() < common_fields) {
      throw InputError(
          fmt::format("a FEN has at least {} fields, and this has {}", common_fields, fields_.size()));
    }
    read_board();
    setup_.turn = letter(1, "wb", "the side to move, w or b") == 'w' ? Color::white : Color::black;
    const bool over = letter(2, "pmorn", "the phase: p, m, o, r or n") == 'o';
    setup_.captures_pending = letter(3, "psr?", "the action: p, s, r or ?") == 'r' ? 1 : 0;
    check_count(4, Color::white, setup_.white);
    setup_.white_hand = number(5);
    check_count(6, Color::black, setup_.black);
    setup_.black_hand = number(7);
    check_later_fields();
    if (!over) check_captures_owed();
    if (over) settle_finished_game();
    read_counters();
    return game_.position(setup_);
  }

 private:
  [[noreturn]] void refuse(std::size_t field, std::string_view expected) const {
    throw InputError(fmt::format("field {} of the FEN is {}, but must be {}", field + 1,
                                 in_quotes(text_.original(fields_[field])), expected));
  }

  [[nodiscard]] char letter(std::size_t field, std::string_view letters, std::string_view expected) const {
    if (fields_[field].size() != 1 || letters.find(fields_[field]) == std::string_view::npos)
      refuse(field, expected);
    return fields_[field][0];
  }

  [[nodiscard]] int number(std::size_t field) const {
    const std::optional<int> value = to_number(fields_[field]);
    if (!value || *value < 0 || *value > max_points) refuse(field, "a number of pieces");
    return *value;
  }

  void read_board() {
    std::string points(fields_[0]);
    std::erase(points, '/');
    if (points.size() != max_points || points.find_first_not_of("o@*") != std::string::npos ||
        fields_[0] != in_rings(points))
      refuse(0, "three rings of eight O, @ or *, with / between them");
    setup_.white = points_marked(game_, fen_order, points, 'o');
    setup_.black = points_marked(game_, fen_order, points, '@');
  }

  void check_count(std::size_t field, Color color, Bitboard pieces) const {
    if (number(field) == count(pieces)) return;
    throw InputError(
        fmt::format("the counts do not match the board: the FEN says that {} has {} on it, and shows {}",
                    describe(color), number(field), count(pieces)));
  }

  [[noreturn]] void refuse_rule(std::size_t field, std::string_view meaning) const {
    throw InputError(fmt::format("field {} of the FEN, {}, {}, and {} has no such rule", field + 1,
                                 in_quotes(text_.original(fields_[field])), meaning, game_.title()));
  }

  /// The fields up to the first of the labelled ones that close a FEN.
  [[nodiscard]] std::size_t numbers_end() const {
    std::size_t end = fields_.size();
    while (end > common_fields && fields_[end - 1].find(':') != std::string_view::npos) --end;
    return end;
  }

  /// "i:w-1-13|b-0-" gives each side, the captures that it owes, and their targets.
  void check_label(std::size_t field) const {
    for (const auto& [label, meaning] : other_captures) {
      std::string_view value = fields_[field];
      if (!skip(value, label)) continue;
      for (const std::string_view side : split(value, "|")) {
        const std::vector<std::string_view> parts = split(side, "-");
        if (parts.size() > 1 && to_number(parts[1]) != 0) refuse_rule(field, meaning);
      }
    }
  }

  void check_later_fields() const {
    for (std::size_t field = common_fields; field < fields_.size(); ++field) {
      const std::string_view value = fields_[field];
      if (value.find(':') != std::string_view::npos) {
        check_label(field);
      } else if (value.find_first_not_of("-0123456789") != std::string_view::npos) {
        refuse(field, "a number");
      }
    }
    if (numbers_end() > used_mills_field + counter_fields && to_number(fields_[used_mills_field]) != 0)
      refuse_rule(used_mills_field, "lists the mills that may not take again");
  }

  /// A capture is owed only by a side that has just closed a mill.
  void check_captures_owed() const {
    const bool by_side = numbers_end() >= common_fields + 2 + counter_fields;
    for (std::size_t field = common_fields; field < common_fields + 2 && by_side; ++field) {
      const Color side = field == common_fields ? Color::white : Color::black;
      const int owed = to_number(fields_[field]).value_or(0);
      if (owed < 0 || (owed > 0 && (setup_.captures_pending == 0 || side != setup_.turn)))
        refuse_rule(field,
                    fmt::format("has {} owe a removal that follows no mill of this turn", describe(side)));
    }
  }

  void read_counters() {
    const Rules& rules = rules_of(game_);
    const std::size_t end = numbers_end();
    if (end < common_fields + counter_fields) return;

    for (std::size_t field = common_fields;
         setup_.captures_pending > 0 && field < std::min(common_fields + 2, end - counter_fields); ++field) {
      const int owed = to_number(fields_[field]).value_or(0);
      if (owed > 1 && !rules.double_mill_takes_two) refuse(field, "at most 1, since a turn takes one piece");
      const Bitboard enemy = setup_.turn == Color::black ? setup_.white : setup_.black;
      if (owed > 1 && takeable_in_turn(game_.definition(), enemy) > 1) setup_.captures_pending = 2;
    }
    const auto counter = [&](std::size_t field, int most, std::string_view meaning) {
      const int value = to_number(fields_[field]).value_or(-1);
      if (value < 0 || value > most) refuse(field, fmt::format("{} from 0 to {}", meaning, most));
      return value;
    };
    setup_.clock = rules.move_limit == 0
                       ? counter(end - counter_fields, max_counter, "a clock")
                       : counter(end - counter_fields, rules.move_limit, "a clock, under this move limit,");
    // Some programs count moves from 0.
    setup_.move_number = std::max(1, counter(end - 1, max_counter, "a move number"));
  }

  /// Sanmill leaves the turn and the action of a finished game as they were before its last step.
  void settle_finished_game() {
    const Definition& game = game_.definition();
    const Sides black{setup_.black, setup_.white, setup_.black_hand, setup_.white_hand};
    const Sides white{setup_.white, setup_.black, setup_.white_hand, setup_.black_hand};
    const Sides& given = setup_.turn == Color::black ? black : white;
    const Sides& passed = setup_.turn == Color::black ? white : black;
    const bool ended = termination_of(game, given).has_value();
    const bool passes =
        count(passed.mover) + passed.mover_hand < min_pieces || (!ended && termination_of(game, passed));
    if (passes) setup_.turn = ~setup_.turn;
    if (ended || passes || game.board.in_mills(given.mover) == 0) setup_.captures_pending = 0;
  }

  const Game& game_;
  const FoldedText& text_;
  std::vector<std::string_view> fields_;
  Setup setup_;
};

}  // namespace

bool looks_like_fen(std::string_view chars) {
  const std::string_view board = chars.substr(0, chars.find(' '));
  const auto marks = std::ranges::count_if(board, [](char c) { return c == '*' || c == '@' || c == 'o'; });
  return board.find('/') != std::string_view::npos && 2 * static_cast<std::size_t>(marks) > board.size();
}

Position parse_fen(const Game& game, const FoldedText& text, std::string_view chars) {
  require_standard_points(game, "a FEN");
  return FenParser(game, text, chars).parse();
}

std::string to_fen(const Game& game, const Position& position) {
  require_standard_points(game, "a FEN");
  const Bitboard white = position.pieces(Color::white);
  const Bitboard black = position.pieces(Color::black);
  std::string points;
  for (const std::string_view name : fen_order) {
    const Bitboard point = bit(named_point(game, name));
    points += contains(white, point) ? 'O' : contains(black, point) ? '@' : '*';
  }
  const auto owes = [&](Color color) { return position.turn() == color ? position.captures_pending() : 0; };
  // Sanmill finds no move for an empty hand in the placing phase.
  const bool placing = position.hand(position.turn()) > 0;
  const char action = placing ? 'p' : 's';
  return fmt::format("{} {} {} {} {} {} {} {} {} {} 0 0 0 0 0 {} {}", in_rings(points),
                     to_text(position.turn())[0], placing ? 'p' : 'm',
                     position.capture_pending() ? 'r' : action, count(white), position.hand(Color::white),
                     count(black), position.hand(Color::black), owes(Color::white), owes(Color::black),
                     position.clock(), position.move_number());
}

}  // namespace morris
