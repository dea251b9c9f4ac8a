// Breaks the text of game records into tokens.
#pragma once

#include <deque>

#include "morris/record.hpp"
#include "play/notation/move_text.hpp"

namespace morris {

inline constexpr std::size_t max_record_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_record_plies = 10'000;

struct Token {
  /// A `note` is a glyph, a comment or a whole variation, and is empty for what has no meaning. A `boundary`
  /// ends a game without a result, and a `stray` word is no move in any notation. An `entry` is a whole game
  /// of a JSON document, as one line of JSON. A `bad_document` stands for all of its games.
  enum class Kind : std::uint8_t {
    end,
    tag,
    position,
    title,
    number,
    move,
    note,
    result,
    boundary,
    entry,
    bad_document,
    stray,
    error
  };

  Kind kind = Kind::end;
  Place place;
  bool starts_line = false;
  bool after_blank_line = false;
  /// The token as written, or a tag's value, or an error's cause.
  std::string text;
  std::string tag_name;
  Spelling spelling;
  int number = 0;
  /// The number is followed by "...", so it belongs to the second move of its pair.
  bool continues = false;
  /// The number has no move, only the result.
  bool closes = false;
  /// Set if only one notation writes the token so.
  std::optional<Notation> notation;
  /// The move has no number, and would do for the first move of another game.
  bool may_open_game = false;

  [[nodiscard]] bool is_unreadable() const { return kind == Kind::stray || kind == Kind::error; }
};

/// Removes a glyph, a result, a move number or a move from the front of `chars`, which is a part of
/// `text.chars()` and not empty. A move number's digits are followed by one of `number_ends`.
std::optional<Token> take_word(const Game& game, const FoldedText& text, std::string_view& chars,
                               std::string_view number_ends);

/// Where points count from 0, the results "1-0" and "0-1" are slides as well. Gives such a token that
/// spelling, and says whether it is one.
bool spell_as_slide(Token& token);

/// The causes of two errors that the main line and variations share.
std::string not_a_move(std::string_view word);
std::string too_deep();

/// What cannot be read becomes an error token, and reading goes on after it.
class RecordLexer {
 public:
  RecordLexer(Game game, std::istream& input, std::optional<Notation> notation = {})
      : game_(std::move(game)),
        lines_(input, max_record_bytes),
        expects_goldtoken_(notation == Notation::goldtoken) {}

  const Token& peek(std::size_t ahead = 0);
  Token take();
  /// Whether another token is there without waiting for the input.
  bool has_text_at_hand() {
    return !ahead_.empty() || !entries_.empty() || !trim(rest_).empty() || lines_.has_text_at_hand();
  }

 private:
  std::optional<TextLine> next_line();
  bool load_line();
  void join_wrapped_move();
  [[nodiscard]] Place place() const;
  std::string advance(std::size_t length) { return line_.take(rest_, length); }
  Token pass_over(std::size_t length);
  Token scan();
  std::optional<Token> scan_whole_line();
  bool is_at_json(std::string_view line);
  Token scan_json();
  Token take_entry();
  bool is_in_goldtoken_header(std::string_view line);
  Token scan_position(Notation notation);
  Token scan_word();
  Token scan_tag();
  Token scan_brackets();
  Token scan_line_comment();

  Game game_;
  LineReader lines_;
  /// The first line within an unclosed bracket that surely belongs to another game.
  std::uint64_t next_game_line_ = 0;
  FoldedText line_;
  std::string_view rest_;
  std::uint64_t line_number_ = 0;
  /// Characters at the start of `line_` that were carried over from the line above.
  std::size_t carried_ = 0;
  bool fresh_line_ = false;
  bool after_tag_ = false;
  bool after_numbered_move_ = false;
  bool in_game_ = false;
  /// The file is in a format that is not read.
  bool given_up_ = false;
  bool in_action_list_ = false;
  bool in_goldtoken_row_ = false;
  bool expects_goldtoken_;
  /// The line of GoldToken's first row. Those above it are a header, whatever they hold.
  std::uint64_t first_row_line_ = 0;
  std::optional<std::string> unreadable_;
  /// The remaining entries of a JSON document, with the next one last.
  std::vector<TextLine> entries_;
  std::deque<Token> ahead_;
};

}  // namespace morris
