// The moves of a game, with their glyphs, comments and variations.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "morris/game.hpp"

namespace morris {

/// PGN with deeper variations is neither read nor written, which bounds the recursion over a tree.
inline constexpr int max_variation_depth = 100;

/// A mark on a move: "!", "?!", or one of PGN's numeric glyphs, such as "$4".
struct Glyph {
  std::string text;
};

/// A comment, without its braces.
struct Comment {
  std::string text;
};

/// Text in round brackets that is no legal variation. It is kept as it was written, brackets included.
struct Parenthesis {
  std::string text;
  /// Why the text cannot be played. Empty unless it begins with a move.
  std::string fault;
};

struct GameTree;

/// Something that follows a move. A GameTree is a variation: it begins with another move in place of that
/// one.
using Note = std::variant<Glyph, Comment, Parenthesis, GameTree>;

struct RecordedMove {
  Position before;
  /// A whole turn, unless the line starts or stops between a mill and its capture.
  Move move;
  /// "5." or "5...".
  std::string number;
  /// The move as its record spells it.
  std::string written;
  /// In the order in which they are written.
  std::vector<Note> notes;
};

/// A line of legal moves, from which variations may branch off. To add a variation, play its moves on a
/// `GameTree(played.before)`, and append that to `played.notes`.
struct GameTree {
  explicit GameTree(const Position& position) : start(position), end(position) {}

  Position start;
  /// The position after the last of `moves`.
  Position end;
  /// The notes before the first move.
  std::vector<Note> notes;
  std::vector<RecordedMove> moves;

  /// Appends a move, or completes the last turn if its capture is pending. By default the number follows from
  /// the previous one, and the move is written with named points. Throws InputError if the move is illegal.
  RecordedMove& play(const Game& game, Move move, std::string number = {}, std::string written = {});
  /// The number that `play` gives a new move by default.
  [[nodiscard]] std::string next_number() const;
};

/// Reads glyphs, comments and variations in PGN, such as "! {the centre} (1. f4)", and puts them after the
/// tree's last move, or before the first if it has none yet. Throws InputError for other text, and for a
/// bracket that is not closed.
void add_notes(const Game& game, GameTree& tree, std::string_view pgn);

/// Notes as PGN, in the form that `add_notes` reads.
std::string to_text(const Game& game, std::span<const Note> notes);

}  // namespace morris
