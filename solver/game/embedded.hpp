// Files that the build compiles into the program (see cmake/Embed.cmake).
#pragma once

#include <span>
#include <string_view>

namespace morris {

struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

/// data/games/
std::span<const EmbeddedFile> embedded_games();

}  // namespace morris
