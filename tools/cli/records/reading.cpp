#include "tools/cli/records/reading.hpp"

#include <fmt/format.h>

#include "tools/cli/io/output.hpp"
#include "tools/cli/io/status.hpp"

namespace morris {

void declare_reading(Options& options, RecordOptions& reading) {
  options.choice(
      "--first", color_choices, reading.first,
      "Who moves first (default: white with tags, a win or another program's notation, else unknown)");
  options.choice("--notation", notation_names, reading.notation,
                 "How the moves are written (default: as the text shows)");
}

std::string doubt_text(const Doubt& doubt) {
  std::string text = doubt.text;
  for (const char* before = "; to settle that, give"; const auto& [option, value] : doubt.choices)
    text += fmt::format("{} --{} {}", std::exchange(before, " or"), option, value);
  return text + '.';
}

std::vector<Remark> remarks_on(const Game& game, const Record& record) {
  std::vector<Remark> remarks;
  if (record.notation != Notation::named && !record.also_legal_in)
    remarks.push_back({fmt::format("Read as {}.", describe(record.notation))});
  if (record.moves.empty() && record.result.empty() && record.tags.empty()) return remarks;
  const std::string contradiction = describe_contradiction(game, record);
  if (!contradiction.empty()) remarks.push_back({contradiction, true});
  for (const Doubt& doubt : doubts_about(game, record)) {
    // No value depends on the colours, so a doubt about who began matters only beside a contradiction.
    if (doubt.choices.empty() || doubt.choices.front().option != "first" || !contradiction.empty())
      remarks.push_back({doubt_text(doubt), true});
  }
  return remarks;
}

void print_remark(const Remark& remark, const std::string& where) {
  (remark.warns ? print_message : print_note)("morris: " + where + remark.text);
}

bool is_of_unknown_notation(const InputError& error) {
  const auto* unread = dynamic_cast<const ReadError*>(&error);
  return unread != nullptr && unread->advice() && unread->advice()->value.empty();
}

bool UnknownNotation::hold(const api::Fault& fault, const std::string& where) {
  if (!in_run_) return false;
  note_failure(fault.status);
  if (!refused_) held_.emplace_back(fault, where);
  if (held_.size() == few) release(few);
  return true;
}

void UnknownNotation::release(std::size_t least_to_refuse) {
  if (held_.size() >= least_to_refuse) {
    refused_ = true;
    held_.resize(1);
    held_[0].first.cause +=
        fmt::format(". Further {} that cannot be read are not reported, until one can be", units_);
  }
  for (const auto& [fault, where] : std::exchange(held_, {})) report_(fault, where);
}

}  // namespace morris
