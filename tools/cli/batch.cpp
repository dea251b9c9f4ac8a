#include "tools/cli/batch.hpp"

#include <fmt/core.h>

#include "morris/notation.hpp"
#include "solver/notation/decoding.hpp"
#include "solver/notation/position_text.hpp"
#include "solver/parallel.hpp"
#include "tools/cli/answer.hpp"
#include "tools/cli/input.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/remedy.hpp"

namespace morris {
namespace {

constexpr std::size_t lines_per_thread = 512;
constexpr std::size_t max_title_lines = 8;
/// A title has positions close behind it. Words that come alone are a question, and get their error.
constexpr int title_patience_ms = 200;

struct Reply {
  Exit status = Exit::done;
  /// The answer, or the cause of the failure.
  std::string text;
};

constexpr const char* failure_kind(Exit status) {
  if (status == Exit::usage) return "input";
  return status == Exit::missing ? "missing" : "damaged";
}

class Batch {
 public:
  Batch(const Context& context, const BatchJob& job) : context_(context), job_(job), input_(job.path) {}

  Exit run() {
    input_.before_waiting([this] {
      if (in_heading_ && !lines_.empty() && input_.arrives_within(title_patience_ms)) return;
      answer_lines();
      flush_output();
    });
    LineReader reader(input_.stream(), max_batch_line_bytes);
    try {
      while (auto line = reader.next()) add(std::move(*line));
    } catch (const InputError&) {
      answer_lines();
      throw;
    }
    answer_lines();
    return status_;
  }

 private:
  void add(TextLine line) {
    if (!looks_like_entry(line.text)) return;
    if (in_heading_) pass_heading(line);
    lines_.push_back(std::move(line));
    if (lines_.size() >= lines_per_thread * static_cast<std::size_t>(thread_count())) answer_lines();
  }

  /// Neither blank, nor a spreadsheet's empty row, nor a comment.
  static bool looks_like_entry(std::string_view text) {
    if (!text.empty() && is_lower(text[0])) return true;
    const FoldedText folded(text);
    const std::string_view chars = trim(folded.chars(), " ,;\"");
    return !chars.empty() && chars[0] != '#';
  }

  /// Lines of words above the first position are its title.
  void pass_heading(const TextLine& line) {
    const FoldedText folded(line.text);
    in_heading_ =
        !line.cut && lines_.size() < max_title_lines && looks_like_title(context_.game, folded.chars());
    if (!looks_like_position(folded.chars())) return;
    for (const TextLine& title : lines_) {
      print_message(fmt::format("morris: line {}: took {} for a title", title.number, in_quotes(title.text)));
    }
    lines_.clear();
  }

  [[nodiscard]] Reply reply_to(const TextLine& line) const {
    if (line.cut) return {Exit::usage, fmt::format("a line holds at most {} bytes", max_batch_line_bytes)};
    std::optional<Subspace> asked;
    try {
      const std::string_view text = std::string_view(line.text).substr(0, line.text.find('#'));
      const Position position = parse_position(context_.game, text, job_.first);
      asked = position.subspace();
      return {Exit::done, job_.answer(position)};
    } catch (const InputError& error) {
      return {Exit::usage, error.what()};
    } catch (const MissingTable& error) {
      return {Exit::missing, describe_missing(context_, error, asked)};
    } catch (const DamagedTable& error) {
      return {Exit::damaged, describe_damage(context_, error)};
    }
  }

  void answer_lines() {
    if (lines_.empty()) return;
    std::vector<Reply> replies(lines_.size());
    parallel_for(lines_.size(), [&](std::uint64_t i) { replies[i] = reply_to(lines_[i]); });
    for (std::size_t i = 0; i < replies.size(); ++i) write(lines_[i].number, replies[i]);
    lines_.clear();
    in_heading_ = false;
  }

  void write(std::uint64_t line, const Reply& reply) {
    status_ = worse(status_, reply.status);
    if (reply.status == Exit::done) {
      print(reply.text);
      print("\n");
    } else if (job_.json) {
      print(fmt::format("{{\"line\": {}, \"kind\": \"{}\", \"error\": {}}}\n", line,
                        failure_kind(reply.status), json_string(reply.text)));
    } else {
      flush_output();
      print_message(fmt::format("morris: line {}: {}", line, reply.text));
    }
  }

  const Context& context_;
  const BatchJob& job_;
  Input input_;
  /// Read, and not yet answered.
  std::vector<TextLine> lines_;
  bool in_heading_ = true;
  Exit status_ = Exit::done;
};

}  // namespace

Exit run_batch(const Context& context, const BatchJob& job) { return Batch(context, job).run(); }

}  // namespace morris
