#include "play/records/record_lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "play/notation/others/goldtoken.hpp"
#include "play/notation/others/numbered_points.hpp"
#include "play/notation/others/positions.hpp"
#include "play/notation/position_text.hpp"
#include "play/records/brackets.hpp"
#include "play/records/json_entries.hpp"
#include "play/records/other_files.hpp"
#include "play/records/result.hpp"

namespace morris {
namespace {

using Kind = Token::Kind;

constexpr std::string_view any_digit = "0123456789";
constexpr std::size_t max_key_bytes = 256;

Token make_token(Kind kind, std::string text) { return {.kind = kind, .text = std::move(text)}; }

/// The end of the run of characters of `set` that starts at `from`.
std::size_t end_of_run(std::string_view chars, std::string_view set, std::size_t from = 0) {
  return std::min(chars.find_first_not_of(set, from), chars.size());
}

/// Whether a text is moves and nothing else. Bare numbers count as moves only after another numbered move.
bool holds_only_moves(std::string_view chars, bool after_numbered_move) {
  bool found = false;
  for (std::string_view word : split(chars, " ,;.]")) {
    const std::optional<Spelling> move = take_move(word);
    if (!move) return false;
    found = found || after_numbered_move || !move->is_numbered();
  }
  return found;
}

bool opens_list_of_moves(std::string_view chars) {
  const std::size_t number = end_of_run(chars, any_digit);
  if (number > 0 && end_of_run(chars, ".)", number) > number) {
    chars.remove_prefix(end_of_run(chars, ".) ", number));
    return take_move(chars).has_value();
  }
  const std::optional<Spelling> move = take_move(chars);
  return move && !move->is_numbered();
}

bool ends_with_result(std::string_view chars) {
  std::string_view last = trim(chars).substr(trim(chars).rfind(' ') + 1);
  return take_result(last) && last.empty();
}

bool is_tag_line(std::string_view chars) {
  chars = trim(chars);
  return chars.starts_with('[') && chars.ends_with("\"]");
}

bool may_open_game(std::string_view chars) {
  chars = trim(chars);
  return chars.empty() || chars.starts_with("1.") || looks_like_position(chars) || take_move(chars);
}

}  // namespace

std::optional<Token> take_word(const Game& game, const FoldedText& text, std::string_view& chars,
                               std::string_view number_ends) {
  const std::string_view word = chars;
  switch (word[0]) {
    case '!':
    case '?': return make_token(Kind::note, text.take(chars, end_of_run(word, "!?")));
    case '$': return make_token(Kind::note, text.take(chars, end_of_run(word, any_digit, 1)));
    case '+':
    case '#':
    case '.':
    case FoldedText::ellipsis: chars.remove_prefix(1); return make_token(Kind::note, "");
    default: break;
  }
  if (const auto result = take_result(chars)) return make_token(Kind::result, std::string(*result));

  const std::size_t length = end_of_run(word, any_digit);
  if (const std::optional<int> number = to_number(word.substr(0, length));
      number && length < word.size() && number_ends.find(word[length]) != std::string_view::npos) {
    const std::string_view dotted = word.substr(0, end_of_run(word, ". \x01", length + 1));
    const bool continues =
        std::ranges::count(dotted, '.') > 1 || dotted.find(FoldedText::ellipsis) != std::string_view::npos;
    return Token{.kind = Kind::number,
                 .text = text.take(chars, dotted.size()),
                 .number = *number,
                 .continues = continues};
  }

  const auto token = [&](Spelling spelling, std::optional<Notation> notation) {
    return Token{.kind = Kind::move,
                 .text = std::string(text.original(word.substr(0, word.size() - chars.size()))),
                 .spelling = std::move(spelling),
                 .notation = notation};
  };
  if (auto move = take_removal(game, chars)) return token(std::move(*move), Notation::zero_based);
  if (auto move = take_move(chars)) return token(std::move(*move), std::nullopt);
  if (auto move = take_action_words(chars)) return token(std::move(*move), Notation::openspiel);
  if (auto move = take_place_to(chars)) return token(std::move(*move), Notation::goldtoken);
  return std::nullopt;
}

bool spell_as_slide(Token& token) {
  if (token.kind != Kind::result || token.text.size() != 3) return false;
  token.spelling = {.from = token.text.substr(0, 1), .to = token.text.substr(2)};
  return true;
}

std::string not_a_move(std::string_view word) {
  return in_quotes(word) + " is not a move; a comment goes in { }";
}

std::string too_deep() { return fmt::format("variations nest at most {} deep", max_variation_depth); }

const Token& RecordLexer::peek(std::size_t ahead) {
  while (ahead_.size() <= ahead) ahead_.push_back(scan());
  return ahead_[ahead];
}

Token RecordLexer::take() {
  peek();
  Token token = std::move(ahead_.front());
  ahead_.pop_front();
  return token;
}

/// Gives nothing at the end of the text, and at a line too long to be text, which sets `unreadable_`.
std::optional<TextLine> RecordLexer::next_line() {
  try {
    return given_up_ ? std::nullopt : lines_.next();
  } catch (const InputError& error) {
    unreadable_ = error.what();
    return std::nullopt;
  }
}

/// At the end of the text, it leaves the current line as it is.
bool RecordLexer::load_line() {
  std::optional<TextLine> line = next_line();
  if (!line && unreadable_) line = TextLine{.number = line_number_ + 1};
  if (!line) return false;
  if (line->cut) unreadable_ = fmt::format("a line holds at most {} bytes", max_record_bytes);
  line_ = FoldedText(line->cut ? "" : line->text);
  rest_ = line_.chars();
  line_number_ = line->number;
  carried_ = 0;
  fresh_line_ = true;
  in_goldtoken_row_ = false;
  return true;
}

/// A line may be wrapped after a move's dash or cross.
void RecordLexer::join_wrapped_move() {
  constexpr std::size_t longest_move = sizeof("a10-a11xa12x");
  if (rest_.size() > 2 * longest_move || carried_ != 0) return;
  const std::string head(trim(rest_));
  if (head.find(' ') != std::string::npos || !(head.ends_with('-') || head.ends_with('x'))) return;
  const std::string completed = head + "1";
  if (std::string_view chars = completed; !take_move(chars) || !load_line()) return;
  line_ = FoldedText(head + std::string(line_.original(rest_)));
  rest_ = line_.chars();
  carried_ = head.size();
}

Place RecordLexer::place() const {
  const std::size_t index = line_.chars().size() - rest_.size();
  return {std::max<std::uint64_t>(line_number_, 1), index - std::min(index, carried_) + 1};
}

/// An empty note, for what has no meaning.
Token RecordLexer::pass_over(std::size_t length) {
  rest_.remove_prefix(length);
  return make_token(Kind::note, "");
}

Token RecordLexer::scan() {
  if (!entries_.empty()) return take_entry();
  bool after_blank_line = false;
  while (!unreadable_) {
    rest_.remove_prefix(end_of_run(rest_, in_action_list_ ? " ,;'\"" : in_goldtoken_row_ ? " ,;\"" : " ,"));
    if (!rest_.empty()) break;
    after_blank_line = fresh_line_;
    if (!load_line()) return {.place = place()};
    if (line_number_ == next_game_line_) return {.kind = Kind::boundary, .place = place()};
  }
  const Place start = place();
  const bool starts_line = fresh_line_;
  std::optional<Token> token;
  if (unreadable_) token = make_token(Kind::error, *std::exchange(unreadable_, std::nullopt));
  if (!token && starts_line) token = scan_whole_line();
  if (!token) token = scan_word();
  if (token->kind != Kind::entry) token->place = start;
  token->starts_line = starts_line;
  token->after_blank_line = after_blank_line;
  fresh_line_ = false;
  after_numbered_move_ = token->kind == Kind::move && token->spelling.is_numbered();
  if (token->kind != Kind::note && token->kind != Kind::title)
    in_game_ = token->kind == Kind::tag || token->kind == Kind::number || token->kind == Kind::move;
  if (token->kind == Kind::tag || token->kind == Kind::result) after_tag_ = token->kind == Kind::tag;
  // "0-1 {White resigns}" is not about the next game, so the comment is queued before the result.
  if (const std::string_view comment = trim(rest_);
      token->kind == Kind::result && comment.starts_with('{') && comment.find('}') == comment.size() - 1) {
    ahead_.push_back({.kind = Kind::note, .place = start, .text = std::string(line_.original(comment))});
    rest_.remove_prefix(rest_.size());
  }
  return std::move(*token);
}

std::optional<Token> RecordLexer::scan_whole_line() {
  const std::string_view line = trim(rest_);
  if (const std::optional<std::string> fault = other_file_format(line)) {
    given_up_ = true;
    advance(rest_.size());
    return make_token(Kind::error, *fault);
  }
  if (line[0] == '#' || line[0] == '%' || is_code_fence(line)) return pass_over(rest_.size());
  if (is_at_json(line)) return scan_json();
  if (std::string_view("[{(;").find(line[0]) != std::string_view::npos) return std::nullopt;
  if (const auto notation = position_notation(line)) return scan_position(*notation);
  if (const auto number = take_row_number(rest_)) {
    in_goldtoken_row_ = true;
    return Token{.kind = Kind::number, .number = *number, .notation = Notation::goldtoken};
  }
  if (std::string_view rest = line; take_action_words(rest) || take_place_to(rest)) return std::nullopt;
  if (is_in_goldtoken_header(line)) return make_token(Kind::title, advance(line.size()));
  const bool underlines = line.size() >= 3 && end_of_run(line, "-=_") == line.size();
  if (underlines) return pass_over(line.size());
  // "1. {a comment}" and "1-0 {White wins}" are not titles, whatever their words.
  if (looks_like_title(game_, line.substr(0, line.find_first_of("{;"))) && looks_like_title(game_, line)) {
    if (std::string_view rest = line; !take_result(rest))
      return make_token(Kind::title, advance(line.size()));
  }
  return std::nullopt;
}

/// Whether a JSON document begins here. A comment of PGN has braces too, but hardly opens with a quoted word
/// and a colon.
bool RecordLexer::is_at_json(std::string_view line) {
  if (line[0] == '[') return opens_json_document(line) && !opens_action_list(line);
  if (line[0] != '{' || in_game_) return false;
  constexpr std::size_t most_blank_lines = 10;
  std::string head(line);
  std::vector<TextLine> ahead;
  while (head == "{" && ahead.size() < most_blank_lines) {
    const std::optional<TextLine> next = next_line();
    if (!next) break;
    head += fold(ahead.emplace_back(*next).text.substr(0, max_key_bytes));
  }
  lines_.put_back(ahead);
  const std::size_t key_end = head.find('"', head.find('"') + 1);
  return opens_json_object(head) && key_end != std::string::npos &&
         trim(head.substr(key_end + 1)).starts_with(':');
}

Token RecordLexer::scan_json() {
  try {
    entries_ = read_json_document(lines_, {advance(rest_.size()), line_number_});
  } catch (const InputError& error) {
    return make_token(Kind::bad_document, error.what());
  }
  std::ranges::reverse(entries_);
  return entries_.empty() ? pass_over(0) : take_entry();
}

Token RecordLexer::take_entry() {
  Token token{
      .kind = Kind::entry, .place = {entries_.back().number, 1}, .text = std::move(entries_.back().text)};
  entries_.pop_back();
  return token;
}

/// The lines of GoldToken's header may look like anything but moves, so they count as one only if its rows
/// follow.
bool RecordLexer::is_in_goldtoken_header(std::string_view line) {
  constexpr std::size_t most_header_lines = 50;
  if (line_number_ < first_row_line_) return true;
  const bool announced =
      std::exchange(expects_goldtoken_, false) || line.find("goldtoken") != std::string_view::npos;
  if (!announced || opens_list_of_moves(line)) return false;
  std::vector<TextLine> ahead;
  while (ahead.size() < most_header_lines && first_row_line_ <= line_number_) {
    const std::optional<TextLine> next = next_line();
    if (!next) break;
    const std::string folded = fold(ahead.emplace_back(*next).text);
    if (opens_list_of_moves(folded)) break;
    if (std::string_view chars = folded; take_row_number(chars)) first_row_line_ = next->number;
  }
  lines_.put_back(ahead);
  return line_number_ < first_row_line_;
}

/// The moves of a UCI command follow as any others do, on further lines too.
Token RecordLexer::scan_position(Notation notation) {
  Token token{.kind = Kind::position, .notation = notation};
  if (notation != Notation::uci) {
    token.text = advance(trim(rest_).size());
    return token;
  }
  rest_.remove_prefix(end_of_run(rest_, " \"',;"));
  token.text = take_uci_start(line_, rest_);
  return token.text.empty() ? make_token(Kind::error, uci_start_needed) : token;
}

Token RecordLexer::scan_word() {
  switch (rest_[0]) {
    case '[': in_action_list_ = opens_action_list(rest_); return in_action_list_ ? pass_over(1) : scan_tag();
    case ']':
      if (!std::exchange(in_action_list_, false)) break;
      return make_token(Kind::boundary, advance(1));
    case '/':
      // NMM_LLM puts a slash between pairs of moves. But "a1/a4" may be meant as a slide.
      if (rest_.size() > 1 && rest_[1] != ' ' &&
          !rest_.substr(end_of_run(rest_, any_digit, 1)).starts_with('.'))
        break;
      rest_.remove_prefix(1);
      return {.kind = Kind::note, .notation = Notation::nmm_llm};
    case '{':
    case '(': return scan_brackets();
    case ';': return scan_line_comment();
    default: break;
  }
  join_wrapped_move();
  if (std::optional<Token> word = take_word(game_, line_, rest_, ".)\x01")) return std::move(*word);
  return make_token(Kind::stray, not_a_move(advance(rest_.find(' '))));
}

Token RecordLexer::scan_tag() {
  const std::size_t open = rest_.find('"');
  std::size_t close = open;
  // Not every program escapes the quotes in a name, so only a quote before "]" ends the value.
  while (close != std::string_view::npos) {
    close = rest_.find_first_of("\\\"", close + 1);
    if (close == std::string_view::npos) break;
    if (rest_[close] == '\\') {
      ++close;
    } else if (rest_.substr(end_of_run(rest_, " ", close + 1)).starts_with(']')) {
      break;
    }
  }
  const std::string_view name = trim(rest_.substr(1, open - 1));
  if (close == std::string_view::npos || name.empty() ||
      !std::ranges::all_of(name, [](char c) { return is_lower(c) || is_digit(c) || c == '_' || c == '-'; })) {
    return make_token(Kind::error,
                      in_quotes(advance(rest_.size())) + " is not a tag, which looks like [Name \"value\"]");
  }
  Token token{.kind = Kind::tag, .tag_name = std::string(line_.original(name))};
  const std::string_view value = line_.original(rest_.substr(open + 1, close - open - 1));
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value.substr(i).starts_with("\\\\") || value.substr(i).starts_with("\\\"")) ++i;
    token.text += value[i];
  }
  advance(rest_.find(']', close) + 1);
  return token;
}

/// A comment, or a variation with all that it holds. If it is left open, reading goes on from the first line
/// in it at which another game may start.
Token RecordLexer::scan_brackets() {
  const char bracket = rest_[0];
  std::string fault = fmt::format("this '{}' is never closed", bracket);
  Brackets brackets;
  std::string text;
  std::vector<TextLine> later;
  std::uint64_t next_game = 0;
  bool comment_spans_games = false;
  while (!unreadable_ && text.size() <= max_record_bytes) {
    const std::optional<std::size_t> length = brackets.close_within(rest_);
    if (brackets.is_too_deep()) {
      fault = too_deep();
      break;
    }
    if (length) return make_token(Kind::note, text + advance(*length));
    const bool after_result = ends_with_result(rest_);
    text += advance(rest_.size()) + '\n';
    if (!load_line()) break;
    if (next_game == 0 && (after_result || is_tag_line(rest_))) next_game = line_number_;
    const bool may_open = next_game == line_number_ || may_open_game(rest_);
    if (!later.empty() || may_open) later.push_back({std::string(line_.original(rest_)), line_number_});
    // The comment of a later game must not close one that was left open.
    comment_spans_games = brackets.in_comment() && (comment_spans_games || may_open);
    if (comment_spans_games && rest_.find('{') < rest_.find('}')) break;
    if (rest_.find('}') != std::string_view::npos) comment_spans_games = false;
    if (rest_.starts_with("[event ") && !later.empty()) break;
  }
  if ((text.size() > max_record_bytes || unreadable_) && next_game == 0)
    fault = fmt::format("a game with its comments holds at most {} bytes, and this '{}' opens more",
                        max_record_bytes, bracket);
  lines_.put_back(later);
  rest_.remove_prefix(rest_.size());
  next_game_line_ = next_game;
  return make_token(Kind::error, fault);
}

Token RecordLexer::scan_line_comment() {
  const std::string_view comment = rest_.substr(1);
  if (!after_tag_ && holds_only_moves(comment, after_numbered_move_)) {
    advance(rest_.size());
    return make_token(Kind::error,
                      "';' starts a comment, but only moves follow it: separate moves with spaces");
  }
  return make_token(Kind::note, advance(rest_.size()));
}

}  // namespace morris
