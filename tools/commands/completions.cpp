#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/cli/arguments/command_line.hpp"
#include "tools/cli/io/output.hpp"
#include "tools/commands/commands.hpp"

namespace morris {
namespace {

/// A command's own options, and then those that every command takes.
std::vector<Option> all_options(const Command& command) {
  std::vector<Option> options = command.options.list();
  for (const Option& option : common_options()) options.push_back(option);
  return options;
}

std::string words_of(const std::vector<std::string>& words) {
  return fmt::format("{}", fmt::join(words, " "));
}

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text)
    result += special.find(c) == std::string_view::npos ? std::string(1, c) : std::string{'\\', c};
  return result;
}

/// Quotes text in a way that all three shells read alike.
std::string in_double_quotes(std::string_view text) { return '"' + with_backslashes(text, "\"$\\") + '"'; }

bool takes_path(const Option& option) {
  return option.placeholder.ends_with("FILE") || option.placeholder == "DIR";
}

std::string bash_cases(const std::string& command, const std::vector<Option>& options) {
  std::string cases;
  std::vector<std::string> names;
  std::string arguments;
  for (const Option& option : options) {
    const std::string offer =
        fmt::format("words='{}' paths={}", words_of(option.choices), takes_path(option) ? 1 : 0);
    if (option.name.empty()) {
      arguments = offer;
    } else {
      names.push_back(option.name);
      if (!option.placeholder.empty())
        cases += fmt::format("    '{} {}') {} ;;\n", command, option.name, offer);
    }
  }
  return cases + fmt::format("    '{} '*) {}{}options='{}' ;;\n", command, arguments,
                             arguments.empty() ? "" : " ", words_of(names));
}

std::string for_bash(const Commands& commands) {
  std::vector<std::string> names;
  std::string cases;
  for (const auto& command : commands) {
    names.push_back(command->help.name);
    cases += bash_cases(command->help.name, all_options(*command));
  }
  std::vector<Option> first = common_options();
  first.push_back({.placeholder = "COMMAND", .choices = names});
  return fmt::format(R"(# shellcheck shell=bash
_morris() {{
  local word command='' words='' options='' paths=0 current=${{COMP_WORDS[COMP_CWORD]}}
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case $word in {0}) command=$word && break ;; esac
  done
  case "$command ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{1}{2}  esac
  [[ $current != -* && ($paths == 1 || -n $words) ]] || words+=" $options"
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  ((paths == 0)) || compopt -o default 2>/dev/null || true
}}
complete -F _morris morris
)",
                     fmt::join(names, " | "), cases, bash_cases("", first));
}

std::string zsh_specs(const std::vector<Option>& options) {
  std::string specs;
  for (const Option& option : options) {
    std::string action = option.choices.empty() ? " " : '(' + words_of(option.choices) + ')';
    if (takes_path(option))
      action =
          option.choices.empty() ? "_files" : fmt::format("{{compadd {}; _files}}", words_of(option.choices));
    const std::string head =
        option.name.empty() ? "*" : fmt::format("{}[{}]", option.name, with_backslashes(option.help, "[]:"));
    specs += " \\\n      " +
             in_double_quotes(option.placeholder.empty() ? head : fmt::format("{}:value:{}", head, action));
  }
  return specs;
}

std::string for_zsh(const Commands& commands) {
  std::string names;
  std::string cases;
  for (const auto& command : commands) {
    names += "\n  " + in_double_quotes(command->help.name + ':' + command->help.summary);
    cases += fmt::format("  {}) _arguments{} ;;\n", command->help.name, zsh_specs(all_options(*command)));
  }
  return fmt::format(R"(#compdef morris
local context state state_descr line
local -A opt_args
local -a names=({})
_arguments{} '1:command:->command' '*::argument:->rest' && return
[[ $state == command ]] && {{ _describe command names; return }}
case $words[1] in
{}esac
)",
                     names, zsh_specs(common_options()), cases);
}

std::string fish_lines(const std::string& condition, const std::vector<Option>& options) {
  std::string lines;
  for (const Option& option : options) {
    lines += "complete -c morris -n " + condition;
    if (!option.name.empty()) {
      lines += fmt::format(" -l {} -d {}", option.name.substr(2), in_double_quotes(option.help));
      if (!option.placeholder.empty()) lines += " -r";
    }
    if (!option.choices.empty()) lines += " -a " + in_double_quotes(words_of(option.choices));
    lines += takes_path(option) ? " -F\n" : " -f\n";
  }
  return lines;
}

std::string for_fish(const Commands& commands) {
  std::string text = "complete -c morris -f\n" + fish_lines("__fish_use_subcommand", common_options());
  for (const auto& command : commands) {
    text += fmt::format("complete -c morris -n __fish_use_subcommand -a {} -d {}\n", command->help.name,
                        in_double_quotes(command->help.summary));
    text += fish_lines(fmt::format("'__fish_seen_subcommand_from {}'", command->help.name),
                       all_options(*command));
  }
  return text;
}

class Completions final : public Command {
 public:
  explicit Completions(const Commands& commands)
      : Command("completions", "Write the script that completes these commands in a shell"),
        commands_(commands) {
    help.examples = {"source <(morris completions bash)"};
    options.texts("", "SHELL", shells_, "bash, zsh or fish", {"bash", "zsh", "fish"});
  }

  void run(const Context& /*context*/) override {
    const std::string shell = words_of(shells_);
    if (shell == "bash") return print(for_bash(commands_));
    if (shell == "zsh") return print(for_zsh(commands_));
    if (shell == "fish") return print(for_fish(commands_));
    throw InputError("completions needs one of bash, zsh and fish");
  }

 private:
  const Commands& commands_;
  std::vector<std::string> shells_;
};

}  // namespace

std::unique_ptr<Command> completions_command(const Commands& commands) {
  return std::make_unique<Completions>(commands);
}

}  // namespace morris
