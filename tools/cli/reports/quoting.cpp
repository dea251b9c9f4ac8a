#include "tools/cli/reports/quoting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "morris/text.hpp"

namespace morris {
namespace {

bool is_plain(unsigned char c, std::string_view plain_marks) {
  return (c < 0x80 && std::isalnum(c) != 0) ||
         plain_marks.find(static_cast<char>(c)) != std::string_view::npos;
}

bool needs_no_quotes(std::string_view text, std::string_view plain_marks) {
  return !text.empty() &&
         std::ranges::all_of(text, [&](unsigned char c) { return is_plain(c, plain_marks); });
}

constexpr std::string_view plain_in_posix = "-_./+:,";

/// Quotes text with bytes that a message cannot show. A plain `sh` has no $'...', so printf makes them. The
/// shell drops the line breaks at the end of what that prints, so those follow as they are.
std::string printed_word(std::string_view text) {
  const std::size_t end = text.find_last_not_of('\n') + 1;
  std::string format;
  for (const unsigned char c : text.substr(0, end))
    format += is_plain(c, plain_in_posix) ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
  return fmt::format("\"$(printf '{}'){}\"", format, text.substr(end));
}

std::string posix_word(std::string_view text) {
  if (needs_no_quotes(text, plain_in_posix)) return std::string(text);
  if (printable(text) != text || text.find('\n') != std::string_view::npos) return printed_word(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string powershell_word(std::string_view text) {
  if (needs_no_quotes(text, "-_./\\:") && !text.starts_with('-')) return std::string(text);
  std::string quoted = "'";
  bool is_sum = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    const std::string_view character = text.substr(i, c < 0xC0 ? 1 : c < 0xE0 ? 2 : 3);
    if (character == "'" || character == "‘" || character == "’" || character == "‚" || character == "‛") {
      // PowerShell ends a string at any of these, unless it is doubled.
      quoted += character;
    } else if (c < 0x20 || c == 0x7F || (character >= "\u0080" && character <= "\u009F")) {
      // A message cannot show a control character.
      quoted += fmt::format("'+[char]{}+'", static_cast<unsigned char>(character.back()));
      i += character.size() - 1;
      is_sum = true;
      continue;
    }
    quoted += text[i];
  }
  // Windows PowerShell puts an argument with a space in double quotes, and a last backslash would escape one.
  if (text.ends_with('\\')) quoted += '.';
  return is_sum ? "(" + quoted + "')" : quoted + "'";
}

}  // namespace

std::string shell_word(std::string_view text, Shell shell) {
  return shell == Shell::posix ? posix_word(text) : powershell_word(text);
}

// PowerShell takes a quoted word for text to print, unless it is told to call it.
std::string shell_program(std::string_view path, Shell shell) {
  const std::string word = shell_word(path, shell);
  return shell == Shell::powershell && word != path ? "& " + word : word;
}

}  // namespace morris
