#include "api/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "morris/notation.hpp"
#include "morris/text.hpp"

namespace morris::api {
namespace {

Json variation_json(const Game& game, const GameTree& line) {
  Json steps = Json::array();
  for (const RecordedMove& played : line.moves) {
    std::vector<Note> notes;
    Json others = Json::array();
    Json faults = Json::array();
    for (const Note& note : played.notes) {
      if (const auto* other = std::get_if<GameTree>(&note)) {
        others.push_back(variation_json(game, *other));
        continue;
      }
      notes.push_back(note);
      if (const auto* kept = std::get_if<Parenthesis>(&note); kept != nullptr && !kept->fault.empty())
        faults.push_back(json::object("text", kept->text, "error", kept->fault));
    }
    steps.push_back(json::object("move", to_text(game, played.move), "number", played.number, "notes",
                                 to_text(game, notes), "alternatives", std::move(others), "faults",
                                 std::move(faults)));
  }
  return json::object("notes", to_text(game, line.notes), "steps", std::move(steps));
}

/// Plays a variation's steps on `line`. The first gets `number`, unless it has its own.
void play_variation(const Game& game, GameTree& line, const Fields& variation, std::string number) {
  add_notes(game, line, variation.text("notes"));
  for (const Json& item : variation.list("steps")) {
    const Fields step(item, "a step", {"move", "number", "notes", "alternatives", "faults"});
    number = step.text("number", line.moves.empty() ? number : line.next_number());
    const std::string move = step.text("move");
    try {
      line.play(game, parse_move(game, move), number);
      add_notes(game, line, step.text("notes"));
    } catch (const InputError& error) {
      throw InputError(fmt::format("at {}: {}", in_quotes(fmt::format("{} {}", number, move)), error.what()));
    }
    for (RecordedMove& played = line.moves.back(); const Json& other : step.list("alternatives")) {
      GameTree alternative(played.before);
      play_variation(game, alternative, Fields(other, "a variation", {"notes", "steps"}), played.number);
      if (alternative.moves.empty()) throw InputError("an alternative needs a move");
      played.notes.emplace_back(std::move(alternative));
    }
  }
}

std::pair<std::string, std::string> tag_of(const Json& pair) {
  if (!pair.is_array() || pair.size() != 2 || !pair[0].is_string() || !pair[1].is_string())
    throw InputError("each of 'tags' must be a name and a value");
  const auto& name = pair[0].get_ref<const std::string&>();
  if (const std::string folded = fold(name);
      folded.empty() ||
      folded.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos)
    throw InputError(fmt::format("{} is no name for a tag", in_quotes(name)));
  return {name, pair[1].get<std::string>()};
}

}  // namespace

Json tree_json(const Game& game, const Record& record) {
  const Record tree = without_annotations(in_export_format(game, record));
  Json tags = Json::array();
  for (const auto& [name, value] : tree.tags) tags.push_back(Json::array({name, value}));
  Json doubts = Json::array();
  for (const auto& [text, choices] : doubts_about(game, record)) {
    for (const auto& [option, value] : choices.empty() ? std::vector<Advice>(1) : choices)
      doubts.push_back(json::object("text", text, "option", option, "value", value));
  }
  return json::object("title", record.title, "tags", std::move(tags), "result", tree.result, "played",
                      variation_json(game, tree), "doubts", std::move(doubts));
}

Record record_of_tree(const Game& game, const Position& start, const Fields& body) {
  const Fields tree = body.object("tree", {"title", "tags", "result", "played", "doubts"});
  Record record{GameTree(start)};
  record.title = tree.text("title");
  for (const Json& pair : tree.list("tags")) record.tags.push_back(tag_of(pair));
  record.first_assumed = record.tag("First") == "?";
  record.result = tree.text("result", "*");
  if (std::ranges::count(std::array{"1-0", "0-1", "1/2-1/2", "*"}, record.result) == 0)
    throw InputError("'result' must be 1-0, 0-1, 1/2-1/2 or *");
  // As in a text without numbers, a game's first move is "1." whichever colour makes it.
  play_variation(game, record, tree.object("played", {"notes", "steps"}),
                 start.move_number() == 1 ? "1." : record.next_number());
  return record;
}

}  // namespace morris::api
