// Users' files of text. A program that calls neither of these functions does not need libunistring.
#pragma once

#include <string>
#include <string_view>

#include "morris/game.hpp"

namespace morris {

/// Turns bytes into UTF-8. `encoding` is one of iconv's names, such as "utf-16" or "windows-1252". Without
/// one the bytes must be UTF-8 or Latin-1, and any others give a ReadError that advises an encoding. Throws
/// InputError if the name is unknown, or if the bytes are not in the encoding that it names.
std::string decode(std::string_view bytes, const std::string& encoding = "");

struct ChosenGame {
  Game game;
  /// The text from which `parse_game` made the game. Empty for a built-in game.
  std::string definition;
};

/// Takes a built-in game's name, a place whose game `game_of_tables` knows, or else the path of a definition,
/// which is read as `decode` reads it. Throws InputError.
ChosenGame choose_game(const std::string& argument, const std::string& encoding = "");

}  // namespace morris
