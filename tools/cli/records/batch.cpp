#include "tools/cli/records/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "api/json.hpp"
#include "morris/text.hpp"
#include "tools/cli/io/input.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/cli/records/reading.hpp"
#include "tools/cli/reports/remedy.hpp"

namespace morris {
namespace {

/// The more lines are answered together, the more of them share blocks.
constexpr std::size_t most_round_lines = 32768;
constexpr std::size_t most_round_bytes = std::size_t{8} << 20;
/// The first round is this small, so that the first answers come at once. Later rounds grow.
constexpr std::size_t first_lines_per_thread = 512;
/// So many lines may wait for one that shows how their points are numbered.
constexpr std::size_t most_unsettled_lines = 4 * most_round_lines;
constexpr std::size_t max_title_lines = 8;

struct LineReply {
  Exit status = Exit::done;
  /// The answer, or the cause of the failure.
  std::string text;
  bool unknown_notation = false;
  /// Remarks on how the line was read.
  std::vector<Remark> remarks;
};

bool is_one_small_word(const std::string& text) {
  return text.find(' ') == std::string::npos && fold(text) == text;
}

class Batch {
 public:
  Batch(const Context& context, const BatchJob& job)
      : context_(context), job_(job), input_(job.path, context.encoding) {}

  void run() {
    input_.before_waiting([this] {
      if (!in_heading_) answer_lines();
      unknown_.before_waiting();
      // The writer may run a remedy before it sends more, so the failures must be found afresh.
      failures_.clear();
      flush_output();
    });
    ListReader reader(context_.game, input_.stream());
    try {
      while (auto entry = reader.next()) add(std::move(*entry));
    } catch (const InputError&) {
      finish();
      throw;
    }
    finish();
  }

 private:
  void finish() {
    answer_lines();
    unknown_.finish();
  }

  void add(ListEntry entry) {
    if (in_heading_) pass_heading(entry);
    lines_.push_back(std::move(entry));
    round_bytes_ += lines_.back().line.text.size();
    if (lines_.size() < round_lines_ && round_bytes_ < most_round_bytes) return;
    // Later lines may yet show how this round's points are numbered.
    weigh_evidence();
    const bool is_unsettled = !options_.evidence.is_empty() && !options_.evidence.is_settled();
    if (is_unsettled && lines_.size() < most_unsettled_lines && round_bytes_ < most_round_bytes) {
      round_lines_ *= 2;
      return;
    }
    answer_lines();
    round_lines_ = std::min(4 * round_lines_, most_round_lines);
  }

  /// Lines of words above the first position are its title, however late the position comes. But a program
  /// that sends "strat" is waiting for its error.
  void pass_heading(const ListEntry& entry) {
    const bool is_question = input_.is_live() && is_one_small_word(entry.line.text);
    in_heading_ = entry.may_be_title && lines_.size() < max_title_lines && !is_question;
    if (entry.may_be_title || lines_.empty()) return;
    LineReply reply;
    parse(entry, reply);
    if (reply.unknown_notation) return;
    for (const auto& title : lines_) {
      print_note(
          fmt::format("morris: line {}: took {} for a title", title.line.number, in_quotes(title.line.text)));
    }
    lines_.clear();
    weighed_ = 0;
  }

  /// Adds what the new lines show of the notation, unless lines have been answered in one already.
  void weigh_evidence() {
    if (notation_stands_) return;
    std::vector<NotationEvidence> shown(lines_.size() - weighed_);
    run_in_parallel(threads_, shown.size(), [&](std::size_t i) {
      shown[i] = evidence_in(context_.game, lines_[weighed_ + i], options_);
    });
    for (const NotationEvidence& evidence : shown) options_.evidence.add(evidence);
    weighed_ = lines_.size();
  }

  /// The line's record. Empty if the line is at fault, and `reply` then says why.
  std::optional<Record> parse(const ListEntry& entry, LineReply& reply) const {
    try {
      Record record = parse_entry(context_.game, entry, options_);
      reply.remarks = remarks_on(context_.game, record);
      // Only the last position is answered, and a round holds thousands of records.
      record.moves = std::vector<RecordedMove>();
      return record;
    } catch (const InputError& error) {
      reply = {Exit::usage, with_advice(error), is_of_unknown_notation(error)};
      // Each line is read as a record of its own, so the error's "line 1" would mislead.
      if (constexpr std::string_view own_line = "line 1, "; reply.text.starts_with(own_line))
        reply.text.erase(0, own_line.size());
      return std::nullopt;
    }
  }

  LineReply reply_to(const Record& record) {
    const Position& position = record.end;
    try {
      return {Exit::done, job_.answer(record)};
    } catch (const InputError& error) {
      return {Exit::usage, with_advice(error)};
    } catch (const MissingTable& error) {
      return failure_at(position, error);
    } catch (const DamagedTable& error) {
      return failure_at(position, error);
    }
  }

  /// Explains a missing or damaged table, from a cache: finding a remedy takes far longer than an answer, and
  /// many lines share one.
  LineReply failure_at(const Position& position, const Error& error) {
    const std::tuple key(std::string(error.what()), position.subspace(), position.captures_pending());
    const std::scoped_lock lock(failures_mutex_);
    if (!failures_.contains(key)) failures_.emplace(key, explain(context_, error, {position}));
    return {failures_.at(key).status, failures_.at(key).message};
  }

  void answer_lines() {
    if (lines_.empty()) return;
    weigh_evidence();
    notation_stands_ = options_.evidence.is_settled();
    std::vector<LineReply> replies(lines_.size());
    std::vector<std::optional<Record>> records(lines_.size());
    run_in_parallel(threads_, lines_.size(),
                    [&](std::size_t i) { records[i] = parse(lines_[i], replies[i]); });
    // Positions of one subspace read the same few tables, which then stay in the caches.
    std::vector<std::pair<Subspace, std::size_t>> order;
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (const auto& record = records[i]) order.emplace_back(record->end.subspace(), i);
    }
    std::ranges::sort(order);
    run_in_parallel(threads_, order.size(), [&](std::size_t turn) {
      const std::size_t i = order[turn].second;
      LineReply reply = reply_to(records[i].value());
      reply.remarks = std::move(replies[i].remarks);
      replies[i] = std::move(reply);
    });
    for (const LineReply& reply : replies) note_failure(reply.status);
    for (std::size_t i = 0; i < replies.size(); ++i) write(lines_[i].line.number, replies[i]);
    lines_.clear();
    weighed_ = 0;
    round_bytes_ = 0;
    in_heading_ = false;
  }

  void write(std::uint64_t line, const LineReply& reply) {
    if (reply.unknown_notation &&
        unknown_.hold({.cause = reply.text, .line = line}, fmt::format("line {}: ", line)))
      return;
    unknown_.end_run();
    for (const Remark& remark : reply.remarks) {
      if (remarked_.insert(remark.text).second) print_remark(remark, fmt::format("line {}: ", line));
    }
    if (reply.status == Exit::done) {
      print(reply.text);
      print("\n");
    } else {
      report_fault({.status = reply.status, .cause = reply.text, .line = line},
                   fmt::format("line {}: ", line));
    }
  }

  void report_fault(const api::Fault& fault, const std::string& where) const {
    job_.json ? print(json::failure(fault) + '\n') : report_failure({fault.status, where + fault.cause});
  }

  const Context& context_;
  const BatchJob& job_;
  RecordOptions options_ = job_.options;
  /// How many of `lines_` have their evidence in `options_`.
  std::size_t weighed_ = 0;
  bool notation_stands_ = false;
  Job threads_{.threads = context_.threads};
  std::size_t round_lines_ = first_lines_per_thread * thread_count(threads_);
  std::size_t round_bytes_ = 0;
  Input input_;
  /// The lines that are read and not yet answered.
  std::vector<ListEntry> lines_;
  bool in_heading_ = true;
  UnknownNotation unknown_{"lines", job_.json, std::bind_front(&Batch::report_fault, this)};
  /// The remarks that have been printed, since each is made once.
  std::set<std::string> remarked_;
  std::mutex failures_mutex_;
  std::map<std::tuple<std::string, Subspace, int>, Failure> failures_;
};

}  // namespace

void run_batch(const Context& context, const BatchJob& job) { Batch(context, job).run(); }

}  // namespace morris
