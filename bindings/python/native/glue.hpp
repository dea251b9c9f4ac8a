// What the parts of morris._native share. That module deals in numbers, text and tuples; the package's Python
// files give them names.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <exception>
#include <memory>
#include <vector>

#include "morris/solve.hpp"

namespace morris::python {

namespace py = pybind11;

/// An exception keeps its database, to look for a remedy if it is asked for one.
using SharedDatabase = std::shared_ptr<Database>;
using DatabaseClass = py::class_<Database, SharedDatabase>;

void bind_game(py::module_& module, py::class_<Game>& game_class);
void bind_queries(DatabaseClass& database_class);
void bind_records(py::module_& module, DatabaseClass& database_class);
void bind_tables(DatabaseClass& database_class);
void bind_arrays(py::module_& module, py::class_<Game>& game_class, DatabaseClass& database_class);

/// A MissingTable or a DamagedTable, with what its remedy depends on.
struct TableFault : std::exception {
  std::exception_ptr error;
  SharedDatabase database;
  std::shared_ptr<const std::vector<Position>> asked;
};

/// Throws the exception in hand as a TableFault.
[[noreturn]] void throw_fault(const SharedDatabase& database, std::vector<Position> asked);

/// Returns `work()`. `asked()` gives the positions that it was about, should a table fail.
template <class Asked, class Work>
auto with_remedy(const SharedDatabase& database, const Asked& asked, const Work& work) {
  try {
    return work();
  } catch (const MissingTable&) {
    throw_fault(database, asked());
  } catch (const DamagedTable&) {
    throw_fault(database, asked());
  }
}

inline std::vector<Position> no_positions() { return {}; }

/// Returns `work()` about one position, and lets other threads run meanwhile.
template <class Work>
auto ask_about(const SharedDatabase& database, const Position& position, const Work& work) {
  const py::gil_scoped_release released;
  return with_remedy(database, [&] { return std::vector{position}; }, work);
}

/// Calls `work` without the GIL. Ctrl-C, or an exception from `progress`, cancels the job and is then raised.
void run_job(int threads, const py::object& progress, const std::function<void(const Job&)>& work);

/// The same, for work that has a result and may need tables.
template <class Asked, class Work>
auto run_on_tables(const SharedDatabase& database, const Asked& asked, int threads,
                   const py::object& progress, const Work& work) {
  decltype(work(Job{})) result;
  run_job(threads, progress,
          [&](const Job& job) { result = with_remedy(database, asked, [&] { return work(job); }); });
  return result;
}

/// A path may be any bytes, and so may a message that names one.
py::str text_of(std::string_view bytes);

/// A small number, which Python turns into a `Value` that it has ready.
inline int code_of(const Value& value) {
  return 3 * (value.plies.value_or(-1) + 1) + static_cast<int>(value.outcome);
}

using SubspaceTuple = std::array<int, 4>;
inline SubspaceTuple tuple_of(const Subspace& s) { return {s.mover, s.other, s.mover_hand, s.other_hand}; }

inline std::optional<std::array<int, 3>> tuple_of(const std::optional<Rank>& rank) {
  if (!rank) return std::nullopt;
  return std::array{rank->number, rank->own, rank->other};
}

inline std::optional<std::tuple<int, int, double>> tuple_of(const std::optional<Try>& tried) {
  if (!tried) return std::nullopt;
  return std::tuple(tried->replies, tried->losing_replies, tried->chance);
}

py::tuple tuple_of(const SolveCost& cost);
std::vector<std::string> texts_of(const Game& game, const std::vector<Move>& moves);
/// The one that is named, or else those that are solved.
std::vector<Subspace> chosen_subspaces(const Database& database, const std::optional<std::string>& subspace,
                                       std::optional<int> up_to);

}  // namespace morris::python
