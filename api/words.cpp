#include "api/words.hpp"

#include "morris/diagram.hpp"
#include "morris/text.hpp"

namespace morris::api {
namespace {

using json::Json;

/// A value without its rank and the 50-move rule, which have phrases of their own.
Value bare(const Value& value) { return {value.outcome, value.plies, value.to_capture}; }

Json value_words(const Request& request, const Value& value, Color mover) {
  Json words = json::object("value", describe(bare(value)));
  if (value.rank) words["rank"] = with_players_named(request, describe(*value.rank, mover));
  if (const std::string_view rule = describe(value.fifty_moves); !rule.empty()) words["fifty_moves"] = rule;
  return words;
}

}  // namespace

std::string with_players_named(const Request& request, const std::string& phrase) {
  const std::optional<Color> first = request.color("first_player");
  if (!first) return phrase;
  return name_players(*first, phrase);
}

void add_words(Json& fields, const Request& request, const Answer& answer, Color mover) {
  fields["words"] = value_words(request, answer.value, mover);
  fields["words"]["verdict"] = with_players_named(request, describe(bare(answer.value), mover));
  for (std::size_t index = 0; const auto& [move, value, tried] : answer.moves) {
    Json& words = fields["moves"][index++]["words"] = value_words(request, value, mover);
    words["badge"] = badge_text(value);
    if (tried) words["replies"] = describe(*tried);
  }
}

void add_words(Json& fields, const Game& game, const Record& record, const Judgement& judgement) {
  for (std::size_t index = 0; index < record.moves.size(); ++index) {
    const JudgedMove& judged = judgement.moves.at(index);
    Json& words = fields["moves"][index]["words"];
    words["value"] = describe_value(record, record.moves[index], judged);
    if (const std::string mistake = describe_mistake(game, record, judged); !mistake.empty())
      words["mistake"] = mistake;
  }
}

}  // namespace morris::api
