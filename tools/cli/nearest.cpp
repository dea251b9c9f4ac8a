#include "tools/cli/nearest.hpp"

#include <algorithm>

namespace morris {
namespace {

/// Letters added, dropped or changed, and neighbours swapped.
std::size_t slips_between(std::string_view one, std::string_view other) {
  std::vector slips(one.size() + 1, std::vector<std::size_t>(other.size() + 1));
  for (std::size_t i = 0; i <= one.size(); ++i) {
    for (std::size_t j = 0; j <= other.size(); ++j) {
      std::size_t& least = slips[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      least = std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1,
                        slips[i - 1][j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
        least = std::min(least, slips[i - 2][j - 2] + 1);
    }
  }
  return slips.back().back();
}

}  // namespace

std::optional<std::string> nearest(std::string_view typed, const std::vector<std::string>& words) {
  const auto distance = [&](const std::string& word) {
    return typed.size() > 1 && word.starts_with(typed) ? 0 : slips_between(typed, word);
  };
  const auto best = std::ranges::min_element(words, {}, distance);
  if (best == words.end() || 2 * distance(*best) > best->size()) return std::nullopt;
  return *best;
}

}  // namespace morris
