// Finds where a comment or a variation of PGN ends.
#pragma once

#include <optional>
#include <string_view>

#include "morris/game_tree.hpp"

namespace morris {

class Brackets {
 public:
  /// Takes the text whole or a line at a time, from its opening bracket on. If the closing bracket is in
  /// this line, gives the length up to and including it.
  std::optional<std::size_t> close_within(std::string_view line) {
    for (std::size_t i = 0; i < line.size() && !is_too_deep(); ++i) {
      if (!in_comment_ && line[i] == ';') i = line.find('\n', i);
      if (i == std::string_view::npos) break;
      const char c = line[i];
      if (!in_comment_) depth_ += static_cast<int>(c == '(') - static_cast<int>(c == ')');
      in_comment_ = in_comment_ ? c != '}' : c == '{';
      if (depth_ == 0 && !in_comment_) return i + 1;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool in_comment() const { return in_comment_; }
  [[nodiscard]] bool is_too_deep() const { return depth_ > max_variation_depth; }

 private:
  int depth_ = 0;
  bool in_comment_ = false;
};

}  // namespace morris
