#include "play/records/json_entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "play/notation/others/numbered_points.hpp"
#include "play/notation/position_text.hpp"
#include "play/records/record_lexer.hpp"

namespace morris {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_document_bytes = std::size_t{64} << 20;
constexpr std::string_view json_space = " \t";

const Json absent;  // NOLINT(bugprone-throwing-static-initialization): null allocates nothing

const Json& member(const Json& object, std::string_view key) {
  const auto found = object.find(std::string(key));
  return found == object.end() ? absent : *found;
}

std::string text_of_word(const Json& value) {
  if (value.is_null()) return "";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

bool is_list_of_words(const Json& value) {
  return value.is_array() &&
         std::ranges::all_of(value, [](const Json& word) { return word.is_string() || word.is_number(); });
}

std::string joined_words(const Json& words) {
  std::string text;
  for (const Json& word : words) text += text_of_word(word) + ' ';
  return text;
}

/// Our own answers list the legal moves with their values under "moves", and those are not to be played.
bool lists_valued_moves(const Json& object, const Json& moves) {
  return moves.is_array() && std::ranges::all_of(moves, [&](const Json& move) {
           return move.is_object() && (move.contains("value") || object.contains("value"));
         });
}

/// Kaggle's replay of a game of OpenSpiel.
EntryFields entry_in_replay(const Json& replay, const Json& actions) {
  const Json& name = member(member(replay, "configuration"), "openSpielGameName");
  if (name.is_string() && name != "nine_mens_morris")
    throw InputError(
        fmt::format("the replay is of {}, not of Nine Men's Morris", in_quotes(text_of_word(name))));
  if (!is_list_of_words(actions)) throw InputError("'actionHistory' must be a list of actions");
  const Json& rewards = member(replay, "rewards");
  const char* result = "*";
  if (rewards.is_array() && rewards.size() == 2 && rewards[0].is_number() && rewards[1].is_number())
    result = rewards[0] == rewards[1] ? "1/2-1/2" : rewards[0] > rewards[1] ? "1-0" : "0-1";
  return {.moves = joined_words(actions) + result, .notation = std::string(to_text(Notation::openspiel))};
}

EntryFields entry_in_object(const Json& object) {
  if (const Json& actions = member(member(object, "info"), "actionHistory"); !actions.is_null())
    return entry_in_replay(object, actions);
  EntryFields entry = EntryFields::from([&](std::size_t field) -> std::string {
    const std::string_view key = list_fields.at(field);
    const Json& value = member(object, key);
    if (value.is_primitive()) return text_of_word(value);
    if (is_list_of_words(value)) return joined_words(value);
    if (key == "moves" && lists_valued_moves(object, value)) return "";
    throw InputError(fmt::format("'{}' must be text, or a list of words or numbers", key));
  });
  if (!entry.position.empty() || !entry.fen.empty() || !entry.moves.empty()) return entry;
  if (member(object, "moves") == Json::array()) return {.position = "start"};
  throw ReadError("the object has no 'position', 'fen' or 'moves'", any_notation());
}

/// Whether the value is one move, such as "d6", 5 or "Point 5", as against a position or a whole game.
bool is_one_move(const Json& value) {
  if (!value.is_string()) return value.is_number();
  const std::string folded = fold(value.get_ref<const std::string&>());
  std::string_view chars = folded;
  return (take_move(chars) || take_action_words(chars)) && chars.empty();
}

std::string as_line(const Json& element) {
  EntryFields entry;
  if (element.is_object()) {
    entry = entry_in_object(element);
  } else if (element.is_string() && !element.get_ref<const std::string&>().empty()) {
    entry.position = element;
  } else if (is_list_of_words(element)) {
    entry = {.position = "start", .moves = joined_words(element)};
  } else {
    throw InputError("an element is neither a position, a list of moves, nor an object that has one");
  }
  Json object;
  const std::array texts = {&entry.position, &entry.fen,     &entry.moves,
                            &entry.clock,    &entry.variant, &entry.notation};
  for (std::size_t field = 0; field < texts.size(); ++field) {
    if (!texts[field]->empty()) object[std::string(list_fields[field])] = *texts[field];
  }
  return object.dump();
}

/// The lines of a document, which its brackets delimit.
struct Document {
  std::string text;
  /// The line on which each object or array within the outermost one begins.
  std::vector<std::uint64_t> element_lines;
  std::int64_t depth = 0;

  void add(const TextLine& line) {
    if (line.cut) throw InputError(fmt::format("a line holds at most {} bytes", max_record_bytes));
    if (text.size() + line.text.size() > max_document_bytes)
      throw InputError(fmt::format("a JSON document holds at most {} bytes; JSON Lines have no limit",
                                   max_document_bytes));
    (text += line.text) += '\n';
    bool in_string = false;
    for (std::size_t i = 0; i < line.text.size(); ++i) {
      const char c = line.text[i];
      if (in_string && c == '\\') ++i;
      in_string = in_string != (c == '"');
      if (!in_string && (c == '{' || c == '[') && depth++ == 1) element_lines.push_back(line.number);
      if (!in_string && (c == '}' || c == ']')) --depth;
    }
  }
};

Json parse_document(const Document& document, std::uint64_t first_line) {
  try {
    return Json::parse(trim(document.text, " \t\n,"));
  } catch (const Json::parse_error& error) {
    const std::string_view read = std::string_view(document.text).substr(0, error.byte - 1);
    throw InputError(fmt::format("the JSON document is not valid, at line {}",
                                 first_line + std::ranges::count(read, '\n')));
  } catch (const Json::out_of_range&) {
    throw InputError("the JSON document holds a number that is too large");
  }
}

std::vector<TextLine> entries_of(const Json& value, const Document& document, std::uint64_t first_line) {
  if (value.is_object() || (!value.empty() && std::ranges::all_of(value, is_one_move)))
    return {{as_line(value), first_line}};
  std::vector<TextLine> entries;
  for (const Json& element : value) {
    const bool is_placed = document.element_lines.size() == value.size();
    const std::uint64_t line = is_placed ? document.element_lines[entries.size()] : first_line;
    try {
      entries.push_back({as_line(element), line});
    } catch (const InputError& error) {
      throw InputError(fmt::format("element {} of the JSON document: {}", entries.size() + 1, error.what()));
    }
  }
  return entries;
}

}  // namespace

bool opens_json_object(std::string_view line) {
  line = trim(line, json_space);
  return skip(line, "{") && trim(line, json_space).starts_with('"');
}

bool opens_json_document(std::string_view line) {
  line = trim(line, json_space);
  if (line == "{") return true;
  if (opens_json_object(line)) {
    const bool goes_on = std::string_view("{[,").find(line.back()) != std::string_view::npos;
    Document alone;
    if (goes_on && line.size() <= max_record_bytes) alone.add({std::string(line)});
    return alone.depth > 0;
  }
  if (!skip(line, "[")) return false;
  line = trim(line, json_space);
  return line.empty() || std::string_view("{[]\"").find(line[0]) != std::string_view::npos;
}

EntryFields entry_in_json(std::string_view line) {
  const Json object = Json::parse(trim(line, " \t,"), nullptr, false);
  if (!object.is_object()) throw ReadError("the line is not valid JSON", any_notation());
  return entry_in_object(object);
}

std::vector<TextLine> read_json_document(LineReader& lines, const TextLine& first) {
  // After a line of JSON Lines that was cut short, the next one is no part of it.
  const auto next_of_document = [&, may_be_cut_short = opens_json_object(first.text)] {
    std::optional<TextLine> line = lines.next();
    if (line && may_be_cut_short && line->text.starts_with("{\"")) {
      lines.put_back({*line});
      line.reset();
    }
    return line;
  };
  Document document;
  Json value;
  bool is_one_line = false;
  try {
    document.add(first);
    is_one_line = document.depth <= 0;
    while (document.depth > 0) {
      const std::optional<TextLine> line = next_of_document();
      if (!line) throw InputError("the JSON document is never closed");
      document.add(*line);
    }
    value = parse_document(document, first.number);
  } catch (const InputError&) {
    // Even a closed document may go on, since a stray bracket may have closed it early.
    while (!is_one_line && next_of_document()) continue;
    throw;
  }
  return entries_of(value, document, first.number);
}

}  // namespace morris
