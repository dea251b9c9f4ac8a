#include "play/records/result.hpp"

#include <fmt/format.h>

#include "morris/notation.hpp"
#include "play/notation/folding.hpp"

namespace morris {
namespace {

std::string tagged_result(const Record& record) {
  std::string tag = fold(record.tag("Result"));
  std::erase(tag, ' ');
  if (tag == std::string{FoldedText::half, '-', FoldedText::half}) return "1/2-1/2";
  return tag == "1-0" || tag == "0-1" || tag == "1/2-1/2" ? tag : "";
}

}  // namespace

std::string stated_result(const Record& record) {
  return record.result.empty() || record.result == "*" ? tagged_result(record) : record.result;
}

std::optional<Color> winner_by(std::string_view result) {
  if (result == "1/2-1/2") return std::nullopt;
  return result == "1-0" ? Color::white : Color::black;
}

std::string result_for(std::optional<Color> winner) {
  if (!winner) return "1/2-1/2";
  return winner == Color::white ? "1-0" : "0-1";
}

std::string describe_contradiction(const Game& game, const Record& record) {
  const std::string stated = stated_result(record);
  const std::optional<MatchResult> ruled = result_of(game, record.end);
  if (!stated.empty() && ruled && ruled->winner != winner_by(stated))
    return fmt::format("The result {} contradicts the final position. {}.", stated, to_text(*ruled));
  const std::string tagged = tagged_result(record);
  if (tagged.empty() || tagged == stated) return "";
  return fmt::format("The Result tag, {}, contradicts the {} after the moves.", tagged, stated);
}

std::vector<Doubt> doubts_about(const Game& game, const Record& record) {
  std::vector<Doubt> doubts;
  const Color first = record.start.turn();
  if (record.first_assumed && (first == Color::black || !describe_contradiction(game, record).empty())) {
    doubts.push_back({fmt::format("{} was taken to move first", describe(first)),
                      {"first", std::string(to_text(~first))}});
  }
  if (record.also_legal_in) {
    doubts.push_back({fmt::format("The list was read as {}, but is also legal as {}",
                                  describe(record.notation), describe(*record.also_legal_in)),
                      {"notation", std::string(to_text(*record.also_legal_in))}});
  }
  return doubts;
}

}  // namespace morris
