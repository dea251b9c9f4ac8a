// Turns the arguments of a Python call into the library's types, or says what is wrong with them.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <filesystem>
#include <limits>
#include <optional>
#include <span>

#include "morris/game.hpp"

namespace morris::python {

namespace py = pybind11;

/// Each conversion raises TypeError for a value of the wrong type, and InputError for any other fault.
struct Argument {
  /// What a message calls the argument.
  const char* name;
  py::object value;

  [[nodiscard]] bool flag() const { return py::bool_(value); }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::filesystem::path path() const;
  [[nodiscard]] Color color() const;
  /// Takes a subspace's text, or its four numbers.
  [[nodiscard]] Subspace subspace(const Game& game) const;
  /// Returns the value, once it is known to be of the package's type of this name.
  [[nodiscard]] py::object instance(const char* type) const;

  template <class Number = int>
  [[nodiscard]] Number number(Number least = 0, Number most = std::numeric_limits<Number>::max()) const {
    return static_cast<Number>(number_within(least, most));
  }

  /// `names` are those of the enumeration's values, in order.
  template <class Enum>
  [[nodiscard]] Enum choice(std::span<const std::string_view> names) const {
    return static_cast<Enum>(index_among(names));
  }

  /// Gives nothing for None, and otherwise calls the conversion: `or_none(&Argument::color)`.
  template <class Conversion, class... Extras>
  [[nodiscard]] auto or_none(Conversion conversion, const Extras&... extras) const {
    return value.is_none() ? std::nullopt : std::optional((this->*conversion)(extras...));
  }

  template <class Number = int>
  [[nodiscard]] std::optional<Number> number_or_none() const {
    return value.is_none() ? std::nullopt : std::optional(number<Number>());
  }

  [[noreturn]] void refuse_type(std::string_view wanted) const;
  [[nodiscard]] std::uint64_t number_within(std::uint64_t least, std::uint64_t most) const;
  [[nodiscard]] std::size_t index_among(std::span<const std::string_view> names) const;
};

/// The `locals()` of one of the package's functions, so that its signature is the only list of its options.
class Arguments : public py::dict {
 public:
  using py::dict::dict;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): no caller wants the unchecked item
  Argument operator[](const char* name) const { return {name, py::dict::operator[](name)}; }
};

}  // namespace morris::python
