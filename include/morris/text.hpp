// Text to and from people. All of it is UTF-8.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "morris/database.hpp"

namespace morris {

/// The library's version, such as "2.0.0".
std::string_view version();

/// "Black" or "White".
std::string_view describe(Color color);
/// A value in brief: "win in 31", "loss, 12 plies to capture", "win in 131, unless the 50-move rule draws
/// it", "draw".
std::string describe(const Value& value);
/// A move's value with its rank, which needs the side that moves: "draw; Black can force 7 pieces against 6".
std::string describe_move(const Value& value, Color mover);
/// A position's value in full: "Black wins in 31 plies", "a draw; best play ends level".
std::string describe(const Value& value, Color mover);
/// "Black can force 7 pieces against 6", for a rank as `side` sees it.
std::string describe(const Rank& rank, Color side);
/// What the 50-move rule does to a value: "unless the 50-move rule draws it". Empty where the value stands.
std::string_view describe(FiftyMoves rule);
/// What makes a move a try: "16 of 17 replies lose".
std::string describe(const Try& tried);
/// A try as a clause to follow its move: ", to which 16 of 17 replies lose". Empty if no reply loses.
std::string reason_for(const std::optional<Try>& tried);

/// Whose turn it is: "Black to move. In hand: Black 7, White 6.", and under a move limit the clock.
std::string describe_turn(const Game& game, const Position& position);

/// "1 ply", "2 plies".
std::string describe_plies(int plies);

/// "0.4 s", "45 s", "3 min 20 s", "1 h 05 min".
std::string describe_duration(double seconds);
/// "1.7 GB", in powers of ten.
std::string describe_bytes(std::uint64_t bytes);

/// A subspace's name, such as "9-8-0-0": the pieces of the mover and of the other side on the board, and then
/// in hand.
std::string to_text(const Subspace& subspace);
/// Reads a subspace's name, with dashes or with commas. Throws InputError unless the game has the subspace.
Subspace parse_subspace(const Game& game, std::string_view text);

/// Reads a definition as `Game::from_json` does, but also takes a word processor's quotes and spaces.
Game parse_game(std::string_view text);

/// Whether the board has the points of Nine Men's Morris, which FENs and PlayOK's numbers assume.
bool has_standard_points(const Game& game);

/// Text in the form in which typed words are compared: ASCII in lower case, with every kind of space, dash
/// and quote made the plain one, and no space at either end.
std::string fold(std::string_view text);
/// A user's words for a message: in quotes, and cut short if they are long.
std::string in_quotes(std::string_view text);
/// Spells out, as \xNN, each control character but the line feed, and each byte that is not UTF-8.
std::string printable(std::string_view text);
/// Joins words into lines of at most 79 characters. Ends with a line break unless there are no words.
std::string wrap(const std::vector<std::string>& words);

struct TextLine {
  /// The line, without its line ending.
  std::string text;
  std::uint64_t number = 0;
  /// Whether the line was longer than the reader's limit, so that `text` is only its beginning.
  bool cut = false;
};

/// Reads lines that end in LF, CRLF or CR. It never reads past the end of a line, so the other end of a pipe
/// may wait for an answer.
class LineReader {
 public:
  LineReader(std::istream& input, std::size_t max_bytes) : input_(input.rdbuf()), max_bytes_(max_bytes) {}

  /// The next line, or nothing at the end. Throws InputError for 16 MiB without a line break, which is no
  /// text. The input then counts as ended.
  std::optional<TextLine> next();
  /// Whether more than empty lines can be read without waiting, as far as the stream can tell.
  bool has_text_at_hand();
  /// Makes `next` give these lines again, before any others.
  void put_back(const std::vector<TextLine>& lines) {
    again_.insert(again_.end(), lines.rbegin(), lines.rend());
  }

 private:
  std::streambuf* input_;
  std::size_t max_bytes_;
  std::uint64_t lines_ = 0;
  bool after_return_ = false;
  bool ended_ = false;
  /// The lines that were put back, with the next one last.
  std::vector<TextLine> again_;
};

/// What a line in a list of positions is meant as, be it right or not.
enum class LineKind : std::uint8_t {
  /// Empty, a spreadsheet's empty row, or a comment.
  blank,
  /// Words alone, so that passing over it can lose no position or move.
  title,
  position,
  other,
};

LineKind classify_line(const Game& game, std::string_view text);

/// Whether one of a text's first lines is the header of a table of positions, which has several columns, and
/// among them `position`, `fen` or `moves`.
bool opens_with_table_header(std::string_view text);

}  // namespace morris
