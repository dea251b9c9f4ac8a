#include "platform/paths.hpp"

#include <fmt/format.h>

#include "morris/errors.hpp"

namespace morris {

void throw_system_error(std::string_view action, const std::filesystem::path& path, std::error_code cause) {
  throw SystemError(fmt::format("cannot {} {}: {}", action, path.string(), cause.message()));
}

std::filesystem::path nearest_existing(const std::filesystem::path& path) {
  std::filesystem::path above = path;
  while (above.has_relative_path() && !is_there(above)) above = above.parent_path();
  return above.empty() ? "." : above;
}

}  // namespace morris
