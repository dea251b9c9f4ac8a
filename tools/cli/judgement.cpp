#include "tools/cli/judgement.hpp"

#include <fmt/core.h>

#include <set>

#include "morris/notation.hpp"
#include "tools/cli/answer.hpp"

namespace morris {
namespace {

Value value_of_move(const Database& database, const RecordedMove& played) {
  const Position next = database.game().play(played.before, played.move);
  const Value value = database.probe(next);
  if (next.capture_pending() || value.outcome == Outcome::draw) return value;
  return {value.outcome == Outcome::win ? Outcome::loss : Outcome::win,
          value.plies ? std::optional(*value.plies + 1) : std::nullopt};
}

/// A move that is as good as any is its own best, which spares asking about the others.
Move best_move(const Database& database, const RecordedMove& played, const JudgedMove& judged) {
  const bool whole = !database.game().play(played.before, played.move).capture_pending();
  return whole && judged.value == judged.offered ? played.move
                                                 : database.query(played.before).moves.at(0).move;
}

}  // namespace

Judgement judge(const Database& database, const Record& record) {
  Judgement judgement;
  for (const RecordedMove& played : record.moves) {
    JudgedMove& judged = judgement.moves.emplace_back();
    try {
      judged.value = value_of_move(database, played);
      judged.offered = database.probe(played.before);
      judged.best = best_move(database, played, judged);
    } catch (const MissingTable& error) {
      if (!judgement.missing) {
        judgement.missing = error;
        judgement.missing_for = played.before.subspace();
      }
    }
    if (judged.is_mistake()) judgement.decisive = judgement.moves.size() - 1;
  }
  return judgement;
}

std::string judgement_json(const Game& game, const Record& record, const Judgement& judgement,
                           std::string_view more_members) {
  std::string json = R"({"tags": {)";
  std::set<std::string_view> names;
  for (const auto& [name, value] : record.tags) {
    if (!names.insert(name).second) continue;
    json += fmt::format("{}{}: {}", names.size() > 1 ? ", " : "", json_string(name), json_string(value));
  }
  json += fmt::format(R"(}}, "start": "{}", "decisive": {}, "moves": [)", to_text(game, record.start),
                      judgement.decisive ? std::to_string(*judgement.decisive + 1) : "null");
  for (std::size_t i = 0; i < record.moves.size(); ++i) {
    const RecordedMove& played = record.moves[i];
    const JudgedMove& judged = judgement.moves.at(i);
    json += fmt::format(R"({}{{"ply": {}, "side": "{}", "move": "{}", )", i > 0 ? ", " : "", i + 1,
                        to_text(played.before.turn()), to_text(game, played.move));
    if (judged.value) {
      append_value_json(json, *judged.value);
    } else {
      json += R"("value": "unknown", "plies": null)";
    }
    json += fmt::format(R"(, "best": {}, "mistake": {}}})",
                        judged.best ? json_string(to_text(game, *judged.best)) : "null", judged.is_mistake());
  }
  json.append("]").append(more_members) += '}';
  return json;
}

}  // namespace morris
