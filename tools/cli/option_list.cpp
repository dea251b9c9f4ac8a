#include "tools/cli/option_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "morris/rules.hpp"

namespace morris {
namespace {

constexpr const char* game_placeholder = "NAME|FILE";

class OptionLister final : public Options {
 public:
  explicit OptionLister(std::vector<ListedOption>& listed) : listed_(listed) {}

  void flag(const std::string& name, bool&, const std::string& help) override {
    listed_.push_back({name, "", help});
  }

  void text(const std::string& name, const std::string& placeholder, std::optional<std::string>&,
            const std::string& help) override {
    listed_.push_back({name, placeholder, help});
    if (placeholder == game_placeholder) listed_.back().choices = Game::built_in_names();
  }

  void texts(const std::string& name, const std::string& placeholder, std::vector<std::string>&,
             const std::string& help) override {
    listed_.push_back({name, placeholder, help});
  }

  void choice(const std::string& name, const std::vector<std::string>& choices, std::string&,
              const std::string& help) override {
    listed_.push_back({name, fmt::format("{}", fmt::join(choices, "|")), help, choices});
  }

  void format(const std::vector<std::string>& choices, std::string& value, const std::string& help) override {
    choice("--format", choices, value, help);
    for (const FormatFlag& flag : format_flags(choices)) listed_.push_back({flag.name, "", flag.help});
  }

  void number(const std::string& name, std::uint64_t, std::uint64_t, std::optional<std::uint64_t>&,
              const std::string& help) override {
    listed_.push_back({name, "N", help});
  }

  void share(const std::string& name, std::optional<double>&, const std::string& help) override {
    listed_.push_back({name, "SHARE", help});
  }

  void arguments(const std::string& placeholder, std::vector<std::string>&,
                 const std::string& help) override {
    listed_.push_back({"", placeholder, help});
  }

  void threads() override { listed_.push_back({"--threads", "N", threads_help}); }

 private:
  std::vector<ListedOption>& listed_;
};

}  // namespace

void CommonOptions::declare(Options& options) {
  options.text("--game", game_placeholder, game,
               "A built-in game or a definition (default: nine-mens-morris)");
  options.number("--move-limit", 1, max_move_limit, move_limit,
                 "Draw after N plies without a capture or placement; the 50-move rule is 100");
  options.text("--db", "DIR", database, "The database (default: $MORRIS_DB, else ~/.local/share/morris)");
  options.flag("--quiet", quiet, "Write no progress and no notes, only results, warnings and errors");
}

std::vector<FormatFlag> format_flags(const std::vector<std::string>& formats) {
  std::vector<FormatFlag> flags;
  for (const std::string& format : formats) {
    if (format == "json" || format == "jsonl" || format == "pgn" || format == "svg")
      flags.push_back(
          {format == "jsonl" ? "--json" : "--" + format, format, "The same as --format " + format});
  }
  return flags;
}

std::vector<ListedCommand> list_commands(const Commands& commands) {
  std::vector<ListedCommand> listed;
  ListedOption topic{.placeholder = "COMMAND", .help = "Without one, it lists them"};
  for (const auto& command : commands) {
    listed.push_back({command->help()});
    OptionLister lister(listed.back().options);
    command->declare(lister);
    topic.choices.push_back(listed.back().help.name);
  }
  listed.push_back({{"help", help_summary, {"morris help query"}}, {topic}});
  return listed;
}

std::vector<ListedOption> list_common_options() {
  std::vector<ListedOption> listed;
  OptionLister lister(listed);
  CommonOptions().declare(lister);
  listed.push_back({"--help", "", help_summary});
  return listed;
}

}  // namespace morris
