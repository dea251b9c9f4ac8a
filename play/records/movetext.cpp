#include "play/records/movetext.hpp"

#include <fmt/format.h>

#include "play/notation/others/numbered_points.hpp"
#include "play/notation/others/openspiel.hpp"
#include "play/records/numbering.hpp"

namespace morris {
namespace {

using Kind = Token::Kind;

Move resolve_move(const Game& game, const GameTree& tree, const Token& token, Notation notation) {
  const Spelling& spelling = token.spelling;
  if (spelling.is_numbered() != is_numbered(notation) && !tree.moves.empty())
    throw InputError("named and numbered points are mixed; a move's number needs a dot after it");
  const bool is_action =
      token.notation == Notation::openspiel || (spelling.is_placement() && spelling.take.empty());
  const bool is_anothers = token.notation && is_numbered(*token.notation) && token.notation != notation;
  if (spelling.is_numbered() != is_numbered(notation) || is_anothers ||
      (notation == Notation::openspiel && !is_action))
    throw InputError(fmt::format("{} cannot be read as {}", in_quotes(token.text), describe(notation)));
  return notation == Notation::openspiel ? resolve_action(game, tree.end, spelling)
                                         : resolve(game, spelling, notation);
}

std::vector<Note>& notes_after(GameTree& tree, std::size_t plies) {
  return plies == 0 ? tree.notes : tree.moves.at(plies - 1).notes;
}

/// Reads notes in one pass, however deeply their variations nest. Unlike the main line, they need none of the
/// lexer's care for titles, positions and the end of the game.
class NoteReader {
 public:
  NoteReader(const Game& game, std::string_view text, Notation notation)
      : game_(game), text_(text), rest_(text_.chars()), notation_(notation) {}

  void read_into(GameTree& tree, std::size_t plies) {
    for (Token token = next(); token.kind != Kind::end; token = next()) {
      if (!token.is_note())
        throw InputError(in_quotes(token.text) + " is not a mark, a comment or a variation");
      add(tree, plies, token, 0);
    }
  }

 private:
  /// A `variation` token is only the opening bracket here, and a `boundary` the closing one.
  Token next() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" ,"), rest_.size()));
    if (rest_.empty()) return {};
    if (skip(rest_, "(")) return {.kind = Kind::variation};
    if (skip(rest_, ")")) return {.kind = Kind::boundary, .text = ")"};
    if (skip(rest_, "{")) {
      Token comment{.kind = Kind::comment, .text = advance(rest_.find('}'))};
      if (!skip(rest_, "}")) throw InputError("this '{' is never closed");
      return comment;
    }
    if (rest_[0] == ';') {
      // Folding has made each line break a space.
      std::size_t length = 0;
      while (length < rest_.size() && text_.original(rest_.substr(length, 1)) != "\n") ++length;
      return take_line_comment(text_, rest_, length);
    }
    if (std::optional<Token> word = take_word(game_, text_, rest_, ".\x01")) {
      if (notation_ == Notation::zero_based && spell_as_slide(*word)) word->kind = Kind::move;
      return std::move(*word);
    }
    return {.kind = Kind::stray, .text = advance(rest_.find_first_of(" (){;"))};
  }

  std::string advance(std::size_t length) {
    const std::string_view part = rest_.substr(0, length);
    rest_.remove_prefix(part.size());
    return std::string(text_.original(part));
  }

  void add(GameTree& tree, std::size_t plies, const Token& note, int depth) {
    if (note.kind != Kind::variation) return add_note(game_, tree, plies, note, notation_);
    notes_after(tree, plies).push_back(read_variation(tree, plies, depth + 1));
  }

  /// Reads up to the bracket that closes the one just taken, as a line in place of the last of `parent`'s
  /// first `plies` moves.
  Note read_variation(const GameTree& parent, std::size_t plies, int depth) {
    if (depth > max_variation_depth) throw InputError(too_deep());
    const std::string_view from_bracket(rest_.data() - 1, rest_.size() + 1);
    bool is_playable = plies > 0;
    GameTree line(is_playable ? parent.moves[plies - 1].before : parent.start);
    Numbering numbering(is_playable ? ply_of(parent.moves[plies - 1].number) : 0);
    std::string fault;
    for (Token token = next(); token.kind != Kind::boundary; token = next()) {
      if (token.kind == Kind::end) throw InputError("this '(' is never closed");
      if (token.is_note()) {
        add(line, line.moves.size(), token, depth);
      } else if (is_playable) {
        try {
          is_playable = extend(line, numbering, token);
        } catch (const InputError& error) {
          is_playable = false;
          fault = error.what();
        }
      }
    }
    if (is_playable && !line.moves.empty()) return line;
    return Parenthesis{
        std::string(text_.original(from_bracket.substr(0, from_bracket.size() - rest_.size()))),
        std::move(fault)};
  }

  /// False if the token shows that the brackets hold a remark. Throws InputError if it shows that they hold a
  /// faulty variation.
  bool extend(GameTree& line, Numbering& numbering, const Token& token) const {
    const int plies = static_cast<int>(line.moves.size());
    if (token.kind == Kind::number) {
      numbering.see(token, plies, false);
    } else if (token.kind == Kind::move) {
      const Notation notation = token.spelling.is_numbered() ? notation_ : Notation::named;
      add_move(game_, line, token, notation, numbering.label(plies));
    } else if (token.kind == Kind::stray && plies > 0) {
      throw InputError(not_a_move(token.text));
    }
    return token.kind == Kind::number || token.kind == Kind::move;
  }

  const Game& game_;
  FoldedText text_;
  std::string_view rest_;
  Notation notation_;
};

}  // namespace

void add_move(const Game& game, GameTree& tree, const Token& move, Notation notation, std::string number) {
  const Move resolved = resolve_move(game, tree, move, notation);
  const bool completes_turn = tree.end.capture_pending() && !tree.moves.empty();
  if (completes_turn && resolved.to != no_point)
    throw InputError(
        fmt::format("{} closed a mill, so a capture must come first", tree.moves.back().written));
  if (!completes_turn && tree.moves.size() == max_record_plies)
    throw InputError(fmt::format("a game holds at most {} plies", max_record_plies));
  tree.play(game, resolved, std::move(number), move.text);
}

void add_note(const Game& game, GameTree& tree, std::size_t plies, const Token& note, Notation notation) {
  if (note.kind == Kind::glyph) notes_after(tree, plies).emplace_back(Glyph{note.text});
  if (note.kind == Kind::comment) notes_after(tree, plies).emplace_back(Comment{note.text});
  if (note.kind == Kind::variation) NoteReader(game, note.text, notation).read_into(tree, plies);
}

void add_notes(const Game& game, GameTree& tree, std::string_view pgn) {
  NoteReader(game, pgn, Notation::named).read_into(tree, tree.moves.size());
}

}  // namespace morris
