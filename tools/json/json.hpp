// All the JSON that the program writes. Each function gives one value without a line break, in ASCII, so that
// it is safe for a terminal whatever a user's text holds.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "morris/analysis.hpp"
#include "morris/arrays.hpp"
#include "morris/openings.hpp"
#include "morris/play.hpp"
#include "morris/puzzles.hpp"
#include "morris/stats.hpp"
#include "tools/cli/reports/remedy.hpp"

namespace morris {

struct VerifyRun;

namespace json {

struct Fault {
  std::optional<std::uint64_t> line;
  std::optional<std::uint64_t> column;
  Exit status = Exit::usage;
  std::string cause;
  std::optional<RemedyText> remedy;
  /// The notations between which the reader would have had to guess.
  std::vector<Notation> readings;
};

std::string failure(const Fault& fault);

struct AnswerExtras {
  std::optional<std::string> fen;
  std::optional<std::vector<Move>> line;
  bool first_assumed = false;
};

std::string answer(const Game& game, const Position& position, const Answer& answer,
                   const AnswerExtras& extras = {});
std::string judgement(const Game& game, const Record& record, const Judgement& judgement,
                      const std::string& verdict);
std::string player(const PlayerTotals& totals);
std::string puzzle(const Game& game, const Puzzle& puzzle);
std::string exported(const Game& game, const Position& position, const Value& value);

/// A key in hexadecimal, since a spreadsheet or JavaScript would round a number so long.
std::string key_text(std::uint64_t key);
/// "train" or "test".
const char* split_name(const PlayedPosition& played);
std::string played(const Game& game, const PlayedPosition& played);
std::string opening(const Game& game, const Opening& opening);

struct SummaryExtras {
  bool histogram = false;
  bool examples = false;
};

std::string hands(const Game& game, std::span<const Handicap> handicaps);
/// The summaries from `first_handicap` on are not of the game's own start.
std::string stats(const Database& database, std::span<const Summary> summaries, SummaryExtras extras,
                  std::size_t first_handicap);
/// Indented, since people read it too.
std::string verify_report(const VerifyRun& run);

// For the API, with all that a page needs in order to know no rules.

/// The first is the default.
std::string games(const std::vector<Game>& games, bool for_guest);
/// An object of one string.
std::string field(const char* name, std::string_view text);
std::string remedy(const std::optional<RemedyText>& remedy);
std::string puzzles(const Game& game, std::span<const Puzzle> puzzles);
std::string served_judgement(const Game& game, const Record& record, const Judgement& judgement,
                             const std::optional<Fault>& missing);
std::string served_stats(const Database& database, std::span<const Summary> summaries,
                         const std::optional<Fault>& missing);

struct State {
  Position position;
  /// The turn that led to it.
  Move last;
  std::optional<MatchResult> result;
};

std::string states(const Game& game, std::span<const State> states);
std::string records(const Game& game, std::span<const std::variant<Record, Fault>> records, bool trees);

}  // namespace json
}  // namespace morris
