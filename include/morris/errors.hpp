// The library reports failure only by throwing these, or std::bad_alloc. It never prints or exits.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "morris/types.hpp"

namespace morris {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An impossible position, an illegal move, or text that cannot be read.
class InputError : public Error {
 public:
  using Error::Error;
};

/// An option under which text would be read otherwise.
struct Advice {
  /// "game", "notation" or "first".
  std::string option;
  /// Empty if the text is in no notation that is known.
  std::string value;

  bool operator==(const Advice&) const = default;
};

/// Text that cannot be read as it was asked to be.
class ReadError : public InputError {
 public:
  ReadError(const std::string& message, std::optional<Advice> advice)
      : InputError(message), advice_(std::make_shared<const std::optional<Advice>>(std::move(advice))) {}

  [[nodiscard]] const std::optional<Advice>& advice() const { return *advice_; }

 private:
  // Shared, so that copying the exception cannot throw.
  std::shared_ptr<const std::optional<Advice>> advice_;
};

/// A table that the answer needs has not been solved, or its file is gone.
class MissingTable : public Error {
 public:
  MissingTable(Subspace subspace, const std::string& message) : Error(message), subspace_(subspace) {}

  [[nodiscard]] Subspace subspace() const { return subspace_; }

 private:
  Subspace subspace_;
};

/// A file is corrupt, is not the table that its name says, or is in a newer format.
class DamagedTable : public Error {
 public:
  DamagedTable(std::filesystem::path file, const std::string& cause)
      : Error(file.string() + ": " + cause),
        file_(std::make_shared<const std::filesystem::path>(std::move(file))) {}

  [[nodiscard]] const std::filesystem::path& file() const { return *file_; }

 private:
  // Shared, so that copying the exception cannot throw.
  std::shared_ptr<const std::filesystem::path> file_;
};

/// The system refused something: a read, a write, memory, a lock. Trying again may work.
class SystemError : public Error {
 public:
  using Error::Error;
};

}  // namespace morris
