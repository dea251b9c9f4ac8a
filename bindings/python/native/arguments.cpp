#include "bindings/python/native/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bindings/python/native/module.hpp"
#include "morris/notation.hpp"
#include "morris/text.hpp"

namespace morris::python {

void Argument::refuse_type(std::string_view wanted) const {
  throw py::type_error(fmt::format("{} must be a {}, not {}", name, wanted, Py_TYPE(value.ptr())->tp_name));
}

std::string Argument::text() const {
  if (!py::isinstance<py::str>(value)) refuse_type("str");
  // A lone surrogate is no text, so it is spelled out for the error that it will cause.
  return py::reinterpret_steal<py::bytes>(
      PyUnicode_AsEncodedString(value.ptr(), "utf-8", "backslashreplace"));
}

std::filesystem::path Argument::path() const {
  auto bytes = py::module_::import("os").attr("fsencode")(value).cast<std::string>();
  if (bytes.empty() || bytes.find('\0') != std::string::npos)
    throw InputError(fmt::format("{} cannot be {}", name, repr_of(value)));
  return bytes;
}

Color Argument::color() const {
  return choice<Color>(std::array{to_text(Color::black), to_text(Color::white)});
}

Subspace Argument::subspace(const Game& game) const {
  const py::object spelled = py::isinstance<py::str>(value) ? value : py::str(make("Subspace", *value));
  return parse_subspace(game, Argument{name, spelled}.text());
}

py::object Argument::instance(const char* type) const {
  if (!py::isinstance(value, package_type(type))) refuse_type(type);
  return value;
}

std::uint64_t Argument::number_within(std::uint64_t least, std::uint64_t most) const {
  const auto number = py::reinterpret_steal<py::object>(PyNumber_Index(value.ptr()));
  if (!number) {
    PyErr_Clear();
    refuse_type("whole number");
  }
  if (number < py::int_(least) || number > py::int_(most))
    throw InputError(fmt::format("{} must be from {} to {}, not {}", name, least, most, repr_of(number)));
  return number.cast<std::uint64_t>();
}

std::size_t Argument::index_among(std::span<const std::string_view> names) const {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (value.equal(py::cast(names[index]))) return index;
  }
  throw InputError(fmt::format("{} must be one of {}, not {}", name, fmt::join(names, ", "), repr_of(value)));
}

}  // namespace morris::python
