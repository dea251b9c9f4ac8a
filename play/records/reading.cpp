#include "play/records/reading.hpp"

#include <fmt/format.h>

#include "morris/notation.hpp"
#include "play/notation/others/numbered_points.hpp"
#include "play/notation/others/openspiel.hpp"
#include "play/records/variant.hpp"

namespace morris {
namespace {

using Kind = Token::Kind;

void append(std::string& text, const std::string& more) {
  if (!text.empty() && !more.empty()) text += ' ';
  text += more;
}

}  // namespace

std::string letters_of(std::string_view text) {
  std::string letters(FoldedText(text).chars());
  std::erase_if(letters, [](char c) { return !is_lower(c) && !is_digit(c); });
  return letters;
}

bool is_unknown_first_tag(std::string_view name, std::string_view value) {
  return value == "?" && letters_of(name) == letters_of(first_tag);
}

bool gives_position(const Token& token) {
  if (token.kind != Kind::tag) return token.kind == Kind::position;
  const std::string name = letters_of(token.tag_name);
  return (name == "fen" || name == "position") && !letters_of(token.text).empty();
}

Reading::Reading(const Game& game, const RecordOptions& options, Notation notation, Color first)
    : chosen_first_(options.first.value_or(Color::black)),
      match_(game, options.start.value_or(game.start(first))),
      record_{.start = match_.position(), .end = match_.position(), .notation = notation},
      has_position_(options.start.has_value()),
      numbering_(match_.position()) {}

void Reading::add(const Token& token) {
  if (fault_) return;
  try {
    take(token);
    ++tokens_;
  } catch (const ReadError& error) {
    fault_ = {tokens_, error.what(), error.advice()};
  } catch (const InputError& error) {
    fault_ = {tokens_, error.what()};
  }
}

bool Reading::is_legal(const Spelling& move) const {
  try {
    static_cast<void>(match_.game().play(record_.end, resolve(match_.game(), move, record_.notation)));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void Reading::take(const Token& token) {
  switch (token.kind) {
    case Kind::tag: add_tag(token); break;
    case Kind::position:
      start_from(parse_position(match_.game(), token.text,
                                token.notation == Notation::uci ? Color::white : chosen_first_));
      break;
    case Kind::title:
      if (!record_.moves.empty())
        throw InputError(in_quotes(token.text) + " is not a move; a comment goes in { }");
      append(record_.title, token.text);
      break;
    case Kind::number: add_number(token); break;
    case Kind::move: add_move(token); break;
    case Kind::note:
      append(record_.moves.empty() ? record_.notes : record_.moves.back().notes, token.text);
      break;
    case Kind::result: record_.result = token.text; break;
    case Kind::stray: throw ReadError(token.text, any_notation());
    case Kind::bad_document:
    case Kind::error: throw InputError(token.text);
    case Kind::entry:
    case Kind::boundary:
    case Kind::end: break;
  }
}

void Reading::start_from(const Position& position) {
  record_.start = record_.end = position;
  match_ = Match(match_.game(), position);
  has_position_ = true;
  numbering_ = Numbering(position);
}

void Reading::add_number(const Token& token) {
  // Position text has no move number, so the record's first is its start's.
  if (has_position_ && plies() == 0 && record_.start.move_number() == 1 && token.number > 1)
    start_from(record_.start.with_move_number(std::min(token.number, max_counter)));
  numbering_.see(token, plies(), !has_position_);
}

void Reading::add_tag(const Token& token) {
  if (gives_position(token)) {
    const Position position = parse_position(match_.game(), token.text, Color::white);
    if (std::exchange(has_position_tag_, true) && !position.repeats(record_.start))
      throw InputError("the FEN and Position tags give different positions");
    start_from(position);
  }
  check_rules_tag(match_.game(), token.tag_name, token.text);
  record_.tags.emplace_back(token.tag_name, token.text);
}

Move Reading::resolve_move(const Token& token) const {
  const Spelling& spelling = token.spelling;
  const Notation notation = record_.notation;
  if (spelling.is_numbered() != is_numbered(notation) && !record_.moves.empty())
    throw InputError("named and numbered points are mixed; a move's number needs a dot after it");
  const bool is_action =
      token.notation == Notation::openspiel || (spelling.is_placement() && spelling.take.empty());
  const bool is_anothers = token.notation && is_numbered(*token.notation) && token.notation != notation;
  if (spelling.is_numbered() != is_numbered(notation) || is_anothers ||
      (notation == Notation::openspiel && !is_action))
    throw InputError(fmt::format("{} cannot be read as {}", in_quotes(token.text), describe(notation)));
  return notation == Notation::openspiel ? resolve_action(match_.game(), record_.end, spelling)
                                         : resolve(match_.game(), spelling, notation);
}

void Reading::add_move(const Token& token) {
  const Move move = resolve_move(token);
  const bool completes_turn = record_.end.capture_pending() && !record_.moves.empty();
  if (completes_turn && move.to != no_point) {
    throw InputError(
        fmt::format("{} closed a mill, so a capture must come first", record_.moves.back().written));
  }
  match_.play(move);
  if (completes_turn) {
    record_.moves.back().move = match_.moves().back();
    append(record_.moves.back().written, token.text);
  } else if (record_.moves.size() < max_record_plies) {
    record_.moves.push_back({record_.end, move, numbering_.label(plies()), token.text});
  } else {
    throw InputError(fmt::format("a game holds at most {} plies", max_record_plies));
  }
  record_.end = match_.position();
}

}  // namespace morris
