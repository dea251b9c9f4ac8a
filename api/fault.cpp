#include "api/fault.hpp"

#include <fmt/format.h>

namespace morris {

Exit status_of(const std::exception& error) {
  if (dynamic_cast<const MissingTable*>(&error) != nullptr) return Exit::missing;
  if (dynamic_cast<const DamagedTable*>(&error) != nullptr) return Exit::damaged;
  return dynamic_cast<const InputError*>(&error) != nullptr ? Exit::usage : Exit::system;
}

std::string RemedyText::sentence(std::string_view does) const {
  return fmt::format("This {}, in {}:\n  {}", does, cost, command);
}

}  // namespace morris
