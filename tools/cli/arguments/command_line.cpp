#include "tools/cli/arguments/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "morris/files.hpp"
#include "morris/rules.hpp"
#include "morris/text.hpp"
#include "platform/paths.hpp"
#include "platform/process.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/cli/reports/remedy.hpp"

namespace morris {
namespace {

/// The options that every command takes, and their variables.
struct CommonArguments {
  std::optional<std::string> game;
  std::optional<int> move_limit;
  std::optional<std::string> database;
  std::optional<std::string> encoding;
  bool quiet = false;
  Options options;

  CommonArguments() {
    options.text("--game", "NAME|FILE", game, "A built-in game or a definition (default: nine-mens-morris)",
                 Game::built_in_names());
    options.number("--move-limit", 1, max_move_limit, move_limit,
                   "Draw after N plies without a capture or placement; the 50-move rule is 100");
    options.text("--db", "DIR", database,
                 fmt::format("The database: a folder, a .morris file or a URL (default: $MORRIS_DB, else {})",
                             user_folders().data_pattern));
    options.text("--encoding", "NAME", encoding,
                 "How the files that are read are encoded, unless in UTF-8 or Latin-1",
                 {"utf-16", "windows-1252"});
    options.flag("--quiet", quiet, "Write no progress and no notes, only results, warnings and errors");
  }
};

void add_options(CLI::App& parser, const Options& options) {
  for (const Option& option : options.list()) {
    if (option.placeholder.empty()) {
      parser.add_flag_callback(option.name, [&option] { option.take(""); }, option.help);
      continue;
    }
    const bool is_named = !option.name.empty();
    const CLI::callback_t take_each = [&option](const CLI::results_t& values) {
      for (const std::string& value : values) option.take(value);
      return true;
    };
    CLI::Option* added =
        parser.add_option(is_named ? option.name : option.placeholder, take_each, option.help);
    added->type_name(is_named ? option.placeholder : "");
    // To CLI11, a negative maximum is no maximum.
    if (option.repeats) added->expected(1, -1)->allow_extra_args(!is_named);
  }
}

std::string examples_text(const std::vector<std::string>& examples) {
  return fmt::format("Examples:\n  {}", fmt::join(examples, "\n  "));
}

std::unique_ptr<CLI::App> make_parser(const Commands& commands, const Options& common) {
  auto parser = std::make_unique<CLI::App>(program_summary, "morris");
  parser->set_version_flag("--version", fmt::format("morris {}", version()));
  parser->require_subcommand(0, 1);
  add_options(*parser, common);

  std::vector<std::string> first_examples;
  for (const auto& command : commands) {
    const CommandHelp& help = command->help;
    CLI::App& subcommand = *parser->add_subcommand(help.name, help.summary)->group("Commands");
    subcommand.footer(examples_text(help.examples));
    if (!help.alias.empty()) subcommand.alias(help.alias);
    first_examples.push_back(help.examples.front());
    add_options(subcommand, command->options);
    add_options(subcommand, common);
  }
  parser->footer(examples_text(first_examples));
  return parser;
}

/// Counts the letters added, dropped or changed, and the neighbours swapped.
std::size_t edit_distance(std::string_view one, std::string_view other) {
  std::vector edits(one.size() + 1, std::vector<std::size_t>(other.size() + 1));
  for (std::size_t i = 0; i <= one.size(); ++i) {
    for (std::size_t j = 0; j <= other.size(); ++j) {
      std::size_t& least = edits[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      least = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1,
                        edits[i - 1][j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
        least = std::min(least, edits[i - 2][j - 2] + 1);
    }
  }
  return edits.back().back();
}

/// Suggests the command that the word begins, or else the nearest. CLI11 would only call the word unexpected.
[[noreturn]] void refuse_command(const Commands& commands, const std::string& word) {
  std::vector<std::string> names;
  for (const auto& command : commands) names.push_back(command->help.name);
  const auto distance = [typed = fold(word)](const std::string& name) {
    return typed.size() > 1 && name.starts_with(typed) ? 0 : edit_distance(typed, name);
  };
  const std::string nearest = std::ranges::min(names, {}, distance);
  throw InputError(fmt::format("there is no command {}; {}", in_quotes(word),
                               2 * distance(nearest) <= nearest.size()
                                   ? fmt::format("did you mean '{}'?", nearest)
                                   : fmt::format("the commands are {}", fmt::join(names, ", "))));
}

/// People name the game as if it were an argument. A file that has such a name is left to the command.
void refuse_game_among(const std::vector<std::string>& words) {
  const std::vector<std::string> names = Game::built_in_names();
  for (const std::string& word : words) {
    const std::string name = fold(word);
    if (std::ranges::count(names, name) != 0 && !is_file(word))
      throw InputError(fmt::format("{} is a game: choose it with --game {}", in_quotes(word), name));
  }
}

void parse_and_run(const Commands& commands, const std::vector<std::string>& arguments) {
  CommonArguments common;
  const std::unique_ptr<CLI::App> parser = make_parser(commands, common.options);
  try {
    // CLI11 takes the arguments from the back.
    parser->parse(std::vector<std::string>(arguments.rbegin(), arguments.rend() - 1));
  } catch (const CLI::CallForHelp&) {
    return print(parser->help());
  } catch (const CLI::CallForVersion& asked) {
    return print(fmt::format("{}\n", asked.what()));
  } catch (const CLI::ParseError& error) {
    const std::vector<std::string> before_command = parser->remaining();
    const std::vector<std::string> unexpected = parser->remaining(/*recurse=*/true);
    refuse_game_among(unexpected);
    if (!before_command.empty() && !before_command[0].starts_with('-') &&
        (parser->get_subcommands().empty() || before_command[0] == arguments[1]))
      refuse_command(commands, before_command[0]);
    throw InputError(fmt::format("{} ({})", error.what(), help_hint(unexpected)));
  }
  if (parser->get_subcommands().empty())
    throw InputError(fmt::format("a command is needed\n\n{}", parser->help()));
  const CLI::App& chosen = *parser->get_subcommands().front();
  for (const CLI::Option* option : chosen.get_options(&CLI::Option::get_positional))
    refuse_game_among(option->results());

  set_quiet(common.quiet);
  const std::string encoding = common.encoding.value_or("");
  // An unknown name is refused even where no file is read, and once for any number of files.
  if (common.encoding) decode("\n", encoding);
  Context context = make_context(common.game, common.database, encoding, arguments[0]);
  if (common.move_limit) context = context.with_move_limit(*common.move_limit);
  const auto is_chosen = [&](const auto& each) { return each->help.name == chosen.get_name(); };
  Command& command = **std::ranges::find_if(commands, is_chosen);
  context.threads = command.options.threads_given();
  try {
    command.run(context);
  } catch (const Error& error) {
    report_failure(explain(context, error));
  }
}

}  // namespace

Exit run_command_line(const Commands& commands, const std::vector<std::string>& arguments) {
  const auto fail = [](Exit status, std::string_view message) {
    note_failure(status);
    print_message(fmt::format("morris: {}", message));
  };
  try {
    parse_and_run(commands, arguments);
    flush_output();
  } catch (const OutputClosed&) {  // NOLINT(bugprone-empty-catch): the failures found so far stand
  } catch (const InputError& error) {
    fail(Exit::usage, with_advice(error));
  } catch (const std::bad_alloc&) {
    fail(Exit::system, "out of memory");
  } catch (const std::exception& error) {
    fail(status_of(error), error.what());
  }
  return exit_status();
}

std::string help_text(const Commands& commands, const std::string& name) {
  CommonArguments unused;
  const std::unique_ptr<CLI::App> parser = make_parser(commands, unused.options);
  if (name.empty()) return parser->help();
  const auto named = parser->get_subcommands([&](CLI::App* command) { return command->check_name(name); });
  if (named.empty()) refuse_command(commands, name);
  return named.front()->help("morris");
}

std::vector<Option> common_options() {
  static CommonArguments unused;
  std::vector<Option> list = unused.options.list();
  list.push_back({"--help", "", "Show the options of a command"});
  return list;
}

// AsSizeValue gives only the unit's size: it takes no fraction, and reads "-1" as 2^64 - 1.
std::uint64_t parse_size(std::string_view option, const std::string& text) {
  const std::string number = text.substr(0, text.find_first_not_of("0123456789."));
  std::string unit = "1 " + fold(text.substr(number.size()));
  try {
    CLI::AsSizeValue(/*kb_is_1000=*/unit.ends_with('b'))(unit);
    double count = 0;
    const double size = CLI::detail::lexical_cast(number, count) ? count * std::stod(unit) : 0;
    if (size >= 1 && size < 1e18) return static_cast<std::uint64_t>(size);
  } catch (const CLI::ValidationError&) {  // NOLINT(bugprone-empty-catch): the message below is plainer
  }
  throw InputError(fmt::format("{} must be a size such as 4G or 1500MB, not '{}'", option, text));
}

}  // namespace morris
