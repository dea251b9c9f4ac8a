// What the tables say of a position: the perfect line, and the answer as JSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "morris/database.hpp"

namespace morris {

inline constexpr std::size_t max_drawn_line = 100;

struct PerfectLine {
  enum class Stop : std::uint8_t { game_over, repetition, long_enough, no_depths };

  std::vector<Move> moves;
  Stop stop = Stop::game_over;
};

/// Runs to the end of a decided game, and in a drawn one to the first repeated position or `max_drawn_line`.
/// Stops where, for want of depths, the winner's move may not make progress.
PerfectLine perfect_line(const Database& database, Position position);

/// In quotes. Safe for a terminal, whatever `text` holds.
std::string json_string(std::string_view text);
/// `"value": "win", "plies": 3`.
void append_value_json(std::string& json, const Value& value);
/// A list of moves, as an array of strings.
std::string moves_json(const Game& game, const std::vector<Move>& moves);
/// One object, on one line. `more_members`, such as `, "fen": "…"`, goes before its closing brace.
std::string answer_json(const Game& game, const Position& position, const Answer& answer,
                        std::string_view more_members = {});

}  // namespace morris
