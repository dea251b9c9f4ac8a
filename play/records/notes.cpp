#include "play/records/notes.hpp"

#include <fmt/format.h>

#include "play/notation/folding.hpp"
#include "play/records/brackets.hpp"

namespace morris {

std::vector<std::string_view> brackets_in(std::string_view notes) {
  const FoldedText folded(notes);
  const auto offset = [&](std::size_t place) {
    return folded.original(folded.chars().substr(0, place)).size();
  };
  // A line break ends a comment after ";", and folding has made it a space.
  std::string chars(folded.chars());
  for (std::size_t i = 0; i < chars.size(); ++i) {
    if (notes[offset(i)] == '\n') chars[i] = '\n';
  }
  std::vector<std::string_view> found;
  for (std::size_t start = chars.find_first_of("{("); start != std::string::npos;) {
    const std::optional<std::size_t> length = Brackets().close_within(std::string_view(chars).substr(start));
    if (!length) break;
    found.push_back(notes.substr(offset(start), offset(start + *length) - offset(start)));
    start = chars.find_first_of("{(", start + *length);
  }
  return found;
}

void erase_part(std::string& notes, std::string_view part) {
  const auto begin = static_cast<std::size_t>(part.data() - notes.data());
  const std::string_view before = trim(std::string_view(notes).substr(0, begin));
  const std::string_view after = trim(std::string_view(notes).substr(begin + part.size()));
  notes = fmt::format("{}{}{}", before, before.empty() || after.empty() ? "" : " ", after);
}

}  // namespace morris
