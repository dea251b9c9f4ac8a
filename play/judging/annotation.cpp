#include "play/judging/annotation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "morris/analysis.hpp"
#include "play/notation/folding.hpp"
#include "play/records/notes.hpp"
#include "play/records/pgn.hpp"

namespace morris {
namespace {

/// Every verdict has one of these, and a person's comment hardly will.
constexpr std::array<std::string_view, 7> verdict_phrases = {
    "lost the game (ply ",     "let the win go (ply ",  "was the last mistake (ply ",
    "No move was a mistake: ", "No mistake was found.", "No move could be judged.",
    "The game has no moves."};

/// All that a verdict or a move's comment is made of, besides moves and numbers.
constexpr std::string_view our_words =
    "a after against agreed and are as at be best better black board but by came can cannot capture "
    "contradicts could draw drawn draws earlier ending ends final first for force found from full game go "
    "had "
    "has in instead is it its judged last left let level limit lose loses loss lost missed mistake more move "
    "moves no not of on out pieces play player players plies ply position ran reached repetition replies "
    "resigned result row rule same second settled side start tables tag that the third three threw away time "
    "to two under unfinished unknown unless want was where which white win wins with without won";

/// A comment that someone has added to is theirs.
bool has_only_our_words(std::string_view comment) {
  const std::vector<std::string_view> known = split(our_words);
  const FoldedText folded(comment);
  return std::ranges::all_of(split(folded.chars(), " {}().,;:="), [&](std::string_view word) {
    return std::ranges::any_of(word, is_digit) || std::ranges::count(known, word) != 0;
  });
}

bool may_be_verdict(std::string_view comment) {
  return comment.starts_with('{') && std::ranges::any_of(verdict_phrases, [&](auto phrase) {
           return comment.find(phrase) != std::string_view::npos;
         });
}

/// "{draw}", "{win in 31}", "{loss; threw away ...}".
bool is_value(std::string_view comment) {
  if (!has_only_our_words(comment)) return false;
  if (!skip(comment, "{win") && !skip(comment, "{draw") && !skip(comment, "{loss") &&
      !skip(comment, "{unknown"))
    return false;
  const bool counts = skip(comment, " in ") || (!comment.starts_with(", unless") &&
                                                !comment.starts_with(", but") && skip(comment, ", "));
  if (counts && !is_digit(comment.at(0))) return false;
  comment.remove_prefix(comment.find_first_not_of("0123456789"));
  skip(comment, " plies to capture");
  for (const FiftyMoves rule : {FiftyMoves::unknown, FiftyMoves::draws})
    skip(comment, fmt::format(", {}", describe(rule)));
  return comment == "}" ||
         std::ranges::any_of(std::array{"; threw away a ", "; settled for ", "; best play ends level",
                                        "; Black can force ", "; White can force ",
                                        "; the first player can force ", "; the second player can force "},
                             [&](const char* start) { return comment.starts_with(start); });
}

/// The record's own marks come right after the move, and before ours.
std::size_t marks_length(std::string_view notes) {
  return std::min(notes.find_first_not_of("!?"), notes.size());
}

/// Our comment stands before these, since after them it would seem to be theirs.
std::size_t variations_start(std::string_view notes) {
  const std::vector<std::string_view> parts = brackets_in(notes);
  const auto first =
      std::ranges::find_if(parts, [](std::string_view part) { return !part.starts_with('{'); });
  return first == parts.end() ? notes.size() : first->data() - notes.data();
}

void remove_judgement(std::string& notes) {
  // Backwards from where we put it, and then from the end, where editors and stored games may have it.
  std::vector<std::string_view> parts = brackets_in(notes);
  const char* const variations = notes.data() + variations_start(notes);
  std::ranges::sort(parts, std::greater{},
                    [&](std::string_view part) { return std::pair(part.data() < variations, part.data()); });
  const auto ours = std::ranges::find_if(parts, is_value);
  if (ours == parts.end()) return;
  const bool mistake = ours->find("; threw away a ") != std::string_view::npos;
  const bool inaccuracy = ours->find("; settled for ") != std::string_view::npos;
  erase_part(notes, *ours);
  const std::string_view rest = trim(std::string_view(notes).substr(marks_length(notes)));
  if (const std::string_view glyph = rest.substr(0, rest.find(' '));
      (mistake && glyph == "$4") || (inaccuracy && glyph == "$6"))
    erase_part(notes, glyph);
}

std::string judged_notes(const Game& game, const Record& record, const RecordedMove& played,
                         const JudgedMove& judged) {
  const std::string value = describe_value(record, played, judged);
  const std::string fault = describe_mistake(game, record, judged);
  const std::string_view notes = played.notes;
  const std::string_view glyph = judged.is_mistake() ? "$4" : judged.is_inaccuracy() ? "$6" : "";
  const std::string comment = fmt::format("{{{}{}}}", value, fault.empty() ? "" : "; " + fault);
  const std::string_view rest = trim(notes.substr(marks_length(notes)));
  const std::size_t variations = variations_start(rest);
  std::vector<std::string_view> parts = {notes.substr(0, marks_length(notes)), glyph,
                                         trim(rest.substr(0, variations)), comment, rest.substr(variations)};
  if (parts[2].substr(0, parts[2].find(' ')) == glyph) parts[1] = "";
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace

void remove_judgement(Record& record) {
  const std::vector<std::string_view> parts = brackets_in(record.notes);
  if (std::ranges::none_of(parts, may_be_verdict)) return;
  const auto headline =
      std::ranges::find_if(parts, [](auto part) { return may_be_verdict(part) && has_only_our_words(part); });
  if (headline != parts.end()) erase_part(record.notes, *headline);
  for (RecordedMove& played : record.moves) remove_judgement(played.notes);
}

std::string to_pgn(const Game& game, const Record& record, const Judgement& judgement) {
  Record written = as_pgn_has_it(game, record);
  remove_judgement(written);
  for (std::size_t i = 0; RecordedMove & played : written.moves)
    played.notes = judged_notes(game, written, played, judgement.moves.at(i++));
  // Doubts stay as if they were the record's own comments, since the PGN may no longer show their cause.
  std::string doubts;
  for (const Doubt& doubt : doubts_about(game, record)) {
    const bool is_in_tags = !doubt.choices.empty() && doubt.choices.front().option == "first";
    if (!is_in_tags && written.notes.find(doubt.text) == std::string::npos)
      doubts += fmt::format("{{{}.}} ", doubt.text);
  }
  written.notes = trim(fmt::format("{{{}}} {}{}", verdict(game, written, judgement), doubts, written.notes));
  return write_pgn(written);
}

}  // namespace morris
