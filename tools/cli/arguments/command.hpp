// A command of the program, and the one description of its options, from which the parser, the manual page
// and the completions are all made. Only command_line.cpp includes the parser's library, which is slow to
// compile.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/arguments/context.hpp"

namespace morris {

struct Option {
  /// The name, such as "--seed". Empty for the arguments that follow no option.
  std::string name;
  /// What stands for the value in the help. Empty for a flag.
  std::string placeholder;
  std::string help;
  /// Stores one value of the option, and throws InputError for a bad one.
  std::function<void(const std::string&)> take;
  /// The values for a shell to complete.
  std::vector<std::string> choices;
  bool repeats = false;
};

/// Each call describes an option and binds it to a variable, which keeps its value if the option is not
/// given. A variable for a number or a choice may be a `std::optional`.
class Options {
 public:
  void flag(const std::string& name, bool& value, const std::string& help);
  void text(const std::string& name, const std::string& placeholder, std::optional<std::string>& value,
            const std::string& help, const std::vector<std::string>& choices = {});
  /// An option that may be given several times. With no name, the arguments that follow no option.
  void texts(const std::string& name, const std::string& placeholder, std::vector<std::string>& values,
             const std::string& help, const std::vector<std::string>& choices = {});
  /// `--format`, and the flags `--json`, `--pgn` and `--svg` for those among its choices. "text" and "table"
  /// stand for each other, and so do "json" and "jsonl".
  void format(const std::vector<std::string>& choices, std::string& value, const std::string& help);
  /// A number from 0 to 1.
  void share(const std::string& name, std::optional<double>& value, const std::string& help);
  /// `--threads`, whose value the command finds in its context.
  void threads();

  /// A whole number, in decimal digits only.
  template <class Value>
  void number(const std::string& name, std::uint64_t least, std::uint64_t most, Value& value,
              const std::string& help) {
    list_.push_back({name, "N", help, [=, &value](const std::string& given) {
                       assign(value, parse_number(name, least, most, given));
                     }});
  }

  /// One of `names`, in either letter case. They are in the order of the variable's enumeration.
  template <class Value>
  void choice(const std::string& name, std::span<const std::string_view> names, Value& value,
              const std::string& help) {
    add_choice(name, {names.begin(), names.end()}, help, [&value](std::size_t i) { assign(value, i); });
  }

  [[nodiscard]] const std::vector<Option>& list() const { return list_; }
  /// The argument of `--threads`. 0 if there is none.
  [[nodiscard]] int threads_given() const { return threads_; }

 private:
  template <class T>
  static void assign(T& value, std::uint64_t number) {
    value = static_cast<T>(number);
  }
  template <class T>
  static void assign(std::optional<T>& value, std::uint64_t number) {
    value = static_cast<T>(number);
  }

  static std::uint64_t parse_number(const std::string& name, std::uint64_t least, std::uint64_t most,
                                    const std::string& given);
  void add_choice(const std::string& name, const std::vector<std::string>& choices, const std::string& help,
                  const std::function<void(std::size_t)>& choose);

  std::vector<Option> list_;
  int threads_ = 0;
  /// The option that chose the format, as it was given. Empty until one has.
  std::string format_option_;
};

/// The choices for a colour, in the order of `Color`.
inline constexpr std::array<std::string_view, 2> color_choices = {"black", "white"};

/// Decodes arguments, and joins them with spaces: a position may be given as several.
std::string argument_text(const std::vector<std::string>& arguments);

struct CommandHelp {
  std::string name;
  std::string summary;
  /// Each example is a whole command line. The first is also shown by `morris --help`.
  std::vector<std::string> examples;
  /// Another spelling of the name, if there is one.
  std::string alias;
};

/// A command's constructor adds its examples, and binds its options to its members.
class Command {
 public:
  Command(std::string name, std::string summary) : help{std::move(name), std::move(summary)} {}
  virtual ~Command() = default;

  /// Runs the command. The library's errors may escape, and the caller reports them.
  virtual void run(const Context& context) = 0;

  CommandHelp help;
  Options options;
};

using Commands = std::vector<std::unique_ptr<Command>>;

}  // namespace morris
