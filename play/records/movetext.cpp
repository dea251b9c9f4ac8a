#include "play/records/movetext.hpp"

#include <fmt/format.h>

#include <utility>

#include "play/notation/others/numbered_points.hpp"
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

/// Reads notes in one pass, however deeply their variations nest. Unlike the main line, they need none of the
/// lexer's care for titles, positions and the end of the game.
class NoteReader {
 public:
  NoteReader(const Game& game, std::string_view text, Notation notation)
      : game_(game), text_(text), rest_(text_.chars()), notation_(notation) {}

  /// Reads notes into their place after the first `plies` moves of `tree`. Gives the token that follows them:
  /// a `boundary` for a closing bracket.
  Token read_notes(GameTree& tree, std::size_t plies, int depth) {
    std::vector<Note>& notes = plies == 0 ? tree.notes : tree.moves.at(plies - 1).notes;
    while (true) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(" ,"), rest_.size()));
      if (rest_.empty()) return {};
      if (skip(rest_, ")")) return {.kind = Kind::boundary, .text = ")"};
      if (rest_[0] == '(') {
        notes.push_back(read_variation(tree, plies, depth + 1));
      } else if (skip(rest_, "{")) {
        notes.emplace_back(Comment{text_.take(rest_, rest_.find('}'))});
        if (!skip(rest_, "}")) throw InputError("this '{' is never closed");
      } else if (rest_[0] == ';') {
        if (std::string words = take_rest_of_line(); !words.empty())
          notes.emplace_back(Comment{std::move(words)});
      } else if (Token word = next_word(); word.kind != Kind::note) {
        return word;
      } else if (!word.text.empty()) {
        notes.emplace_back(Glyph{fold(word.text)});
      }
    }
  }

 private:
  std::string take_rest_of_line() {
    // Folding has made each line break a space.
    std::size_t length = 0;
    while (length < rest_.size() && text_.original(rest_.substr(length, 1)) != "\n") ++length;
    const std::string_view words = trim(rest_.substr(0, length), " ;");
    rest_.remove_prefix(length);
    return std::string(text_.original(words));
  }

  Token next_word() {
    std::optional<Token> word = take_word(game_, text_, rest_, ".\x01");
    if (!word) return {.kind = Kind::stray, .text = text_.take(rest_, rest_.find_first_of(" (){;"))};
    if (notation_ == Notation::zero_based && spell_as_slide(*word)) word->kind = Kind::move;
    return std::move(*word);
  }

  /// Reads a pair of round brackets, as a line in place of the last of `parent`'s first `plies` moves.
  Note read_variation(const GameTree& parent, std::size_t plies, int depth) {
    if (depth > max_variation_depth) throw InputError(too_deep());
    std::string_view from_bracket = std::exchange(rest_, rest_.substr(1));
    bool is_playable = plies > 0;
    GameTree line(is_playable ? parent.moves[plies - 1].before : parent.start);
    Numbering numbering(is_playable ? ply_of(parent.moves[plies - 1].number) : 0);
    std::string fault;
    for (Token token; (token = read_notes(line, line.moves.size(), depth)).kind != Kind::boundary;) {
      if (token.kind == Kind::end) throw InputError("this '(' is never closed");
      try {
        is_playable = is_playable && extend(line, numbering, token);
      } catch (const InputError& error) {
        is_playable = false;
        fault = error.what();
      }
    }
    const std::size_t length = from_bracket.size() - rest_.size();
    // Named moves with commas and no numbers, as in "(d2, a1)", may be alternatives rather than a line.
    const std::string_view written = from_bracket.substr(0, length);
    const bool may_be_list = !is_numbered(notation_) && written.find(',') != std::string_view::npos &&
                             written.find_first_of(".{;") == std::string_view::npos;
    if (is_playable && !line.moves.empty() && !may_be_list) return line;
    return Parenthesis{text_.take(from_bracket, length), std::move(fault)};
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

void add_notes(const Game& game, GameTree& tree, std::size_t plies, std::string_view pgn, Notation notation) {
  if (const Token other = NoteReader(game, pgn, notation).read_notes(tree, plies, 0); other.kind != Kind::end)
    throw InputError(in_quotes(other.text) + " is not a mark, a comment or a variation");
}

void add_notes(const Game& game, GameTree& tree, std::string_view pgn) {
  add_notes(game, tree, tree.moves.size(), pgn, Notation::named);
}

}  // namespace morris
