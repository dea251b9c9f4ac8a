// The words of a game record.
#pragma once

#include <deque>

#include "morris/record.hpp"
#include "play/notation/move_text.hpp"

namespace morris {

inline constexpr std::size_t max_record_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_record_plies = 10'000;
inline constexpr int max_variation_depth = 100;

struct Token {
  enum class Kind : std::uint8_t { end, tag, position, title, number, move, note, result, error };

  Kind kind = Kind::end;
  Place place;
  bool starts_line = false;
  /// As written; a tag's value; an error's cause.
  std::string text;
  std::string tag_name;
  Spelling spelling;
  int number = 0;
  /// The number is followed by "...", so it belongs to the second move of its pair.
  bool continues = false;
};

/// What cannot be read becomes an error token, and reading goes on after it.
class RecordLexer {
 public:
  RecordLexer(Game game, std::istream& input) : game_(std::move(game)), lines_(input, max_record_bytes) {}

  const Token& peek(std::size_t ahead = 0);
  Token take();

 private:
  bool load_line();
  bool join_wrapped_move();
  [[nodiscard]] Place place() const;
  std::string advance(std::size_t length);
  Token pass_over(std::size_t length);
  Token scan();
  std::optional<Token> scan_whole_line();
  Token scan_word();
  Token scan_tag();
  Token scan_brackets();
  Token scan_line_comment();
  std::optional<Token> scan_number();

  Game game_;
  LineReader lines_;
  FoldedText line_;
  std::string_view rest_;
  std::uint64_t line_number_ = 0;
  /// Characters at the start of `line_` that were carried over from the line above.
  std::size_t carried_ = 0;
  bool fresh_line_ = false;
  bool after_tag_ = false;
  std::optional<std::string> unreadable_;
  std::deque<Token> ahead_;
};

}  // namespace morris
