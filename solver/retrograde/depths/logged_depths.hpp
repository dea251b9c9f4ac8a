// Turns the log of a sweep into tables of depths.
#pragma once

#include "solver/retrograde/depths/depth_layer.hpp"
#include "solver/retrograde/depths/loss_log.hpp"
#include "solver/retrograde/depths/table_storing.hpp"

namespace morris {

/// The packing of each size of a layer.
using Packings = std::array<Packing, max_pieces + 1>;

/// Turns the log into rows of depths, for one thread. The notes that are truth tables are first merged into
/// one for each bit of the level, so that only those few are turned into depths.
template <class Depth>
class LogReplay {
 public:
  LogReplay(const StepShape& shape, const LossLog& log, const Packings& packings)
      : shape_(shape),
        kernels_(shape.context.kernels),
        log_(log),
        packings_(packings),
        row_(shape.variables, shape.sizes),
        depths_(row_.stride() + slack),
        others_(shape.words),
        packed_(bits_at_once * shape.words) {
    row_.depths = depths_.data();
  }

  /// The depths of one row, which last until the next call.
  const DepthLayer<Depth>& row(std::uint32_t number) {
    if (std::exchange(tile_, number / log_.tile_rows()) != number / log_.tile_rows()) log_.read(tile_, page_);
    const std::span<const LossLog::Note> notes = page_.notes[number % log_.tile_rows()];
    std::ranges::fill(depths_, not_won<Depth>);
    planes_.clear();
    for (const LossLog::Note& note : notes) {
      if (!note.table.empty()) add_to_planes(note);
    }
    for (const int size : shape_.sizes) add_planes(size);
    for (const LossLog::Note& note : notes) {
      for (const Column column : note.columns) depths_[row_.place(column)] = static_cast<Depth>(note.level);
    }
    return row_;
  }

 private:
  static constexpr std::size_t bits_at_once = 4;

  // Adding one more than the level to "not won" wraps round to the level.
  void add_to_planes(const LossLog::Note& note) {
    const Points bits(note.level + 1);
    log_.others(note, others_.data());
    for (const Point plane : bits) {
      planes_.resize(std::max(planes_.size(), (plane / bits_at_once + 1) * bits_at_once * shape_.words));
      const Term everywhere;
      kernels_.bits.apply_terms(&planes_[plane * shape_.words], others_.data(), all_bits,
                                padded_variables(shape_.variables), {&everywhere, 1}, ahead_);
    }
  }

  void add_planes(int size) {
    const Packing& packing = packings_[size];
    for (std::size_t first = 0; first * shape_.words < planes_.size(); first += bits_at_once) {
      kernels_.packing.extract(&planes_[first * shape_.words], bits_at_once, packing, packed_.data());
      for (std::size_t i = 0; i < bits_at_once; ++i) {
        kernels_.depths<Depth>().raise(
            std::span(packed_).subspan(i * packing.packed_words, packing.packed_words),
            static_cast<Depth>(1U << (first + i)), row_.part(0, size));
      }
    }
  }

  const StepShape& shape_;
  const Kernels& kernels_;
  const LossLog& log_;
  const Packings& packings_;
  DepthLayer<Depth> row_;
  std::vector<Depth> depths_;
  std::vector<Word> others_;
  std::vector<Word> planes_;
  std::vector<Word> packed_;
  std::uint32_t tile_ = std::numeric_limits<std::uint32_t>::max();
  LossLog::Page page_;
  TablePrefetcher ahead_;
};

/// Writes the tables of the step. `shape`, `log` and `packings` are those of its sweep.
template <class Depth>
void store_logged_depths(SolveContext& context, const Step& step, const StepShape& shape, const LossLog& log,
                         const Packings& packings) {
  std::map<int, DepthSink<Depth>> sinks;
  std::uint32_t task_rows = log.tile_rows();
  for (const int size : step.written) {
    const auto sink = sinks.try_emplace(size, context, step.layer.table(size)).first;
    task_rows = std::max(task_rows, sink->second.batch_rows());
  }
  PerThread<LogReplay<Depth>> replays(shape, log, packings);
  parallel_for_rows(shape.rows.size(), task_rows, [&](std::uint32_t row) {
    const DepthLayer<Depth>& depths = replays.mine().row(row);
    for (auto& [size, sink] : sinks) sink.put(row, depths.part(0, size));
  });
  for (auto& [size, sink] : sinks) sink.commit();
}

}  // namespace morris
