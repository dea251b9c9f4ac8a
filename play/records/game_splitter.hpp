// Finds where each game of a text ends.
#pragma once

#include <set>

#include "play/records/game_text.hpp"

namespace morris {

/// A game that is not yet read in any one notation: its `text`, or else one token of a JSON document.
struct SplitGame {
  Token first_token;
  std::optional<GameText> text;
  std::size_t tokens = 1;
  bool positioned = false;
  bool titled = false;
};

class GameSplitter {
 public:
  GameSplitter(const Game& game, std::istream& input, const RecordOptions& options)
      : game_(game), options_(options), lexer_(game, input, options.notation) {}

  std::optional<SplitGame> next();
  bool has_text_at_hand() { return lexer_.has_text_at_hand(); }

 private:
  /// What a game has shown so far, legal or not. It tells where the next one starts.
  struct Shape {
    int moves = 0;
    bool titled = false;
    bool positioned = false;
    bool numbered = false;
    /// The game is in a notation in which any words after the moves end it.
    bool has_footer = false;
    bool slid = false;
    bool ended = false;
    std::uint64_t first_line = 0;
    std::uint64_t last_line = 0;
    std::set<std::string> tags;

    void see(const Token& token);
  };

  Token take(const GameText& text);
  bool at_next_game(const Reading* reading);
  bool at_next_tags();
  bool at_next_position();
  bool opens_game(std::size_t ahead, const Record* record, bool over);

  Game game_;
  RecordOptions options_;
  RecordLexer lexer_;
  Shape shape_;
  bool unfinished_ = false;
};

}  // namespace morris
