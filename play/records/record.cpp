#include "morris/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "morris/notation.hpp"
#include "morris/play.hpp"
#include "play/notation/record_lexer.hpp"
#include "solver/game/definition.hpp"

namespace morris {
namespace {

using Kind = Token::Kind;

/// For comparing names whatever their case and punctuation.
std::string letters_of(std::string_view text) {
  std::string letters(FoldedText(text).chars());
  std::erase_if(letters, [](char c) { return !is_lower(c) && !is_digit(c); });
  return letters;
}

/// Follows a record's move numbers, since a gap in them is the only trace of a lost move.
class Numbering {
 public:
  [[nodiscard]] bool opens_with_second_move() const { return number_ > 0 && ply_ < 0; }

  /// `plies` have been played. A record from a given position may start at any number.
  void see(const Token& token, int plies, bool from_start) {
    const bool continues = token.continues || (token.number == number_ && plies - ply_ == 1);
    const int ply = plies - (continues ? 1 : 0);
    if (number_ == 0 && from_start && plies == 0 && token.number != 1) {
      throw InputError(fmt::format("the record starts at move {}, but gives no position", token.number));
    }
    if (number_ != 0 && (token.number != number_ || ply != ply_)) {
      const int stride = ply - ply_;
      const int steps = token.number - number_;
      const bool pairs = stride == 2LL * steps && stride_ != 1;
      const bool singles = steps == 1 && stride == 1 && stride_ != 2;
      if (steps < 1 || !(pairs || singles)) {
        throw InputError(fmt::format("number {} follows number {} and {} move(s): one is missing or extra",
                                     token.number, number_, plies - std::max(ply_, 0)));
      }
      if (from_start || ply_ > 0) stride_ = pairs ? 2 : 1;
    }
    number_ = token.number;
    ply_ = ply;
  }

  [[nodiscard]] std::string label(int plies) const {
    const int since = plies - ply_;
    return fmt::format("{}{}", std::max(number_, 1) + std::int64_t{since / 2}, since % 2 == 0 ? "." : "...");
  }

 private:
  /// The last number seen, and the ply that it stands before.
  int number_ = 0;
  int ply_ = 0;
  /// Most records number pairs of moves, and some each move.
  int stride_ = 0;
};

/// Puts one game together from its tokens. Throws InputError.
class RecordBuilder {
 public:
  RecordBuilder(const Game& game, const RecordOptions& options, std::uint64_t line)
      : game_(game), options_(options), record_{.start = game.start(), .end = game.start(), .line = line} {}

  [[nodiscard]] const Record& record() const { return record_; }
  [[nodiscard]] bool has_game() const { return !record_.moves.empty() || !record_.tags.empty() || given_; }

  void add(const Token& token) {
    bytes_ += token.text.size() + token.tag_name.size() + 1;
    if (bytes_ > max_record_bytes)
      throw InputError(fmt::format("a game holds at most {} bytes", max_record_bytes));
    switch (token.kind) {
      case Kind::tag: add_tag(token); break;
      case Kind::position:
        given_ = parse_position(game_, token.text, options_.first.value_or(Color::black));
        break;
      case Kind::title:
        if (!record_.moves.empty())
          throw InputError(in_quotes(token.text) + " is not a move; a comment goes in { }");
        append(record_.title, token.text);
        break;
      case Kind::number: numbering_.see(token, plies(), !given_ && !options_.start); break;
      case Kind::move: add_move(token); break;
      case Kind::note:
        append(record_.moves.empty() ? record_.notes : record_.moves.back().notes, token.text);
        break;
      case Kind::result: record_.result = token.text; break;
      case Kind::error: throw InputError(token.text);
      case Kind::end: break;
    }
  }

  Record finish() {
    if (record_.moves.empty()) set_up();
    return std::move(record_);
  }

 private:
  static void append(std::string& text, const std::string& more) {
    if (!text.empty() && !more.empty()) text += ' ';
    text += more;
  }

  [[nodiscard]] int plies() const { return static_cast<int>(record_.moves.size()); }

  void add_tag(const Token& token) {
    const std::string name = letters_of(token.tag_name);
    const std::string value = letters_of(token.text);
    if ((name == "fen" || name == "position") && !value.empty())
      given_ = parse_position(game_, token.text, Color::white);
    if (name == "variant" && game_.definition().built_in && !value.empty() && value != "standard" &&
        value != letters_of(game_.title()) && value != letters_of(game_.name())) {
      throw InputError(fmt::format("the Variant is {}, not {}: choose that game, or remove the tag",
                                   in_quotes(token.text), game_.title()));
    }
    record_.tags.emplace_back(token.tag_name, token.text);
  }

  void set_up() {
    const bool white_first = (!record_.tags.empty() || record_.notation == Notation::playok) &&
                             !numbering_.opens_with_second_move();
    const Color first = options_.first.value_or(white_first ? Color::white : Color::black);
    record_.start = record_.end = given_.value_or(options_.start.value_or(game_.start(first)));
    match_.emplace(game_, record_.start);
  }

  void add_move(const Token& token) {
    const Notation notation = token.spelling.is_numbered() ? Notation::playok : Notation::named;
    if (record_.moves.empty()) {
      record_.notation = notation;
      set_up();
    }
    if (notation != record_.notation) {
      throw InputError("named and numbered points are mixed; a move's number needs a dot after it");
    }
    const Move move = resolve(game_, token.spelling);
    const bool completes_turn = record_.end.capture_pending() && !record_.moves.empty();
    if (completes_turn && to_turn(move).to != no_point) {
      throw InputError(
          fmt::format("{} closed a mill, so a capture must come first", record_.moves.back().written));
    }
    match_->play(move);
    if (completes_turn) {
      record_.moves.back().move = match_->moves().back();
      append(record_.moves.back().written, token.text);
    } else if (record_.moves.size() < max_record_plies) {
      record_.moves.push_back({record_.end, move, numbering_.label(plies()), token.text});
    } else {
      throw InputError(fmt::format("a game holds at most {} plies", max_record_plies));
    }
    record_.end = match_->position();
  }

  const Game& game_;
  const RecordOptions& options_;
  Record record_;
  std::optional<Position> given_;
  std::optional<Match> match_;
  Numbering numbering_;
  std::size_t bytes_ = 0;
};

/// What a game has shown so far, legal or not. It tells where the next one starts.
struct Shape {
  int moves = 0;
  bool titled = false;
  bool numbered = false;
  bool slid = false;
  bool ended = false;
  std::uint64_t first_line = 0;
  std::uint64_t last_line = 0;

  void see(const Token& token) {
    titled = titled || (token.kind == Kind::title && moves == 0);
    numbered = numbered || token.kind == Kind::number;
    ended = token.kind == Kind::result || token.kind == Kind::end;
    const bool stands_for_move = token.kind == Kind::move || (token.kind == Kind::error && numbered);
    if (!stands_for_move) return;
    if (moves++ == 0) first_line = token.place.line;
    last_line = token.place.line;
    slid = slid || !token.spelling.from.empty();
  }
};

}  // namespace

RecordError::RecordError(Place place, const std::string& cause)
    : InputError(fmt::format("line {}, column {}: {}", place.line, place.column, cause)), place_(place) {}

std::string Record::tag(std::string_view name) const {
  const auto found =
      std::ranges::find_if(tags, [&](const auto& tag) { return letters_of(tag.first) == letters_of(name); });
  return found == tags.end() ? "" : found->second;
}

class RecordReader::Impl {
 public:
  Impl(Game game, std::istream& input, RecordOptions options)
      : game_(game), options_(options), lexer_(std::move(game), input) {}

  std::optional<Record> next() {
    // The rest of a bad game is skipped only now, so that its error came at once.
    while (failed_ && !shape_.ended && !at_next_game(nullptr)) shape_.see(lexer_.take());
    failed_ = false;
    while (lexer_.peek().kind != Kind::end) {
      shape_ = {};
      RecordBuilder builder(game_, options_, lexer_.peek().place.line);
      const Place place = lexer_.peek().place;
      while (!shape_.ended && !at_next_game(&builder.record())) add(builder, lexer_.take());
      const bool first = !std::exchange(started_, true);
      if (builder.has_game()) return builder.finish();
      if (first && shape_.titled)
        throw RecordError(place, in_quotes(builder.record().title) + " is not a move");
    }
    return std::nullopt;
  }

 private:
  void add(RecordBuilder& builder, const Token& token) {
    const bool may_be_next_game =
        shape_.moves > 0 && !shape_.numbered && token.starts_line && token.spelling.is_placement();
    shape_.see(token);
    try {
      builder.add(token);
    } catch (const InputError& error) {
      failed_ = started_ = true;
      const char* hint = may_be_next_game ? " (if a new game starts here, end the last one with *)" : "";
      throw RecordError(token.place, error.what() + std::string(hint));
    }
  }

  /// `record` is null in a game that has gone wrong.
  bool at_next_game(const Record* record) {
    if (shape_.moves == 0) return false;
    const Token& token = lexer_.peek();
    const bool over = record != nullptr && token.starts_line && game_.ending(record->end);
    if (token.kind != Kind::title) return opens_game(0, record, over);
    return shape_.titled || over || (lexer_.peek(1).kind != Kind::title && opens_game(1, record, false));
  }

  bool opens_game(std::size_t ahead, const Record* record, bool over) {
    const Token& token = lexer_.peek(ahead);
    if (token.kind == Kind::tag || token.kind == Kind::position) return true;
    if (token.kind == Kind::number) return token.number == 1 && (shape_.moves > 1 || !token.continues);
    // In bare lists, only placements that cannot continue this game open another.
    if (shape_.numbered || !token.starts_line || !token.spelling.is_placement()) return false;
    const bool placing_done = record == nullptr ? shape_.slid || shape_.first_line == shape_.last_line
                                                : over || record->end.hand(record->end.turn()) == 0;
    return placing_done && lexer_.peek(ahead + 1).spelling.is_placement();
  }

  Game game_;
  RecordOptions options_;
  RecordLexer lexer_;
  Shape shape_;
  bool started_ = false;
  bool failed_ = false;
};

RecordReader::RecordReader(Game game, std::istream& input, RecordOptions options)
    : impl_(std::make_unique<Impl>(std::move(game), input, options)) {}

RecordReader::~RecordReader() = default;

std::optional<Record> RecordReader::next() { return impl_->next(); }

Record parse_record(const Game& game, std::string_view text, const RecordOptions& options) {
  std::istringstream input{std::string(text)};
  RecordReader reader(game, input, options);
  std::optional<Record> record = reader.next();
  if (!record) return RecordBuilder(game, options, 1).finish();
  if (const auto second = reader.next())
    throw RecordError({second->line, 1}, "a second game starts here, and only one is wanted");
  return std::move(*record);
}

}  // namespace morris
