// Finds where each game of a text ends.
#include "morris/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "play/records/game_text.hpp"

namespace morris {
namespace {

using Kind = Token::Kind;

/// OpenSpiel's greater numbers are slides.
bool is_placement(const Token& token) {
  return token.spelling.is_placement() && to_number(token.spelling.to).value_or(0) <= max_points;
}

/// What a game has shown so far, legal or not. It tells where the next one starts.
struct Shape {
  int moves = 0;
  bool titled = false;
  bool positioned = false;
  bool numbered = false;
  /// In a notation after whose moves any words end the game.
  bool has_footer = false;
  bool slid = false;
  bool ended = false;
  std::uint64_t first_line = 0;
  std::uint64_t last_line = 0;
  std::set<std::string> tags;

  void see(const Token& token) {
    titled = titled || (token.kind == Kind::title && moves == 0);
    positioned = positioned || gives_position(token);
    numbered = numbered || token.kind == Kind::number;
    has_footer = has_footer || token.notation == Notation::goldtoken || token.notation == Notation::uci;
    ended = token.kind == Kind::result || token.kind == Kind::boundary || token.kind == Kind::end;
    if (token.kind == Kind::tag && tags.size() < max_record_plies) tags.insert(letters_of(token.tag_name));
    const bool unreadable = token.kind == Kind::error || token.kind == Kind::stray;
    if (token.kind != Kind::move && !(unreadable && numbered)) return;
    if (moves++ == 0) first_line = token.place.line;
    last_line = token.place.line;
    slid = slid || !token.spelling.from.empty();
  }
};

}  // namespace

RecordError::RecordError(Place place, const std::string& cause, std::optional<Advice> advice)
    : ReadError(fmt::format("line {}, column {}: {}", place.line, place.column, cause), std::move(advice)),
      place_(place) {}

std::string Record::tag(std::string_view name) const {
  const auto found =
      std::ranges::find_if(tags, [&](const auto& tag) { return letters_of(tag.first) == letters_of(name); });
  return found == tags.end() ? "" : found->second;
}

class RecordReader::Impl {
 public:
  Impl(Game game, std::istream& input, RecordOptions options)
      : game_(game), options_(options), lexer_(std::move(game), input, options.notation) {}

  std::optional<Record> next() {
    // What follows an unreadable word is skipped only now, so that its error came at once.
    while (unfinished_ && !shape_.ended && !at_next_game(nullptr)) shape_.see(lexer_.take());
    unfinished_ = false;
    while (lexer_.peek().kind != Kind::end) {
      shape_ = {};
      const Place place = lexer_.peek().place;
      GameText text(game_, options_, place.line);
      while (!shape_.ended && !text.is_hopeless() && !at_next_game(text.leading())) text.add(take(text));
      unfinished_ = text.is_hopeless();
      const bool first = !std::exchange(started_, true);
      Record record = text.conclude();
      if (!record.moves.empty() || !record.tags.empty() || shape_.positioned) return record;
      if (first && shape_.titled)
        throw RecordError(place, in_quotes(record.title) + " is not a move", any_notation());
    }
    return std::nullopt;
  }

 private:
  /// The next token, with what only its surroundings tell.
  Token take(const GameText& text) {
    Token token = lexer_.take();
    token.may_open_game = shape_.moves > 0 && !shape_.numbered && token.starts_line && is_placement(token);
    if (token.kind == Kind::number && shape_.moves > 0 && lexer_.peek().kind == Kind::result) {
      token.closes = true;
      if (lexer_.peek().text == "*") token.notation = Notation::nmm_llm;
    }
    // Where points count from 0, two of the results are slides as well.
    if (const Reading* reading = text.leading(); token.kind == Kind::result && token.text.size() == 3 &&
                                                 reading &&
                                                 reading->record().notation == Notation::zero_based) {
      token.spelling = {.from = token.text.substr(0, 1), .to = token.text.substr(2)};
      if (reading->is_legal(token.spelling)) token.kind = Kind::move;
    }
    shape_.see(token);
    return token;
  }

  /// `reading` is null in a game that has gone wrong.
  bool at_next_game(const Reading* reading) {
    if (shape_.moves == 0) return shape_.positioned && at_next_position();
    const Token& token = lexer_.peek();
    const Record* record = reading != nullptr ? &reading->record() : nullptr;
    const bool over = record != nullptr && token.starts_line && game_.ending(record->end);
    if (token.kind != Kind::title) return opens_game(0, record, over);
    return shape_.titled || shape_.has_footer || over ||
           (lexer_.peek(1).kind != Kind::title && opens_game(1, record, false));
  }

  /// After a position that no move has followed.
  bool at_next_position() {
    const Token& token = lexer_.peek();
    if (token.kind == Kind::title) return shape_.titled && lexer_.peek(1).kind == Kind::position;
    if (token.kind != Kind::tag) return token.kind == Kind::position;
    return shape_.tags.contains(letters_of(token.tag_name)) ||
           (gives_position(token) && !shape_.tags.contains("fen") && !shape_.tags.contains("position"));
  }

  bool opens_game(std::size_t ahead, const Record* record, bool over) {
    const Token& token = lexer_.peek(ahead);
    if (token.kind == Kind::tag || token.kind == Kind::position) return true;
    if (token.kind == Kind::number) return token.number == 1 && (shape_.moves > 1 || !token.continues);
    // In bare lists, only placements that cannot continue this game open another.
    if (shape_.numbered || !token.starts_line || !is_placement(token)) return false;
    if (record != nullptr && record->notation == Notation::openspiel && record->end.capture_pending())
      return false;
    const bool placing_done = record == nullptr ? shape_.slid || shape_.first_line == shape_.last_line
                                                : over || record->end.hand(record->end.turn()) == 0;
    return placing_done && is_placement(lexer_.peek(ahead + 1));
  }

  Game game_;
  RecordOptions options_;
  RecordLexer lexer_;
  Shape shape_;
  bool started_ = false;
  bool unfinished_ = false;
};

RecordReader::RecordReader(Game game, std::istream& input, RecordOptions options)
    : impl_(std::make_unique<Impl>(std::move(game), input, options)) {}

RecordReader::~RecordReader() = default;

std::optional<Record> RecordReader::next() { return impl_->next(); }

Record parse_record(const Game& game, std::string_view text, const RecordOptions& options) {
  std::istringstream input{std::string(text)};
  RecordReader reader(game, input, options);
  std::optional<Record> record = reader.next();
  if (!record) return GameText(game, options, 1).conclude();
  if (const auto second = reader.next())
    throw RecordError({second->line, 1}, "a second game starts here, and only one is wanted");
  return std::move(*record);
}

}  // namespace morris
