#include "tools/cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "morris/text.hpp"
#include "tools/cli/nearest.hpp"
#include "tools/cli/option_list.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/remedy.hpp"

namespace morris {
namespace {

constexpr std::uint64_t max_threads = 1024;

/// In either letter case.
std::string one_of(const std::string& option, const std::vector<std::string>& choices,
                   const std::string& given) {
  std::string chosen = CLI::detail::to_lower(given);
  if (std::ranges::count(choices, chosen) != 0) return chosen;
  throw InputError(fmt::format("{} must be one of {}, not '{}'", option, fmt::join(choices, ", "), given));
}

std::string format_among(const std::vector<std::string>& choices, const std::string& given) {
  constexpr std::array<std::pair<const char*, const char*>, 4> synonyms = {
      {{"text", "table"}, {"table", "text"}, {"json", "jsonl"}, {"jsonl", "json"}}};
  for (const auto& [name, synonym] : synonyms) {
    if (CLI::detail::to_lower(given) == name && std::ranges::count(choices, synonym) != 0) return synonym;
  }
  return one_of("--format", choices, given);
}

/// People name the game as if it were an argument. A file that has such a name is left to the command.
void refuse_game_among(const std::vector<std::string>& words) {
  const std::vector<std::string> names = Game::built_in_names();
  for (const std::string& word : words) {
    const std::string name = CLI::detail::to_lower(word);
    if (std::error_code ignored;
        std::ranges::count(names, name) != 0 && !std::filesystem::is_regular_file(word, ignored))
      throw InputError(fmt::format("{} is a game: choose it with --game {}", in_quotes(word), name));
  }
}

/// The arguments of the chosen command that follow no option.
std::vector<std::string> plain_arguments(const CLI::App& parser) {
  std::vector<std::string> words;
  for (const CLI::App* command : parser.get_subcommands()) {
    for (const CLI::Option* option : command->get_options(&CLI::Option::get_positional))
      std::ranges::copy(option->results(), std::back_inserter(words));
  }
  return words;
}

class ParserOptions final : public Options {
 public:
  ParserOptions(CLI::App& parser, std::optional<std::uint64_t>& threads)
      : parser_(parser), threads_(threads) {}

  void flag(const std::string& name, bool& value, const std::string& help) override {
    parser_.add_flag(name, value, help);
  }

  void text(const std::string& name, const std::string& placeholder, std::optional<std::string>& value,
            const std::string& help) override {
    add(name, placeholder, help, [&value](const std::string& given) { value = given; });
  }

  void texts(const std::string& name, const std::string& placeholder, std::vector<std::string>& values,
             const std::string& help) override {
    parser_.add_option(name, values, help)->type_name(placeholder)->allow_extra_args(false);
  }

  void choice(const std::string& name, const std::vector<std::string>& choices, std::string& value,
              const std::string& help) override {
    add(name, fmt::format("{}", fmt::join(choices, "|")), help,
        [=, &value](const std::string& given) { value = one_of(name, choices, given); });
  }

  void format(const std::vector<std::string>& choices, std::string& value, const std::string& help) override {
    const auto choose = [choices, &value, earlier = std::make_shared<std::string>()](
                            const std::string& given, const std::string& spelled) {
      const std::string chosen = format_among(choices, given);
      if (!earlier->empty() && chosen != value)
        throw InputError(fmt::format("choose one of {} and {}", *earlier, spelled));
      *earlier = spelled;
      value = chosen;
    };
    add("--format", fmt::format("{}", fmt::join(choices, "|")), help,
        [=](const std::string& given) { choose(given, "--format " + given); });
    for (const FormatFlag& flag : format_flags(choices))
      parser_.add_flag_callback(flag.name, [=] { choose(flag.format, flag.name); }, flag.help);
  }

  // CLI11 reads "-1" as 2^64 - 1 and "010" as 8.
  void number(const std::string& name, std::uint64_t least, std::uint64_t most,
              std::optional<std::uint64_t>& value, const std::string& help) override {
    add(name, "N", help, [=, &value](const std::string& given) {
      std::uint64_t parsed = 0;
      const auto [end, error] = std::from_chars(given.data(), given.data() + given.size(), parsed);
      if (error != std::errc() || end != given.data() + given.size() || parsed < least || parsed > most) {
        throw InputError(
            fmt::format("{} must be a whole number from {} to {}, not '{}'", name, least, most, given));
      }
      value = parsed;
    });
  }

  void share(const std::string& name, std::optional<double>& value, const std::string& help) override {
    add(name, "SHARE", help, [=, &value](const std::string& given) {
      double parsed = 0;
      const bool good = CLI::detail::lexical_cast(given, parsed) && parsed >= 0 && parsed <= 1;
      if (!good)
        throw InputError(fmt::format("{} must be a number from 0 to 1, such as 0.25, not '{}'", name, given));
      value = parsed;
    });
  }

  void arguments(const std::string& placeholder, std::vector<std::string>& values,
                 const std::string& help) override {
    parser_.add_option(placeholder, values, help)->type_name("");
  }

  void threads() override { number("--threads", 1, max_threads, threads_, threads_help); }

 private:
  void add(const std::string& name, const std::string& placeholder, const std::string& help,
           const std::function<void(const std::string&)>& take) {
    parser_.add_option_function<std::string>(name, take, help)->type_name(placeholder);
  }

  CLI::App& parser_;
  std::optional<std::uint64_t>& threads_;
};

std::string examples_text(const std::vector<std::string>& examples) {
  return fmt::format("Examples:\n  {}", fmt::join(examples, "\n  "));
}

void run_in_context(Command& command, const Context& context) {
  try {
    command.run(context);
  } catch (const Error& error) {
    report_failure(explain(context, error));
  }
}

/// CLI11 would only say that it does not expect the word.
[[noreturn]] void refuse_command(const CLI::App& parser, const std::string& word) {
  std::vector<std::string> names;
  for (const CLI::App* command : parser.get_subcommands({})) names.push_back(command->get_name());
  const std::optional<std::string> meant = nearest(CLI::detail::to_lower(word), names);
  throw InputError(fmt::format("there is no command {}; {}", in_quotes(word),
                               meant ? fmt::format("did you mean '{}'?", *meant)
                                     : fmt::format("the commands are {}", fmt::join(names, ", "))));
}

void print_help(const CLI::App& parser, const std::string& topic) {
  // Asking the parser itself would give the help of `help`.
  if (topic.empty())
    return print(parser.get_formatter()->make_help(&parser, "morris", CLI::AppFormatMode::Normal));
  const auto named =
      parser.get_subcommands([&](const CLI::App* command) { return command->check_name(topic); });
  if (named.empty()) refuse_command(parser, topic);
  print(named.front()->help("morris"));
}

void parse_and_run(const Commands& commands, int argc, const char* const* argv) {
  CLI::App parser(program_summary, "morris");
  parser.set_version_flag("--version", fmt::format("morris {}", version()));
  parser.require_subcommand(0, 1);
  std::optional<std::uint64_t> threads;
  CommonOptions common;
  ParserOptions top_level(parser, threads);
  common.declare(top_level);

  Command* chosen = nullptr;
  std::vector<std::string> first_examples;
  for (const auto& command : commands) {
    const CommandHelp help = command->help();
    CLI::App& subcommand = *parser.add_subcommand(help.name, help.summary)->group("Commands");
    subcommand.footer(examples_text(help.examples))->callback([&] { chosen = command.get(); });
    first_examples.push_back(help.examples.front());
    ParserOptions options(subcommand, threads);
    command->declare(options);
    common.declare(options);
    if (!help.alias.empty()) subcommand.alias(help.alias);
  }
  std::string topic;
  CLI::App& help = *parser.add_subcommand("help", help_summary)->group("Commands");
  help.add_option("COMMAND", topic)->type_name("");
  ParserOptions of_help(help, threads);
  common.declare(of_help);
  parser.footer(examples_text(first_examples));

  try {
    parser.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return print(parser.help());
  } catch (const CLI::CallForVersion& asked) {
    return print(fmt::format("{}\n", asked.what()));
  } catch (const CLI::ParseError& error) {
    const std::vector<std::string> rest = parser.remaining();
    refuse_game_among(parser.remaining(/*recurse=*/true));
    if (!rest.empty() && !rest[0].starts_with('-') &&
        (parser.get_subcommands().empty() || rest[0] == argv[1]))
      refuse_command(parser, rest[0]);
    throw InputError(fmt::format("{} ({})", error.what(), help_hint(parser.remaining(/*recurse=*/true))));
  }
  refuse_game_among(plain_arguments(parser));
  if (help.parsed()) return print_help(parser, topic);
  if (chosen == nullptr) throw InputError(fmt::format("a command is needed\n\n{}", parser.help()));
  set_quiet(common.quiet);
  Context context = make_context(common.game, common.database, argv[0]);
  if (common.move_limit) context = context.with_move_limit(static_cast<int>(*common.move_limit));
  context.threads = static_cast<int>(threads.value_or(0));
  run_in_context(*chosen, context);
}

}  // namespace

Exit run_command_line(const Commands& commands, int argc, const char* const* argv) {
  const auto fail = [](Exit status, std::string_view message) {
    note_failure(status);
    print_message(fmt::format("morris: {}", message));
  };
  try {
    parse_and_run(commands, argc, argv);
    flush_output();
  } catch (const OutputClosed&) {  // NOLINT(bugprone-empty-catch): the failures found so far stand
  } catch (const InputError& error) {
    fail(Exit::usage, error.what());
  } catch (const std::bad_alloc&) {
    fail(Exit::system, "out of memory");
  } catch (const std::exception& error) {
    fail(Exit::system, error.what());
  }
  return exit_status();
}

}  // namespace morris
