// A failure as the API and the program report it.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "morris/record.hpp"

namespace morris {

/// The kinds of failure, numbered as the program's exit statuses.
enum class Exit : std::uint8_t { done = 0, damaged = 1, usage = 2, missing = 3, system = 4 };

/// The kind of failure that an exception stands for.
inline Exit status_of(const std::exception& error) {
  if (dynamic_cast<const MissingTable*>(&error) != nullptr) return Exit::missing;
  if (dynamic_cast<const DamagedTable*>(&error) != nullptr) return Exit::damaged;
  return dynamic_cast<const InputError*>(&error) != nullptr ? Exit::usage : Exit::system;
}

/// A command that builds or mends tables.
struct RemedyText {
  /// Runs as printed, in a POSIX shell and from any folder.
  std::string command;
  /// What the command costs: "about 30 s and 2.4 GB".
  std::string cost;

  /// "This `does`, in about 30 s and 2.4 GB:", and the command on a line of its own.
  [[nodiscard]] std::string sentence(const std::string& does) const {
    return "This " + does + ", in " + cost + ":\n  " + command;
  }
};

namespace api {

struct Fault {
  Exit status = Exit::usage;
  std::string cause;
  std::optional<RemedyText> remedy;
  /// Where in its input a record or a position is at fault.
  std::optional<std::uint64_t> line;
  std::optional<std::uint64_t> column;
  /// The notations between which the reader would have had to guess.
  std::vector<Notation> readings;
};

}  // namespace api
}  // namespace morris
