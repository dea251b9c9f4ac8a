// Arrays pass as plain buffers and are never copied, so this module suits every version of numpy.
#include "morris/arrays.hpp"

#include <fmt/format.h>

#include "bindings/python/native/glue.hpp"
#include "morris/rules.hpp"
#include "morris/stats.hpp"

namespace morris::python {
namespace {

static_assert(sizeof(Sides) == 4 * sizeof(std::uint32_t) && sizeof(bool) == 1);

/// A vector that numpy has taken over.
struct Memory {
  std::shared_ptr<void> owner;
  std::span<std::byte> bytes;
};

template <class T>
Memory memory_of(std::vector<T>& items) {
  auto owner = std::make_shared<std::vector<T>>(std::move(items));
  // A buffer needs an address, even if it is empty.
  owner->reserve(1);
  return {owner, std::as_writable_bytes(std::span(*owner))};
}

/// Keeps an array from moving while it is in use. Python has checked its type and its alignment.
template <class T>
class Borrowed {
 public:
  explicit Borrowed(const py::buffer& array) {
    if (PyObject_GetBuffer(array.ptr(), &view_, std::is_const_v<T> ? PyBUF_SIMPLE : PyBUF_WRITABLE) != 0)
      throw py::error_already_set();
  }
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;
  ~Borrowed() { PyBuffer_Release(&view_); }

  std::span<T> operator*() const { return {static_cast<T*>(view_.buf), view_.len / sizeof(T)}; }

 private:
  Py_buffer view_{};
};

using RowBuffers = std::pair<py::buffer, py::buffer>;

class BorrowedRows {
 public:
  explicit BorrowedRows(const RowBuffers& buffers) : sides_(buffers.first), clocks_(buffers.second) {}

  PositionRows operator*() const { return {*sides_, *clocks_}; }

 private:
  Borrowed<const Sides> sides_;
  Borrowed<const int> clocks_;
};

template <class Work>
auto on_rows(const RowBuffers& buffers, int threads, const Work& work) {
  const BorrowedRows rows(buffers);
  decltype(work(*rows, Job{})) result;
  run_job(threads, py::none(), [&](const Job& job) { result = work(*rows, job); });
  return result;
}

template <class Work>
auto on_rows(const SharedDatabase& database, const RowBuffers& buffers, int threads, const Work& work) {
  return on_rows(buffers, threads, [&](PositionRows rows, const Job& job) {
    return with_remedy(
        database, [&] { return one_of_each_subspace(database->game(), rows.sides); },
        [&] { return work(rows, job); });
  });
}

py::tuple buffers_of(MoveLists lists) {
  return py::make_tuple(memory_of(lists.starts), memory_of(lists.moves));
}

py::tuple buffers_of(ValueRows values) {
  return py::make_tuple(memory_of(values.outcomes), memory_of(values.plies));
}

/// The columns of a sample.
struct Sample {
  std::vector<Sides> sides;
  ValueRows values;
  std::vector<int> clocks;
  std::vector<std::uint64_t> keys;
  std::vector<std::uint8_t> for_testing;
  MoveLists optimal;

  /// Room that is never written takes no memory, whereas growing needs the old beside the new.
  void reserve(std::uint64_t size) {
    const std::size_t rows = std::min(size, std::uint64_t{1} << 24);
    sides.reserve(rows);
    keys.reserve(rows);
    optimal.starts.reserve(rows + 1);
    optimal.moves.reserve(12 * rows);
  }

  void add(const PlayedPosition& played) {
    sides.push_back(played.position.sides());
    values.push_back(played.value);
    clocks.push_back(played.position.clock());
    keys.push_back(played.key);
    for_testing.push_back(played.for_testing ? 1 : 0);
    optimal.moves.insert(optimal.moves.end(), played.optimal.begin(), played.optimal.end());
    optimal.starts.push_back(std::ssize(optimal.moves));
  }
};

py::tuple from_play(const SharedDatabase& database, std::uint64_t size, std::uint64_t seed,
                    double random_moves, int game_plies, double test_share, int keep, int threads,
                    const py::object& progress) {
  const PlayOptions options{size, seed, random_moves, game_plies, test_share, static_cast<Keep>(keep)};
  Sample sample;
  sample.reserve(size);
  run_on_tables(
      database, [&] { return std::vector{database->game().start()}; }, threads, progress,
      [&](const Job& job) {
        return sample_play(
            *database, options, [&](const PlayedPosition& played) { sample.add(played); }, job);
      });
  return py::make_tuple(memory_of(sample.sides), buffers_of(std::move(sample.values)),
                        memory_of(sample.clocks), memory_of(sample.keys), memory_of(sample.for_testing),
                        buffers_of(std::move(sample.optimal)));
}

py::tuple uniform_sample(const SharedDatabase& database, std::uint64_t size, std::uint64_t seed,
                         const std::optional<std::string>& subspace, std::optional<int> up_to, int threads) {
  Sample sample;
  const auto add = [&](const Position& position, const Value& value) {
    sample.sides.push_back(position.sides());
    sample.values.push_back(value);
  };
  run_job(threads, py::none(), [&](const Job& job) {
    with_remedy(database, no_positions, [&] {
      const std::vector<Subspace> chosen = chosen_subspaces(*database, subspace, up_to);
      if (const std::size_t wanted = subspaces_up_to(database->game(), up_to).size();
          !subspace && chosen.size() < wanted)
        job.note(fmt::format("This covers the {} subspaces that are solved, of {}.", chosen.size(), wanted));
      sample_positions(*database, chosen, {}, size, seed, add, job);
    });
  });
  return py::make_tuple(memory_of(sample.sides), buffers_of(std::move(sample.values)));
}

void bind_rules(py::class_<Game>& game_class) {
  game_class
      .def("legal_moves",
           [](const Game& game, const RowBuffers& buffers, int threads) {
             return buffers_of(on_rows(buffers, threads, [&](PositionRows rows, const Job& job) {
               return legal_moves(game, rows, job);
             }));
           })
      .def("play_many",
           [](const Game& game, const RowBuffers& buffers, const py::buffer& indices, int threads) {
             const Borrowed<const MoveIndex> moves(indices);
             PlayedRows played = on_rows(buffers, threads, [&](PositionRows rows, const Job& job) {
               return play_many(game, rows, *moves, job);
             });
             return py::make_tuple(memory_of(played.sides), memory_of(played.clocks));
           })
      .def("keys",
           [](const Game& game, const RowBuffers& buffers, int threads) {
             auto keys = on_rows(buffers, threads, [&](PositionRows rows, const Job& job) {
               return canonical_keys(game, rows.sides, job);
             });
             return memory_of(keys);
           })
      .def("images",
           [](const Game& game, const RowBuffers& buffers, int threads) {
             auto images = on_rows(buffers, threads, [&](PositionRows rows, const Job& job) {
               return symmetric_images(game, rows.sides, job);
             });
             return memory_of(images);
           })
      .def("move_images", [](const Game& game) {
        std::vector<MoveIndex> images = move_images(game);
        return memory_of(images);
      });
}

}  // namespace

void bind_arrays(py::module_& module, py::class_<Game>& game_class, DatabaseClass& database_class) {
  py::class_<Memory>(module, "Memory", py::buffer_protocol()).def_buffer([](const Memory& memory) {
    return py::buffer_info(reinterpret_cast<std::uint8_t*>(memory.bytes.data()), std::ssize(memory.bytes));
  });
  const PlayOptions usual;
  module.attr("random_moves") = usual.random_moves;
  module.attr("game_plies") = usual.game_plies;
  module.attr("test_share") = usual.test_share;
  module.def("set_masks", [](const py::buffer& list_starts, const py::buffer& list_moves, std::size_t width,
                             const py::buffer& out, int threads) {
    const Borrowed<const std::int64_t> starts(list_starts);
    const Borrowed<const MoveIndex> moves(list_moves);
    const Borrowed<bool> masks(out);
    run_job(threads, py::none(), [&](const Job& job) { set_masks(*starts, *moves, width, *masks, job); });
  });
  bind_rules(game_class);
  database_class
      .def("probe_many",
           [](const SharedDatabase& database, const RowBuffers& buffers, int threads) {
             return buffers_of(on_rows(database, buffers, threads, [&](PositionRows rows, const Job& job) {
               return probe_many(*database, rows, job);
             }));
           })
      .def("optimal_moves",
           [](const SharedDatabase& database, const RowBuffers& buffers, int keep, int threads) {
             return buffers_of(on_rows(database, buffers, threads, [&](PositionRows rows, const Job& job) {
               return optimal_moves(*database, rows, static_cast<Keep>(keep), job);
             }));
           })
      .def("sample_play", &from_play)
      .def("sample", &uniform_sample);
}

}  // namespace morris::python
