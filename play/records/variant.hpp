// The rules that a record's tags name.
#pragma once

#include "morris/record.hpp"

namespace morris {

/// Our own tag for a game's move limit: a number of plies, or "none".
inline constexpr const char* move_limit_tag = "MoveLimit";

/// Throws ReadError if the tag names other rules than the game's.
void check_rules_tag(const Game& game, std::string_view name, std::string_view value);

/// Sanmill up to 7.4.6 calls two games Twelve Men's Morris, and a full board tells which one was played.
/// Gives that game, if it is not `game`.
std::optional<Game> game_shown_by_result(const Game& game, const Record& record);

/// Whether the game was played with Sanmill's draws, which a Variant tag implies and the tables lack: by the
/// 50-move rule, by repetition and, in Morabaraba, after 10 quiet plies once a side has three.
bool has_sanmill_draws(const Game& game, const Record& record);

/// Whether the last position has come for the third time.
bool ends_in_repetition(const GameTree& line);
/// How the game's rules, or those that the tags add, end the record. Empty if they do not.
std::optional<Termination> ruled_termination(const Game& game, const Record& record);

/// Where the tags leave it open whether the game's rules are the record's.
std::vector<Doubt> doubts_about_rules(const Game& game, const Record& record);

}  // namespace morris
