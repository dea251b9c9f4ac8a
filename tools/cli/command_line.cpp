#include "tools/cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "morris/rules.hpp"
#include "morris/text.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/remedy.hpp"

namespace morris {
namespace {

constexpr std::uint64_t max_threads = 1024;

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
    add(name, fmt::format("{}", fmt::join(choices, "|")), help, [=, &value](const std::string& given) {
      value = CLI::detail::to_lower(given);
      if (std::ranges::count(choices, value) == 0) {
        throw InputError(
            fmt::format("{} must be one of {}, not '{}'", name, fmt::join(choices, ", "), given));
      }
    });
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

  void threads() override {
    number("--threads", 1, max_threads, threads_, "Threads to use (default: the processors available)");
  }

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

void parse_and_run(const std::vector<std::unique_ptr<Command>>& commands, int argc, const char* const* argv) {
  CLI::App parser("Solves Nine Men's Morris and its relatives, and gives the perfect move.", "morris");
  parser.set_version_flag("--version", fmt::format("morris {}", version()));
  parser.require_subcommand(0, 1);
  std::optional<std::string> game;
  std::optional<std::string> database;
  std::optional<std::uint64_t> threads;
  std::optional<std::uint64_t> move_limit;
  const auto declare_common = [&](Options& options) {
    options.text("--game", "NAME|FILE", game, "A built-in game or a definition (default: nine-mens-morris)");
    options.number("--move-limit", 1, max_move_limit, move_limit,
                   "Draw after N plies without a capture or placement; the 50-move rule is 100");
    options.text("--db", "DIR", database, "The database (default: $MORRIS_DB, else ~/.local/share/morris)");
  };
  ParserOptions top_level(parser, threads);
  declare_common(top_level);

  Command* chosen = nullptr;
  std::vector<std::string> first_examples;
  for (const auto& command : commands) {
    const CommandHelp help = command->help();
    CLI::App& subcommand = *parser.add_subcommand(help.name, help.summary)->group("Commands");
    subcommand.footer(examples_text(help.examples))->callback([&] { chosen = command.get(); });
    first_examples.push_back(help.examples.front());
    ParserOptions options(subcommand, threads);
    command->declare(options);
    declare_common(options);
  }
  parser.footer(examples_text(first_examples));

  try {
    parser.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return print(parser.help());
  } catch (const CLI::CallForVersion& asked) {
    return print(fmt::format("{}\n", asked.what()));
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{} (see --help)", error.what()));
  }
  if (chosen == nullptr) throw InputError(fmt::format("a command is needed\n\n{}", parser.help()));
  Context context = make_context(game, database, argv[0]);
  if (move_limit) context = context.with_move_limit(static_cast<int>(*move_limit));
  context.threads = static_cast<int>(threads.value_or(0));
  run_in_context(*chosen, context);
}

}  // namespace

Exit run_command_line(const std::vector<std::unique_ptr<Command>>& commands, int argc,
                      const char* const* argv) {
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
