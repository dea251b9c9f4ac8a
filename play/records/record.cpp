// Reads the games of a text, in the one notation that they show.
#include "morris/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "play/records/game_splitter.hpp"
#include "play/records/json_entries.hpp"

namespace morris {
namespace {

/// So many tokens are read ahead for the evidence in them: a few hundred games.
constexpr std::size_t most_tokens_ahead = 50'000;

NotationEvidence evidence_of(const Game& game, const SplitGame& split, const RecordOptions& options) {
  if (split.text) return split.text->evidence();
  if (split.first_token.kind != Token::Kind::entry) return {};
  return evidence_in(game, entry_in_json(split.first_token.text), options);
}

Record conclude(const Game& game, SplitGame& split, const RecordOptions& options) {
  if (split.text) return split.text->conclude(options.evidence);
  const Token& token = split.first_token;
  if (token.kind != Token::Kind::entry) throw RecordError(token.place, token.text);
  try {
    return read_entry(game, entry_in_json(token.text), options);
  } catch (const AmbiguousNotation& error) {
    throw AmbiguousNotation(token.place, std::string(error.cause()), error.readings());
  } catch (const RecordError& error) {
    throw RecordError(token.place, std::string(error.cause()), error.advice());
  } catch (const ReadError& error) {
    throw RecordError(token.place, error.what(), error.advice());
  } catch (const InputError& error) {
    throw RecordError(token.place, error.what());
  }
}

}  // namespace

RecordError::RecordError(Place place, const std::string& cause, std::optional<Advice> advice)
    : ReadError(fmt::format("line {}, column {}: {}", place.line, place.column, cause), std::move(advice)),
      place_(place) {}

std::string_view RecordError::cause() const {
  const std::string_view message = what();
  return message.substr(message.find(": ") + 2);
}

AmbiguousNotation::AmbiguousNotation(Place place, const std::string& cause, std::array<Notation, 2> readings)
    : RecordError(place, cause,
                  Advice{"notation", fmt::format("{} or {}", to_text(readings[0]), to_text(readings[1]))}),
      readings_(readings) {}

NotationEvidence::NotationEvidence(const std::vector<Notation>& legal_in, bool has_move_numbers)
    : allowed_(0), has_move_numbers_(has_move_numbers), seen_(true) {
  for (const Notation notation : legal_in) allowed_ |= bit(static_cast<int>(notation));
}

void NotationEvidence::add(const NotationEvidence& other) {
  allowed_ &= other.allowed_;
  has_move_numbers_ = has_move_numbers_ || other.has_move_numbers_;
  seen_ = seen_ || other.seen_;
}

// A list that is legal in both of the notations that count from 0 is the same game in each.
bool NotationEvidence::is_settled() const {
  return means_playok() || !allows(Notation::playok) ||
         (!allows(Notation::zero_based) && !allows(Notation::openspiel));
}

std::string Record::tag(std::string_view name) const {
  const std::string wanted = letters_of(name);
  const auto found =
      std::ranges::find_if(tags, [&](const auto& tag) { return letters_of(tag.first) == wanted; });
  return found == tags.end() ? "" : found->second;
}

class RecordReader::Impl {
 public:
  Impl(Game game, std::istream& input, const RecordOptions& options)
      : game_(std::move(game)), options_(options), splitter_(game_, input, options) {}

  std::optional<Record> next() {
    while (!ahead_.empty() || read_ahead()) {
      SplitGame split = std::move(ahead_.front());
      ahead_.pop_front();
      const bool first = !std::exchange(started_, true);
      Record record = conclude(game_, split, options_);
      record.line = split.first_token.place.line;
      const bool is_forfeit = split.titled && !record.result.empty() && record.result != "*";
      if (!split.text || !record.moves.empty() || !record.tags.empty() || split.positioned || is_forfeit)
        return record;
      if (!first || !split.titled) continue;
      // Words above a JSON document are its title.
      if (read_ahead() && !ahead_.front().text) continue;
      throw RecordError(split.first_token.place, in_quotes(record.title) + " is not a move", any_notation());
    }
    return std::nullopt;
  }

 private:
  /// Reads one game ahead. If that is a list of numbers and the notation is open, it reads as many as may be
  /// held.
  bool read_ahead() {
    const bool is_settled = options_.evidence.is_settled();
    std::size_t tokens = 0;
    for (bool has_list = false; std::optional<SplitGame> split = splitter_.next();) {
      if (!is_settled) {
        const NotationEvidence shown = evidence_of(game_, *split, options_);
        has_list = has_list || !shown.is_empty();
        options_.evidence.add(shown);
      }
      tokens += split->tokens;
      ahead_.push_back(std::move(*split));
      if (!has_list || tokens > most_tokens_ahead) break;
      // The writer of a pipe may be waiting for an answer.
      if (options_.evidence.is_settled() && !splitter_.has_text_at_hand()) break;
    }
    return !ahead_.empty();
  }

  Game game_;
  RecordOptions options_;
  GameSplitter splitter_;
  std::deque<SplitGame> ahead_;
  bool started_ = false;
};

RecordReader::RecordReader(Game game, std::istream& input, RecordOptions options)
    : impl_(std::make_unique<Impl>(std::move(game), input, options)) {}

RecordReader::~RecordReader() = default;

std::optional<Record> RecordReader::next() { return impl_->next(); }

Record parse_record(const Game& game, std::string_view text, const RecordOptions& options) {
  std::istringstream input{std::string(text)};
  RecordReader reader(game, input, options);
  std::optional<Record> record = reader.next();
  if (!record) return GameText(game, options).conclude({});
  if (const auto second = reader.next())
    throw RecordError({second->line, 1}, "a second game starts here, and only one is wanted");
  return std::move(*record);
}

Record parse_moves(const Game& game, const Position& start, std::string_view text, RecordOptions options) {
  options.start = start;
  Record record = parse_record(game, text, options);
  if (!record.start.repeats(start))
    throw InputError("the moves give another start than the position beside them");
  return record;
}

NotationEvidence evidence_in_record(const Game& game, std::string_view text, const RecordOptions& options) {
  std::istringstream input{std::string(text)};
  const std::optional<SplitGame> split = GameSplitter(game, input, options).next();
  return split ? evidence_of(game, *split, options) : NotationEvidence();
}

}  // namespace morris
