#include "play/records/pgn.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "play/notation/others/numbered_points.hpp"
#include "play/records/reading.hpp"
#include "play/records/result.hpp"
#include "play/records/variant.hpp"

namespace morris {
namespace {

std::string pgn_tag(std::string_view name, std::string_view value) {
  std::string escaped;
  for (const char c : printable(value)) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return fmt::format("[{} \"{}\"]\n", name, escaped);
}

std::string pgn_result(const Game& game, const Record& record) {
  if (std::string stated = stated_result(record); !stated.empty()) return stated;
  const std::optional<MatchResult> result = ruled_result(game, record);
  // A result would name the colours.
  return result && !record.first_assumed ? result_for(result->winner) : "*";
}

/// A reader takes a game with tags to start with White, and at move 1.
bool needs_position(const Game& game, const Record& record) {
  if (record.first_assumed) return false;
  return record.start != game.start(Color::white) || record.start.clock() > 0 ||
         record.start.move_number() > 1 || (!record.moves.empty() && record.moves[0].number != "1.");
}

void put_roster_first(Record& record) {
  for (auto place = std::ptrdiff_t{0}; const std::string_view name : roster_tags) {
    const std::string wanted = letters_of(name);
    auto found =
        std::ranges::find(record.tags, wanted, [](const auto& tag) { return letters_of(tag.first); });
    if (found == record.tags.end()) {
      const std::string known = name == "Event" ? record.title : name == "Result" ? record.result : "";
      found = record.tags.emplace(found, name, !known.empty() ? known : name == "Date" ? "????.??.??" : "?");
    }
    found->first = name;
    std::rotate(record.tags.begin() + place++, found, found + 1);
  }
}

void complete_tags(const Game& game, Record& record) {
  const auto lacks = [&](std::string_view name) {
    return std::ranges::none_of(record.tags, [&](const auto& tag) { return letters_of(tag.first) == name; });
  };
  for (auto& [name, value] : record.tags) {
    // Sanmill expects numbered points under this tag.
    if (letters_of(name) == "site" && letters_of(value).starts_with("playok")) name = "Source";
    if (letters_of(name) == "result" && letters_of(value).empty()) value = record.result;
  }
  put_roster_first(record);
  // Without this tag, a Variant would bring Sanmill's draws into a game that had none.
  const int limit = rules_of(game).move_limit;
  const bool states_limit = limit != 0 || (lacks("variant") && !rules_of(game).row_wins);
  if (lacks("variant")) record.tags.emplace_back("Variant", game.title());
  if (states_limit && lacks("movelimit"))
    record.tags.emplace_back(move_limit_tag, limit == 0 ? "none" : std::to_string(limit));
  const auto says_unknown = [](const auto& tag) { return is_unknown_first_tag(tag.first, tag.second); };
  if (!record.first_assumed) std::erase_if(record.tags, says_unknown);
  if (record.first_assumed && std::ranges::none_of(record.tags, says_unknown))
    record.tags.emplace_back(first_tag, "?");
  if (!needs_position(game, record) || !letters_of(record.tag("FEN") + record.tag("Position")).empty())
    return;
  if (lacks("setup")) record.tags.emplace_back("SetUp", "1");
  const bool as_fen = has_standard_points(game);
  record.tags.emplace_back(as_fen ? "FEN" : "Position",
                           as_fen ? to_fen(game, record.start) : to_text(game, record.start));
}

/// A program's record may have no numbers, and a person's may start them late.
bool has_whole_numbering(const Game& game, const Record& record) {
  Numbering numbering;
  for (int ply = 0; const RecordedMove& played : record.moves) {
    const std::optional<int> number = to_number(trim(played.number, "."));
    if (number < 1 || (number == 1 && ply > 1)) return false;
    try {
      numbering.see({.number = *number, .continues = played.number.ends_with("...")}, ply,
                    !needs_position(game, record));
    } catch (const InputError&) {
      return false;
    }
    if (numbering.label(ply++) != played.number) return false;
  }
  return true;
}

void number_afresh(Record& record) {
  const bool opens_pair = record.start.turn() == Color::white || record.first_assumed;
  for (int half_moves = 2 * (record.start.move_number() - 1) + (opens_pair ? 0 : 1);
       RecordedMove & played : record.moves) {
    played.number = fmt::format("{}{}", half_moves / 2 + 1, half_moves % 2 == 0 ? "." : "...");
    ++half_moves;
  }
}

/// Removes a numbered move from the front of `chars`, and gives it with named points.
std::optional<std::string> take_renamed(const Game& game, std::string_view& chars, Notation notation) {
  std::string_view rest = chars;
  std::optional<Spelling> move = take_removal(game, rest);
  if (!move) move = take_move(rest);
  if (!move || !move->is_numbered() || rest.starts_with('.') || rest.starts_with('/')) return std::nullopt;
  try {
    std::string named = to_text(game, resolve(game, *move, notation));
    chars = rest;
    return named;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// The moves of variations, that is. Comments stay as they are, and so do notes with words outside them.
std::string with_named_points(const Game& game, const std::string& notes, Notation notation) {
  const FoldedText folded(notes);
  std::string named;
  bool in_comment = false;
  bool at_word = true;
  for (std::string_view chars = folded.chars(); !chars.empty();) {
    if (const auto move = at_word && !in_comment ? take_renamed(game, chars, notation) : std::nullopt) {
      named += *move;
      continue;
    }
    if (!in_comment && chars.size() > 1 && is_lower(chars[0]) && is_lower(chars[1])) return notes;
    in_comment = in_comment ? chars[0] != '}' : chars[0] == '{';
    at_word = std::string_view(" (.}\x01").find(chars[0]) != std::string_view::npos;
    named += folded.original(chars.substr(0, 1));
    chars.remove_prefix(1);
  }
  return named;
}

}  // namespace

Record as_pgn_has_it(const Game& game, Record record) {
  const auto clean = [&](std::string& notes) {
    if (record.notation == Notation::playok || record.notation == Notation::zero_based)
      notes = with_named_points(game, notes, record.notation);
    // PGN has no tabs.
    std::ranges::replace(notes, '\t', ' ');
    notes = printable(notes);
  };
  clean(record.notes);
  for (RecordedMove& played : record.moves) {
    played.written = to_text(game, played.move);
    clean(played.notes);
  }
  if (!has_whole_numbering(game, record)) number_afresh(record);
  record.result = pgn_result(game, record);
  record.notation = Notation::named;
  complete_tags(game, record);
  for (auto& [name, value] : record.tags)
    std::ranges::replace_if(value, [](char c) { return c == '\t' || c == '\n'; }, ' ');
  return record;
}

std::string write_pgn(const Record& record) {
  std::string tags;
  for (const auto& [name, value] : record.tags) tags += pgn_tag(name, value);
  std::vector<std::string> words = {record.notes};
  for (bool after_notes = true; const RecordedMove& played : record.moves) {
    const bool numbered =
        std::exchange(after_notes, !played.notes.empty()) || !played.number.ends_with("...");
    const bool spaced =
        !played.notes.empty() && !played.notes.starts_with('!') && !played.notes.starts_with('?');
    words.push_back(fmt::format("{}{}{}{}", numbered ? played.number + ' ' : "", played.written,
                                spaced ? " " : "", played.notes));
  }
  words.push_back(record.result);
  std::erase(words, "");
  return tags + '\n' + wrap(words);
}

std::string to_pgn(const Game& game, const Record& record) { return write_pgn(as_pgn_has_it(game, record)); }

}  // namespace morris
