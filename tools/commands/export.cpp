#include <fmt/format.h>

#include <array>
#include <utility>

#include "morris/notation.hpp"
#include "morris/rules.hpp"
#include "morris/stats.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/play_sample.hpp"
#include "tools/cli/remedy.hpp"
#include "tools/cli/scope.hpp"
#include "tools/commands/commands.hpp"
#include "tools/json/json.hpp"

namespace morris {
namespace {

class Export final : public Command {
 public:
  [[nodiscard]] CommandHelp help() const override {
    return {"export",
            "Write positions with their values, as CSV or JSON Lines",
            {"morris export --sample 1000000 --seed 7 --format jsonl",
             "morris export --subspace 4,4,0,0 --zugzwang", "morris export --value win --min-plies 201",
             "morris export --from-play --sample 1000000 --random-moves 0.2"}};
  }

  void declare(Options& options) override {
    scope_.declare(options);
    options.number("--sample", 1, UINT32_MAX, sample_,
                   "Draw N positions, uniformly up to symmetry and with replacement");
    options.number("--seed", 0, UINT64_MAX, seed_, "The seed of the sample (default: 1)");
    options.format({"csv", "jsonl"}, format_, "How to write them (default: csv)");
    options.choice("--value", {names.begin(), names.end()}, value_, "Only this value for the side to move");
    options.number("--min-plies", 0, INT32_MAX, min_plies_, "Only wins and losses at least this long");
    options.number("--max-plies", 0, INT32_MAX, max_plies_, "Only wins and losses at most this long");
    options.flag("--zugzwang", zugzwang_,
                 "Only mutual zugzwangs: each side would rather the other had to move");
    from_play_.declare(options);
    options.threads();
  }

  void run(const Context& context) override {
    if (from_play_.is_chosen()) return run_from_play(context);
    if (seed_ && !sample_) throw InputError("--seed needs --sample");
    try {
      write_positions(context, filter());
    } catch (const MissingTable& error) {
      const Depths depths = min_plies_ || max_plies_ ? Depths::all : Depths::none;
      report_failure(explain_wanting(context, error, depths, /*ranks=*/false));
    }
  }

 private:
  /// In the order of `Outcome`.
  static constexpr std::array<const char*, 3> names = {"loss", "draw", "win"};

  void write_positions(const Context& context, const Filter& chosen) const {
    const Database database = context.open_required(Database::default_cache_bytes);
    const std::vector<Subspace> subspaces = scope_.subspaces(database);
    const bool csv = format_ == "csv";
    // Held back, so that a sample that cannot be drawn writes nothing.
    const bool limited = rules_of(context.game).move_limit != 0;
    std::string_view header = !csv      ? ""
                              : limited ? "position,value,plies,to_capture\n"
                                        : "position,value,plies\n";
    const auto write = [&](const Position& position, const Value& value) {
      print(std::exchange(header, ""));
      print(csv ? fmt::format("\"{}\",{},{}{}\n", to_text(context.game, position), to_text(value.outcome),
                              field_of(value.plies), limited ? ',' + field_of(value.to_capture) : "")
                : json::exported(context.game, position, value) + '\n');
    };

    const Job job{.threads = context.threads, .note = print_message};
    if (sample_) {
      sample_positions(database, subspaces, chosen, *sample_, seed_.value_or(1), write, job);
    } else {
      list_positions(database, subspaces, chosen, write, job);
    }
    print(header);
  }

  void run_from_play(const Context& context) const {
    if (!sample_) throw InputError("--from-play needs --sample N, the number of positions");
    if (scope_.is_narrowed() || !value_.empty() || min_plies_ || max_plies_ || zugzwang_) {
      throw InputError(
          "--from-play plays whole games and keeps every new position, so it takes no "
          "--subspace, --up-to, --value, --min-plies, --max-plies or --zugzwang");
    }
    from_play_.write(context, *sample_, seed_.value_or(1), format_ == "csv");
  }

  [[nodiscard]] Filter filter() const {
    Filter chosen{.zugzwang = zugzwang_};
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (value_ == names[i]) chosen.outcome = static_cast<Outcome>(i);
    }
    if (min_plies_) chosen.min_plies = static_cast<int>(*min_plies_);
    if (max_plies_) chosen.max_plies = static_cast<int>(*max_plies_);
    if (max_plies_ && min_plies_ > max_plies_) throw InputError("--min-plies is greater than --max-plies");
    if (chosen.outcome == Outcome::draw && (min_plies_ || max_plies_))
      throw InputError("a draw has no plies to filter by");
    return chosen;
  }

  Scope scope_;
  PlaySample from_play_;
  std::optional<std::uint64_t> sample_;
  std::optional<std::uint64_t> seed_;
  std::string format_ = "csv";
  std::string value_;
  std::optional<std::uint64_t> min_plies_;
  std::optional<std::uint64_t> max_plies_;
  bool zugzwang_ = false;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<Export>(); }

}  // namespace morris
