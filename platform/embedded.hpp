// Files that the build compiles into the program (see cmake/Embed.cmake).
#pragma once

#include <span>
#include <string_view>
#include <utility>

namespace morris {

/// A file's name, and its content.
using EmbeddedFile = std::pair<std::string_view, std::string_view>;

}  // namespace morris
