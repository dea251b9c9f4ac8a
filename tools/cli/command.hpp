// What a command declares and is given. Only command_line.cpp knows the library that parses arguments.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/context.hpp"
#include "tools/cli/status.hpp"

namespace morris {

/// Each call binds an option to a variable, which keeps its value if the option is not given.
class Options {
 public:
  virtual ~Options() = default;

  virtual void flag(const std::string& name, bool& value, const std::string& help) = 0;
  virtual void text(const std::string& name, const std::string& placeholder,
                    std::optional<std::string>& value, const std::string& help) = 0;
  /// One that may be given several times.
  virtual void texts(const std::string& name, const std::string& placeholder,
                     std::vector<std::string>& values, const std::string& help) = 0;
  /// One of `choices`, in either letter case.
  virtual void choice(const std::string& name, const std::vector<std::string>& choices, std::string& value,
                      const std::string& help) = 0;
  /// `--format`, and `--json`, `--pgn` and `--svg` for those of its choices. "text" and "table" stand for
  /// each other, and so do "json" and "jsonl". `value` stays as it is without any of them.
  virtual void format(const std::vector<std::string>& choices, std::string& value,
                      const std::string& help) = 0;
  /// Decimal digits only.
  virtual void number(const std::string& name, std::uint64_t least, std::uint64_t most,
                      std::optional<std::uint64_t>& value, const std::string& help) = 0;
  /// From 0 to 1.
  virtual void share(const std::string& name, std::optional<double>& value, const std::string& help) = 0;
  /// The arguments that follow no option.
  virtual void arguments(const std::string& placeholder, std::vector<std::string>& values,
                         const std::string& help) = 0;
  /// `--threads`, which the context then holds.
  virtual void threads() = 0;
};

struct CommandHelp {
  std::string name;
  std::string summary;
  /// Whole command lines.
  std::vector<std::string> examples;
  /// Another spelling of the name, if there is one.
  std::string alias;
};

class Command {
 public:
  virtual ~Command() = default;

  [[nodiscard]] virtual CommandHelp help() const = 0;
  virtual void declare(Options& options) = 0;
  /// The library's errors may escape: the caller reports them.
  virtual void run(const Context& context) = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

}  // namespace morris
