// What the parts of morris._native share. The package's Python files declare its signatures and the types of
// its results. This module reads the arguments, calls the library, and builds those types by name.
#pragma once

#include <exception>
#include <memory>
#include <vector>

#include "bindings/python/native/arguments.hpp"
#include "morris/play.hpp"
#include "morris/solve.hpp"

namespace morris::python {

/// The library's game behind a morris.Game.
inline Game game_of(const py::handle& game) { return game.attr("_native").cast<Game>(); }

/// The library's database behind a morris.Database.
struct GameDatabase : Database {
  GameDatabase(const py::object& python_game, const std::filesystem::path& directory, std::size_t cache_bytes)
      : Database(game_of(python_game), directory, cache_bytes),
        owner(python_game),
        remote(is_url(directory)) {}

  /// The morris.Game.
  py::object owner;
  bool remote;
};

/// Shared, since an exception keeps its database in order to look for a remedy when asked for one.
using SharedDatabase = std::shared_ptr<GameDatabase>;
using DatabaseClass = py::class_<GameDatabase, SharedDatabase>;

void bind_game(py::module_& module, py::class_<Game>& game_class);
void bind_queries(py::module_& module, DatabaseClass& database_class);
void bind_records(py::module_& module, DatabaseClass& database_class);
void bind_tables(DatabaseClass& database_class);
void bind_arrays(py::module_& module, py::class_<Game>& game_class, DatabaseClass& database_class);

/// One of the types that the package exports.
py::object package_type(const char* name);

template <class... Fields>
py::object make(const char* type, Fields&&... fields) {
  return package_type(type)(std::forward<Fields>(fields)...);
}

template <class Items, class Convert>
py::tuple tuple_of(const Items& items, const Convert& convert) {
  py::tuple tuple(std::size(items));
  for (std::size_t i = 0; const auto& item : items) tuple[i++] = convert(item);
  return tuple;
}

inline std::string repr_of(const py::handle& value) { return py::repr(value); }

/// A message may name a path, and so hold bytes that are not UTF-8.
py::str message_of(std::string_view bytes);
/// Issues a RuntimeWarning. The caller holds the GIL.
void warn(std::string_view message);

py::object to_python(const std::filesystem::path& path);
py::object to_python(const Subspace& subspace);
py::object to_python(const SolveCost& cost);
py::object to_python(const Game& game, Move move);
py::tuple to_python(const Game& game, const std::vector<Move>& moves);
/// A morris.Value, which is the outcome and the plies.
py::object to_python(const std::optional<Value>& value);
/// A morris.Rank, or None.
py::object rank_in(const std::optional<Value>& value);

/// morris.Position: a position that knows its game.
struct GamePosition : Position {
  GamePosition(const py::object& python_game, const Position& position)
      : Position(position), owner(python_game), game(game_of(python_game)) {}

  /// Another position of the same game.
  [[nodiscard]] GamePosition with(const Position& other) const {
    GamePosition copy = *this;
    static_cast<Position&>(copy) = other;
    return copy;
  }

  /// The morris.Game.
  py::object owner;
  Game game;
};

/// Takes a morris.Position of the morris.Game `owner`, or the text of a position.
Position position_in(const py::handle& owner, const py::handle& given);
/// Takes a morris.Match, or a position at which to begin one. The result is a copy, so another thread may
/// play on meanwhile.
Match match_in(const py::handle& owner, const py::handle& given);

/// The subspace that the argument `subspace` names, or else those that are solved within `up_to`.
std::vector<Subspace> chosen_subspaces(const SharedDatabase& database, const Arguments& given,
                                       const Job& job = {});

/// A MissingTable or a DamagedTable, with all that its remedy depends on.
struct TableFault : std::exception {
  std::exception_ptr error;
  SharedDatabase database;
  std::shared_ptr<const std::vector<Position>> asked;
};

/// Throws the current exception as a TableFault.
[[noreturn]] void throw_fault(const SharedDatabase& database, std::vector<Position> asked);

/// Returns `work()`. If a table fails, `asked()` is called for the positions that the remedy must cover.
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

/// Returns `work()`, which is about one position, and lets other threads run meanwhile.
template <class Work>
auto ask_about(const SharedDatabase& database, const Position& position, const Work& work) {
  const py::gil_scoped_release released;
  return with_remedy(database, [&] { return std::vector{position}; }, work);
}

/// Calls `work` without the GIL, as a job with the arguments `threads` and, if there is one, `progress`.
/// Ctrl-C, or an exception from `progress`, cancels the job and is then raised.
void run_job(const Arguments& given, const std::function<void(const Job&)>& work);

/// Runs a job that reads tables. Should one fail, the remedy covers the positions in `asked`.
inline void run_job(const Arguments& given, const SharedDatabase& database,
                    const std::vector<Position>& asked, const std::function<void(const Job&)>& work) {
  run_job(given, [&](const Job& job) { with_remedy(database, [&] { return asked; }, [&] { work(job); }); });
}

}  // namespace morris::python
