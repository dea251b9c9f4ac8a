#include "tools/cli/arguments/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "morris/files.hpp"
#include "morris/text.hpp"

namespace morris {
namespace {

constexpr std::uint64_t max_threads = 1024;

std::string choices_text(const std::vector<std::string>& choices) {
  return fmt::format("{}", fmt::join(choices, "|"));
}

std::size_t index_among(const std::string& option, const std::vector<std::string>& choices,
                        const std::string& given) {
  const auto found = std::ranges::find(choices, fold(given));
  if (found != choices.end()) return found - choices.begin();
  throw InputError(fmt::format("{} must be one of {}, not '{}'", option, fmt::join(choices, ", "), given));
}

std::string format_among(const std::vector<std::string>& choices, const std::string& given) {
  for (const auto& [name, synonym] :
       {std::pair("text", "table"), {"table", "text"}, {"json", "jsonl"}, {"jsonl", "json"}}) {
    if (fold(given) == name && std::ranges::count(choices, synonym) != 0) return synonym;
  }
  return choices[index_among("--format", choices, given)];
}

}  // namespace

void Options::flag(const std::string& name, bool& value, const std::string& help) {
  list_.push_back({name, "", help, [&value](const std::string&) { value = true; }});
}

void Options::text(const std::string& name, const std::string& placeholder, std::optional<std::string>& value,
                   const std::string& help, const std::vector<std::string>& choices) {
  list_.push_back({name, placeholder, help, [&value](const std::string& given) { value = given; }, choices});
}

void Options::texts(const std::string& name, const std::string& placeholder, std::vector<std::string>& values,
                    const std::string& help, const std::vector<std::string>& choices) {
  const auto take = [&values](const std::string& given) { values.push_back(given); };
  list_.push_back({name, placeholder, help, take, choices, /*repeats=*/true});
}

void Options::format(const std::vector<std::string>& choices, std::string& value, const std::string& help) {
  const auto choose = [this, choices, &value](const std::string& given, const std::string& spelled) {
    const std::string chosen = format_among(choices, given);
    if (!format_option_.empty() && chosen != value)
      throw InputError(fmt::format("choose one of {} and {}", format_option_, spelled));
    format_option_ = spelled;
    value = chosen;
  };
  list_.push_back({"--format", choices_text(choices), help,
                   [=](const std::string& given) { choose(given, "--format " + given); }, choices});
  for (const std::string& format : choices) {
    if (format != "json" && format != "jsonl" && format != "pgn" && format != "svg") continue;
    const std::string name = format == "jsonl" ? "--json" : "--" + format;
    list_.push_back(
        {name, "", "The same as --format " + format, [=](const std::string&) { choose(format, name); }});
  }
}

void Options::share(const std::string& name, std::optional<double>& value, const std::string& help) {
  list_.push_back({name, "SHARE", help, [=, &value](const std::string& given) {
                     char* end = nullptr;
                     value = std::strtod(given.c_str(), &end);
                     if (!given.empty() && *end == '\0' && *value >= 0 && *value <= 1) return;
                     throw InputError(
                         fmt::format("{} must be a number from 0 to 1, such as 0.25, not '{}'", name, given));
                   }});
}

void Options::threads() {
  number("--threads", 1, max_threads, threads_, "Threads to use (default: the processors available)");
}

// CLI11 would read "-1" as 2^64 - 1, and "010" as 8.
std::uint64_t Options::parse_number(const std::string& name, std::uint64_t least, std::uint64_t most,
                                    const std::string& given) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(given.data(), given.data() + given.size(), number);
  if (error == std::errc() && end == given.data() + given.size() && number >= least && number <= most)
    return number;
  throw InputError(
      fmt::format("{} must be a whole number from {} to {}, not '{}'", name, least, most, given));
}

void Options::add_choice(const std::string& name, const std::vector<std::string>& choices,
                         const std::string& help, const std::function<void(std::size_t)>& choose) {
  list_.push_back({name, choices_text(choices), help,
                   [=](const std::string& given) { choose(index_among(name, choices, given)); }, choices});
}

std::string argument_text(const std::vector<std::string>& arguments) {
  try {
    return decode(fmt::format("{}", fmt::join(arguments, " ")));
  } catch (const ReadError& error) {
    // The error's advice is dropped, since `--encoding` is for files alone.
    throw InputError(fmt::format("cannot read the arguments: {}", error.what()));
  }
}

}  // namespace morris
