#include "play/records/game_splitter.hpp"

#include <algorithm>

#include "play/records/pgn.hpp"

namespace morris {
namespace {

using Kind = Token::Kind;

constexpr std::size_t most_tags_ahead = 100;

/// A number above the points is one of OpenSpiel's slides, and so no placement.
bool is_placement(const Token& token) {
  return token.spelling.is_placement() && to_number(token.spelling.to).value_or(0) <= max_points;
}

bool is_of_document(const Token& token) {
  return token.kind == Kind::entry || token.kind == Kind::bad_document;
}

}  // namespace

void GameSplitter::Shape::see(const Token& token) {
  titled = titled || (token.kind == Kind::title && moves == 0);
  positioned = positioned || gives_position(token);
  numbered = numbered || token.kind == Kind::number;
  has_footer = has_footer || token.notation == Notation::goldtoken || token.notation == Notation::uci;
  ended = token.kind == Kind::result || token.kind == Kind::boundary || token.kind == Kind::end;
  if (token.kind == Kind::tag && tags.size() < max_record_plies) tags.insert(letters_of(token.tag_name));
  if (token.kind != Kind::move && !(token.is_unreadable() && numbered)) return;
  if (moves++ == 0) first_line = token.place.line;
  last_line = token.place.line;
  slid = slid || !token.spelling.from.empty();
}

std::optional<SplitGame> GameSplitter::next() {
  // What follows an unreadable word is skipped only now, so that its error came at once.
  while (unfinished_ && !shape_.ended && !at_next_game(nullptr)) shape_.see(lexer_.take());
  unfinished_ = false;
  if (lexer_.peek().kind == Kind::end) return std::nullopt;
  shape_ = {};
  if (is_of_document(lexer_.peek())) return SplitGame{lexer_.take()};
  const Token first = lexer_.peek();
  GameText text(game_, options_);
  std::size_t tokens = 0;
  for (; !shape_.ended && !text.is_unreadable() && !at_next_game(text.leading()); ++tokens)
    text.add(take(text));
  unfinished_ = text.is_unreadable();
  return SplitGame{first, std::move(text), tokens, shape_.positioned, shape_.titled};
}

/// Takes the next token, and adds to it what only its surroundings tell.
Token GameSplitter::take(const GameText& text) {
  Token token = lexer_.take();
  token.may_open_game = shape_.moves > 0 && !shape_.numbered && token.starts_line && is_placement(token);
  if (token.kind == Kind::number && shape_.moves > 0 && lexer_.peek().kind == Kind::result) {
    token.closes = true;
    if (lexer_.peek().text == "*") token.notation = Notation::nmm_llm;
  }
  if (const Reading* reading = text.leading(); reading != nullptr &&
                                               reading->record().notation == Notation::zero_based &&
                                               spell_as_slide(token) && reading->is_legal(token.spelling))
    token.kind = Kind::move;
  shape_.see(token);
  return token;
}

/// Whether the next token begins another game. `reading` is null in a game that has gone wrong.
bool GameSplitter::at_next_game(const Reading* reading) {
  const Token& token = lexer_.peek();
  if (is_of_document(token)) return true;
  if (shape_.moves == 0) return at_next_tags() || (shape_.positioned && at_next_position());
  const Record* record = reading != nullptr ? &reading->record() : nullptr;
  const bool over = record != nullptr && token.starts_line && game_.ending(record->end);
  if (token.kind != Kind::title) return opens_game(0, record, over);
  return shape_.titled || shape_.has_footer || over ||
         (lexer_.peek(1).kind != Kind::title && opens_game(1, record, false));
}

/// Whether another game begins after tags that no move has followed, as those of a forfeit. A tag that the
/// game has already is the next game's, and so are those above it, up to a blank line.
bool GameSplitter::at_next_tags() {
  const Token& token = lexer_.peek();
  if (shape_.tags.empty()) return false;
  const bool is_titled = token.kind == Kind::title && lexer_.peek(1).kind == Kind::tag;
  if (token.kind != Kind::tag && !is_titled) return false;
  if (!is_titled && !token.after_blank_line) {
    const std::string name = letters_of(token.tag_name);
    return shape_.tags.contains(name) && std::ranges::count(roster_tags, name, letters_of) != 0 &&
           shape_.tags.size() > 1;
  }
  const std::size_t first = is_titled ? 1 : 0;
  for (std::size_t ahead = first; ahead < most_tags_ahead; ++ahead) {
    const Token& tag = lexer_.peek(ahead);
    if (tag.kind != Kind::tag || (ahead > first && tag.after_blank_line)) break;
    const std::string name = letters_of(tag.tag_name);
    if (shape_.tags.contains(name) || (name == "event" && shape_.tags.contains("result"))) return true;
  }
  return false;
}

/// Whether another game begins after a position that no move has followed.
bool GameSplitter::at_next_position() {
  const Token& token = lexer_.peek();
  if (token.kind == Kind::title) return shape_.titled && lexer_.peek(1).kind == Kind::position;
  if (token.kind != Kind::tag) return token.kind == Kind::position;
  return shape_.tags.contains(letters_of(token.tag_name)) ||
         (gives_position(token) && !shape_.tags.contains("fen") && !shape_.tags.contains("position"));
}

bool GameSplitter::opens_game(std::size_t ahead, const Record* record, bool over) {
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

}  // namespace morris
