// What `query` and `analyze` share in reading records: their options, and their remarks on what was read.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "api/fault.hpp"
#include "morris/record.hpp"
#include "tools/cli/arguments/command.hpp"

namespace morris {

/// Declares `--first` and `--notation`.
void declare_reading(Options& options, RecordOptions& reading);

/// A doubt with the options that settle it: "Nothing says which colour moved first; to settle that, give
/// --first white or --first black."
std::string doubt_text(const Doubt& doubt);

/// A sentence on how a record was read.
struct Remark {
  std::string text;
  /// Whether the record may have been read otherwise than it was meant.
  bool warns = false;
};

/// Names the record's notation unless it is ours, any other that fits, and any result that cannot be right.
std::vector<Remark> remarks_on(const Game& game, const Record& record);
/// Writes to stderr: a warning always, and any other remark unless `--quiet` was given.
void print_remark(const Remark& remark, const std::string& where = "");

bool is_of_unknown_notation(const InputError& error);

/// Holds back the faults that an input opens with, so that a file in another notation is refused once.
class UnknownNotation {
 public:
  /// Reports a fault. The text says where it is, and goes before its cause.
  using Report = std::function<void(const api::Fault&, const std::string&)>;

  /// `units` is "lines" or "games". `in_step` says that a program expects a reply to each, so that a few are
  /// still reported one by one.
  UnknownNotation(std::string units, bool in_step, Report report)
      : units_(std::move(units)), in_step_(in_step), report_(std::move(report)) {}

  /// Returns false once something has been understood: the fault is then the caller's to report.
  bool hold(const api::Fault& fault, const std::string& where);
  /// Reports the faults that are held, and holds no more. Call it before reporting anything else.
  void end_run() {
    release(few);
    in_run_ = false;
  }
  /// Reports the faults that are held, since the writer of the input may be waiting for its error.
  void before_waiting() { release(few); }
  void finish() { release(in_step_ ? few : 2); }

 private:
  static constexpr std::size_t few = 10;

  void release(std::size_t least_to_refuse);

  std::string units_;
  bool in_step_;
  Report report_;
  std::vector<std::pair<api::Fault, std::string>> held_;
  bool in_run_ = true;
  bool refused_ = false;
};

}  // namespace morris
