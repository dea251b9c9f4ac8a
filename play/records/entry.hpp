// An entry of a list, however it was written: a position, moves, or both, and what is stated beside them.
#pragma once

#include "morris/position_list.hpp"

namespace morris {

/// An entry's texts, in the order of `list_fields`. Any may be empty.
struct EntryFields {
  std::string position;
  std::string fen;
  std::string moves;
  std::string clock;
  std::string variant;
  std::string notation;

  /// `text(i)` gives the field that is called `list_fields[i]`.
  template <class Text>
  static EntryFields from(Text&& text) {
    return {text(0), text(1), text(2), text(3), text(4), text(5)};
  }
};

/// Reads an entry. Moves beside a position are played from it, unless they lead to it from the start. A
/// `position` by itself may be moves too. Throws InputError.
Record read_entry(const Game& game, const EntryFields& entry, const RecordOptions& chosen);
NotationEvidence evidence_in(const Game& game, const EntryFields& entry, const RecordOptions& chosen);

/// What a text that holds one game shows of its notation.
NotationEvidence evidence_in_record(const Game& game, std::string_view text, const RecordOptions& options);

/// Whether a move comes first in the text, after any notes and move numbers.
bool starts_with_move(const Game& game, const std::string& text);

}  // namespace morris
