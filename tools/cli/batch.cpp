#include "tools/cli/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "morris/notation.hpp"
#include "morris/text.hpp"
#include "tools/cli/input.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/remedy.hpp"
#include "tools/json/json.hpp"

namespace morris {
namespace {

/// The more lines are answered together, the more of them share blocks.
constexpr std::size_t most_round_lines = 32768;
constexpr std::size_t most_round_bytes = std::size_t{8} << 20;
/// Rounds grow from this, so that the first answers come at once.
constexpr std::size_t first_lines_per_thread = 512;
constexpr std::size_t max_title_lines = 8;
/// A title has positions close behind it. Words that come alone are a question, and get their error.
constexpr int title_patience_ms = 200;

struct Reply {
  Exit status = Exit::done;
  /// The answer, or the cause of the failure.
  std::string text;
};

class Batch {
 public:
  Batch(const Context& context, const BatchJob& job) : context_(context), job_(job), input_(job.path) {}

  void run() {
    input_.before_waiting([this] {
      if (in_heading_ && !lines_.empty() && input_.arrives_within(title_patience_ms)) return;
      answer_lines();
      // Whoever is waited for may run a remedy meanwhile.
      failures_.clear();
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
  }

 private:
  void add(TextLine line) {
    const LineKind kind = classify_line(context_.game, line.text);
    if (kind == LineKind::blank) return;
    if (in_heading_) pass_heading(line, kind);
    lines_.push_back(std::move(line));
    round_bytes_ += lines_.back().text.size();
    if (lines_.size() < round_lines_ && round_bytes_ < most_round_bytes) return;
    answer_lines();
    round_lines_ = std::min(4 * round_lines_, most_round_lines);
  }

  /// Lines of words above the first position are its title.
  void pass_heading(const TextLine& line, LineKind kind) {
    in_heading_ = !line.cut && lines_.size() < max_title_lines && kind == LineKind::title;
    if (kind != LineKind::position) return;
    for (const TextLine& title : lines_) {
      print_message(fmt::format("morris: line {}: took {} for a title", title.number, in_quotes(title.text)));
    }
    lines_.clear();
  }

  /// Empty if the line is at fault, and `reply` then says why.
  std::optional<Position> parse(const TextLine& line, Reply& reply) const {
    try {
      if (line.cut) throw InputError(fmt::format("a line holds at most {} bytes", max_batch_line_bytes));
      const std::string_view text = std::string_view(line.text).substr(0, line.text.find('#'));
      return parse_position(context_.game, text, job_.first);
    } catch (const InputError& error) {
      reply = {Exit::usage, error.what()};
      return std::nullopt;
    }
  }

  Reply reply_to(const Position& position) {
    try {
      return {Exit::done, job_.answer(position)};
    } catch (const InputError& error) {
      return {Exit::usage, error.what()};
    } catch (const MissingTable& error) {
      return failure_at(position, error);
    } catch (const DamagedTable& error) {
      return failure_at(position, error);
    }
  }

  /// Finding a remedy takes far longer than an answer, and many lines share one.
  Reply failure_at(const Position& position, const Error& error) {
    const std::tuple key(std::string(error.what()), position.subspace(), position.captures_pending());
    const std::scoped_lock lock(failures_mutex_);
    if (!failures_.contains(key)) failures_.emplace(key, explain(context_, error, {position}));
    return {failures_.at(key).status, failures_.at(key).message};
  }

  void answer_lines() {
    if (lines_.empty()) return;
    std::vector<Reply> replies(lines_.size());
    std::vector<std::optional<Position>> positions(lines_.size());
    run_in_parallel(threads_, lines_.size(),
                    [&](std::size_t i) { positions[i] = parse(lines_[i], replies[i]); });
    // Positions of one subspace read the same few tables, which then stay in the caches.
    std::vector<std::pair<Subspace, std::size_t>> order;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (const auto& position = positions[i]) order.emplace_back(position->subspace(), i);
    }
    std::ranges::sort(order);
    run_in_parallel(threads_, order.size(), [&](std::size_t turn) {
      const std::size_t i = order[turn].second;
      replies[i] = reply_to(positions[i].value());
    });
    for (const Reply& reply : replies) note_failure(reply.status);
    for (std::size_t i = 0; i < replies.size(); ++i) write(lines_[i].number, replies[i]);
    lines_.clear();
    round_bytes_ = 0;
    in_heading_ = false;
  }

  void write(std::uint64_t line, const Reply& reply) const {
    if (reply.status == Exit::done) {
      print(reply.text);
      print("\n");
    } else if (job_.json) {
      print(json::failure({.line = line, .status = reply.status, .cause = reply.text}) + '\n');
    } else {
      report_failure({reply.status, fmt::format("line {}: {}", line, reply.text)});
    }
  }

  const Context& context_;
  const BatchJob& job_;
  Job threads_{.threads = context_.threads};
  std::size_t round_lines_ = first_lines_per_thread * thread_count(threads_);
  std::size_t round_bytes_ = 0;
  Input input_;
  /// Read, and not yet answered.
  std::vector<TextLine> lines_;
  bool in_heading_ = true;
  std::mutex failures_mutex_;
  std::map<std::tuple<std::string, Subspace, int>, Failure> failures_;
};

}  // namespace

void run_batch(const Context& context, const BatchJob& job) { Batch(context, job).run(); }

}  // namespace morris
