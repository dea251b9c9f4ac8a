// The module itself, and how errors, Ctrl-C and progress pass between the languages.
#include <chrono>

#include "bindings/python/native/glue.hpp"
#include "morris/arrays.hpp"
#include "morris/notation.hpp"
#include "morris/record.hpp"
#include "morris/text.hpp"

namespace morris::python {
namespace {

using namespace pybind11::literals;

/// Runs Python code for a job now and then, and keeps what that raises.
class Interpreter {
 public:
  template <class Code>
  void run(const Code& code) {
    if (raised_) return;
    const py::gil_scoped_acquire held;
    try {
      code();
    } catch (const py::error_already_set&) {
      raised_ = std::current_exception();
    }
  }

  [[nodiscard]] bool has_raised() const { return raised_ != nullptr; }
  void raise_again() const {
    if (raised_) std::rethrow_exception(raised_);
  }

 private:
  std::exception_ptr raised_;
};

/// Taking the GIL can take 5 ms while other threads run, so a job does it seldom.
class Throttle {
 public:
  bool is_due() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return false;
    next_ = now + std::chrono::milliseconds(100);
    return true;
  }

 private:
  std::chrono::steady_clock::time_point next_;
};

void check_python(int status) {
  if (status != 0) throw py::error_already_set();
}

py::object describe_remedy(const TableFault& fault) {
  std::optional<Remedy> remedy;
  try {
    std::rethrow_exception(fault.error);
  } catch (const Error& error) {
    const py::gil_scoped_release released;
    remedy = remedy_for(*fault.database, error, *fault.asked);
  }
  if (!remedy) return py::none();
  const SolveOptions& options = remedy->options;
  py::list positions;
  for (const Position& position : options.positions) {
    const Game& game = fault.database->game();
    positions.append(position == game.start() ? "start" : to_text(game, position));
  }
  py::list rebuild;
  for (const Subspace& subspace : options.rebuild) rebuild.append(to_text(subspace));
  const py::dict arguments("up_to"_a = options.up_to, "positions"_a = positions, "hands"_a = options.hands,
                           "ranks"_a = options.ranks, "repair"_a = options.repair, "rebuild"_a = rebuild,
                           "packed"_a = options.packed);
  return py::make_tuple(arguments, static_cast<int>(options.depths), tuple_of(remedy->cost));
}

void set_error(const char* name, const Error& error, const py::dict& attributes = {}) {
  const py::object type = py::module_::import("morris.errors").attr(name);
  const py::object exception = type(text_of(error.what()));
  exception.attr("__dict__").attr("update")(attributes);
  PyErr_SetObject(type.ptr(), exception.ptr());
}

/// Leaves any other exception to pybind11.
void translate(const std::exception_ptr& thrown, const py::object& find_remedy) {
  try {
    std::rethrow_exception(thrown);
  } catch (const TableFault& fault) {
    translate(fault.error, py::cpp_function([fault] { return describe_remedy(fault); }));
  } catch (const RowError& error) {
    set_error("RowError", error, py::dict("row"_a = error.row()));
  } catch (const RecordError& error) {
    set_error("RecordError", error,
              py::dict("line"_a = error.place().line, "column"_a = error.place().column));
  } catch (const ReadError& error) {
    const std::optional<Advice>& advice = error.advice();
    const bool names_encoding = advice && advice->option == "encoding";
    set_error("InputError",
              InputError(error.what() + (names_encoding ? " (try encoding='" + advice->value + "')" : "")));
  } catch (const InputError& error) {
    set_error("InputError", error);
  } catch (const MissingTable& error) {
    set_error("MissingTable", error,
              py::dict("_subspace"_a = tuple_of(error.subspace()), "_find_remedy"_a = find_remedy));
  } catch (const DamagedTable& error) {
    set_error("DamagedTable", error,
              py::dict("_file"_a = py::bytes(error.file().native()), "_find_remedy"_a = find_remedy));
  } catch (const Error& error) {
    set_error("ResourceError", error);
  }
}

}  // namespace

py::str text_of(std::string_view bytes) {
  return py::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "backslashreplace");
}

void throw_fault(const SharedDatabase& database, std::vector<Position> asked) {
  TableFault fault;
  fault.error = std::current_exception();
  fault.database = database;
  fault.asked = std::make_shared<const std::vector<Position>>(std::move(asked));
  throw TableFault(fault);
}

void run_job(int threads, const py::object& progress, const std::function<void(const Job&)>& work) {
  Interpreter python;
  Throttle signals;
  Throttle reports;
  // A short call need not look at all.
  signals.is_due();
  Job job{.threads = threads};
  job.should_cancel = [&] {
    if (signals.is_due()) python.run([] { check_python(PyErr_CheckSignals()); });
    return python.has_raised();
  };
  job.note = [&](std::string_view message) {
    python.run([&] {
      py::module_::import("warnings").attr("warn")(text_of(message), py::handle(PyExc_RuntimeWarning));
    });
  };
  if (!progress.is_none()) {
    job.progress = [&](double share, std::string_view activity) {
      if (reports.is_due()) python.run([&] { progress(share, text_of(activity)); });
    };
  }
  try {
    const py::gil_scoped_release released;
    work(job);
  } catch (...) {
    python.raise_again();
    throw;
  }
  python.raise_again();
}

}  // namespace morris::python

// NOLINTNEXTLINE(readability-*,modernize-*): the macro's own code
PYBIND11_MODULE(_native, module) {
  using namespace morris::python;
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the type that pybind11 asks for
  py::register_local_exception_translator([](std::exception_ptr thrown) { translate(thrown, py::none()); });
  module.attr("version") = morris::version();
  py::class_<morris::Game> game_class(module, "Game");
  DatabaseClass database_class(module, "Database");
  bind_game(module, game_class);
  bind_queries(database_class);
  bind_records(module, database_class);
  bind_tables(database_class);
  bind_arrays(module, game_class, database_class);
}
