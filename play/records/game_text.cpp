#include "play/records/game_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "morris/rules.hpp"
#include "play/notation/others/numbered_points.hpp"
#include "solver/game/definition.hpp"

namespace morris {
namespace {

using Kind = Token::Kind;

/// After so many good moves, a word that is none is a slip and not another notation.
constexpr std::size_t moves_that_show_notation = 4;

bool is_beyond_playok(const Spelling& spelling) {
  return std::ranges::any_of(std::array{&spelling.from, &spelling.to, &spelling.take}, [](const auto* point) {
    const int number = to_number(*point).value_or(1);
    return number < 1 || number > max_points;
  });
}

bool have_same_moves(const Record& one, const Record& other) {
  return std::ranges::equal(one.moves, other.moves, {}, &RecordedMove::move, &RecordedMove::move);
}

const std::vector<Game>& built_in_games() {
  static const std::vector<Game> games = [] {
    std::vector<Game> all;
    for (const std::string& name : Game::built_in_names()) all.push_back(Game::built_in(name));
    // Of the games that a record fits, the one with the fewest pieces to spare is the likeliest.
    std::ranges::sort(all, {},
                      [](const Game& game) { return std::pair(rules_of(game).pieces, game.name()); });
    return all;
  }();
  return games;
}

}  // namespace

void GameText::Clues::see(const Token& token) {
  if (token.kind == Kind::tag) {
    has_tags = true;
    from_playok =
        from_playok || (letters_of(token.tag_name) == "site" && letters_of(token.text).starts_with("playok"));
  }
  if (token.kind == Kind::number && !has_moves) opens_with_second_move = token.continues;
  if (token.kind == Kind::move) {
    if (!std::exchange(has_moves, true)) numbered_points = token.spelling.is_numbered();
    foreign_point = foreign_point || is_beyond_playok(token.spelling);
    foreign_sign = foreign_sign || token.notation;
  }
  has_numbers = has_numbers || token.kind == Kind::number;
  has_result = has_result || (token.kind == Kind::result && token.text != "*");
  if (!named_notation && token.notation && token.notation != Notation::named && !is_numbered(*token.notation))
    named_notation = token.notation;
}

GameText::GameText(Game game, const RecordOptions& options, std::uint64_t line)
    : game_(std::move(game)), options_(options), line_(line) {
  read_afresh();
}

void GameText::add(Token token) {
  bytes_ += token.text.size() + token.tag_name.size() + 1;
  if (bytes_ > max_record_bytes) {
    token.kind = Kind::error;
    token.text = fmt::format("a game holds at most {} bytes", max_record_bytes);
  }
  hopeless_ = token.kind == Kind::error || token.kind == Kind::stray;
  const bool is_first_move = token.kind == Kind::move && !clues_.has_moves;
  clues_.see(token);
  tokens_.push_back(std::move(token));
  if (is_first_move) return read_afresh();
  for (Reading& reading : readings_) reading.add(tokens_.back());
}

const Reading* GameText::leading() const {
  const auto found = std::ranges::find_if(readings_, [](const Reading& reading) { return !reading.fault(); });
  return found == readings_.end() ? nullptr : &*found;
}

std::vector<Notation> GameText::candidates() const {
  // These show themselves, and a record without their position is in none of them.
  const bool is_of_positions = options_.notation == Notation::uci || options_.notation == Notation::malom ||
                               options_.notation == Notation::nnmm;
  if (options_.notation && !is_of_positions) return {*options_.notation};
  if (!clues_.numbered_points) return {clues_.named_notation.value_or(Notation::named)};
  if (clues_.from_playok) return {Notation::playok};
  return {Notation::playok, Notation::zero_based, Notation::openspiel};
}

bool GameText::notation_starts_white() const {
  return clues_.has_tags || candidates().front() != Notation::named;
}

Color GameText::first() const {
  const bool white = (notation_starts_white() || clues_.has_result) && !clues_.opens_with_second_move;
  return options_.first.value_or(white ? Color::white : Color::black);
}

Reading GameText::read(const Game& game, const RecordOptions& options, Notation notation) const {
  Reading reading(game, options, notation, first());
  for (const Token& token : tokens_) reading.add(token);
  return reading;
}

void GameText::read_afresh() {
  readings_.clear();
  for (const Notation notation : candidates()) readings_.push_back(read(game_, options_, notation));
}

/// A slip in one of PlayOK's games may leave it legal when counted from 0, so that takes some sign of its
/// own.
bool GameText::is_convincing(const Reading& reading) const {
  const Record& record = reading.record();
  const auto takes = [](const RecordedMove& played) { return played.move.take != no_point; };
  const bool shaped_like_playok = clues_.has_tags || clues_.has_numbers;
  return &reading == &readings_.front() || clues_.foreign_sign ||
         (clues_.foreign_point && !shaped_like_playok) ||
         (record.notation == Notation::openspiel && std::ranges::any_of(record.moves, takes));
}

std::optional<Game> GameText::other_game() const {
  if (!game_.definition().built_in || options_.start) return std::nullopt;
  for (const Game& game : built_in_games()) {
    if (game.name() != game_.name() && !read(game, options_, notation()).fault()) return game;
  }
  return std::nullopt;
}

void GameText::refuse(const Reading* unconvincing) const {
  const Reading* furthest = &readings_.front();
  for (const Reading& reading : readings_) {
    if (reading.fault() && is_convincing(reading) && reading.fault()->index > furthest->fault()->index)
      furthest = &reading;
  }
  auto [index, cause, advice] = furthest->fault().value();
  if (furthest != &readings_.front())
    cause += fmt::format(", read as {}", describe(furthest->record().notation));
  const bool names_game = advice && advice->option == "game";
  if (!names_game) {
    const bool is_strange =
        advice || (clues_.numbered_points && !clues_.from_playok && tokens_[index].kind == Kind::move);
    const bool is_early = furthest->record().moves.size() < moves_that_show_notation;
    advice = is_strange && is_early ? std::optional(any_notation()) : std::nullopt;
  }
  if (tokens_[index].may_open_game) cause += " (if a new game starts here, end the last one with *)";

  if (unconvincing != nullptr) {
    const Notation other = unconvincing->record().notation;
    cause += fmt::format("; the list is legal as {}", describe(other));
    advice = {"notation", std::string(to_text(other))};
  } else if (const std::optional<Game> game = names_game ? std::nullopt : other_game()) {
    cause += fmt::format("; it would be legal in {}", game->title());
    advice = {"game", game->name()};
  }
  throw RecordError(tokens_[index].place, cause, advice);
}

Record GameText::conclude() {
  // The last tokens may have changed the notation or the first mover.
  if (const Reading& front = readings_.front();
      notation() != candidates().front() || (!front.has_position() && front.record().start.turn() != first()))
    read_afresh();
  const Reading* const reading = leading();
  if (reading == nullptr || !is_convincing(*reading)) refuse(reading);

  Record record = reading->record();
  record.line = line_;
  record.first_assumed = clues_.has_moves && !options_.first && !reading->has_position() &&
                         !notation_starts_white() && !clues_.opens_with_second_move;
  for (const Reading& other : readings_) {
    if (!record.also_legal_in && !other.fault() && !have_same_moves(record, other.record()))
      record.also_legal_in = other.record().notation;
  }
  return record;
}

}  // namespace morris
