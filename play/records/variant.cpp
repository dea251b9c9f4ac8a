#include "play/records/variant.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "morris/rules.hpp"
#include "play/records/reading.hpp"
#include "play/records/result.hpp"
#include "solver/game/definition.hpp"

namespace morris {
namespace {

constexpr std::string_view morabaraba = "morabaraba";
constexpr std::string_view twelve_mens_morris = "twelve-mens-morris";
constexpr int morabaraba_endgame_plies = 10;

/// `variant` is as `letters_of` gives it.
bool is_called(const Game& game, const std::string& variant) {
  // Sanmill's books abbreviate it.
  if (variant == "nmm") return game.name() == "nine-mens-morris";
  return variant == letters_of(game.title()) || variant == letters_of(game.name());
}

bool is_built_in_as(const Game& game, std::string_view name) {
  return game.definition().built_in && game.name() == name;
}

bool is_old_name_of(const Game& game, const std::string& variant) {
  return is_built_in_as(game, morabaraba) && variant == letters_of(twelve_mens_morris);
}

bool names_no_game(const std::string& variant) { return variant.empty() || variant == "standard"; }

void check_variant(const Game& game, std::string_view written) {
  const std::string variant = letters_of(written);
  // Sanmill says "Custom" once any setting is changed. Whoever gives a definition has said what a name means.
  if (names_no_game(variant) || variant == "custom" || !game.definition().built_in) return;
  if (is_called(game, variant) || is_old_name_of(game, variant)) return;
  for (const std::string& name : Game::built_in_names()) {
    if (!is_called(Game::built_in(name), variant)) continue;
    throw ReadError(fmt::format("the Variant is {}, not {}", in_quotes(written), game.title()),
                    Advice{"game", name});
  }
  throw InputError(fmt::format(
      "the Variant is {}, which is no built-in game: to read it, write its rules as a game's definition",
      in_quotes(written)));
}

/// A record of a game without a limit may be judged under any.
void check_move_limit(const Game& game, std::string_view written) {
  const std::string value = letters_of(written);
  const std::optional<int> plies = value == "none" || value.empty() ? 0 : to_number(value);
  if (!plies || *plies > max_move_limit) {
    throw InputError(fmt::format("the {} is {}, but must be 'none' or at most {} plies", move_limit_tag,
                                 in_quotes(written), max_move_limit));
  }
  if (*plies != 0 && *plies != rules_of(game).move_limit) {
    throw ReadError(fmt::format("the game was played under a move limit of {}", describe_plies(*plies)),
                    Advice{"move-limit", std::to_string(*plies)});
  }
}

/// Whether the Variant tag is Sanmill's. Our own PGN has a MoveLimit tag wherever it supplies the Variant.
bool has_sanmill_variant(const Game& game, const Record& record) {
  const std::string variant = letters_of(record.tag("Variant"));
  return game.definition().built_in && !rules_of(game).row_wins && record.tag(move_limit_tag).empty() &&
         (is_called(game, variant) || is_old_name_of(game, variant));
}

bool is_drawn_by_clock(const Game& game, const Position& position) {
  if (position.capture_pending()) return false;
  const auto [mover, other, mover_hand, other_hand] = position.subspace();
  const bool is_endgame = is_built_in_as(game, morabaraba) && mover_hand + other_hand == 0 &&
                          std::min(mover, other) == min_pieces;
  return position.clock() >= (is_endgame ? morabaraba_endgame_plies : fifty_move_rule);
}

/// A game that went on where Sanmill's clock would have drawn it cannot have had Sanmill's rules, whatever
/// its tags say.
bool outlasts_sanmill_clock(const Game& game, const Record& record) {
  return std::ranges::any_of(record.moves,
                             [&](const auto& played) { return is_drawn_by_clock(game, played.before); });
}

}  // namespace

void check_rules_tag(const Game& game, std::string_view name, std::string_view value) {
  const std::string letters = letters_of(name);
  if (letters == "variant") check_variant(game, value);
  if (letters == "movelimit") check_move_limit(game, value);
}

std::optional<Game> game_shown_by_result(const Game& game, const Record& record) {
  const Sides& end = record.end.sides();
  if (!game.definition().built_in || (end.mover | end.other) != game.definition().board.all() ||
      letters_of(record.tag("Variant")) != letters_of(twelve_mens_morris))
    return std::nullopt;
  const std::string stated = stated_result(record);
  const std::string_view meant = stated == result_for(std::nullopt) ? morabaraba : twelve_mens_morris;
  return stated.empty() || meant == game.name() ? std::nullopt : std::optional(Game::built_in(meant));
}

bool has_sanmill_draws(const Game& game, const Record& record) {
  return has_sanmill_variant(game, record) && !outlasts_sanmill_clock(game, record);
}

bool ends_in_repetition(const GameTree& line) {
  return std::ranges::count_if(line.moves,
                               [&](const auto& played) { return played.before.repeats(line.end); }) >= 2;
}

std::optional<Termination> ruled_termination(const Game& game, const Record& record) {
  const std::optional<Termination> result = game.ending(record.end);
  if (result || !has_sanmill_draws(game, record)) return result;
  if (is_drawn_by_clock(game, record.end))
    return Termination{Termination::Cause::move_limit, Outcome::draw, record.end.turn()};
  if (ends_in_repetition(record))
    return Termination{Termination::Cause::repetition, Outcome::draw, record.end.turn()};
  return std::nullopt;
}

std::vector<Doubt> doubts_about_rules(const Game& game, const Record& record) {
  const std::string variant = letters_of(record.tag("Variant"));
  if (is_old_name_of(game, variant)) {
    return {{"The Variant is Twelve Men's Morris, and was taken for Sanmill's old name of Morabaraba",
             {{"game", std::string(twelve_mens_morris)}}}};
  }
  if (variant == "custom" && game.definition().built_in)
    return {{"The Variant is Custom, so its rules may not be the ones by which it is judged"}};
  if (variant != "custom" && !names_no_game(variant) && !is_called(game, variant))
    return {{"The Variant names another game than the one by which it is judged"}};
  if (!has_sanmill_variant(game, record)) return {};
  if (outlasts_sanmill_clock(game, record))
    return {{"The game went on where Sanmill would have drawn it, so it is judged without that rule"}};
  if (is_built_in_as(game, morabaraba)) {
    return {
        {"The values do not know two rules of Sanmill's Morabaraba: a mill may not be closed again at once, "
         "and 10 quiet plies draw once a side has three"}};
  }
  if (is_built_in_as(game, "lasker-morris"))
    return {{"The values let a side fly with pieces in hand, which Sanmill's Lasker Morris does not"}};
  return {};
}

}  // namespace morris
