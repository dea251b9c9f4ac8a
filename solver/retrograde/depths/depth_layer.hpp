// The depths of all sizes of a layer, a row's parts side by side.
#pragma once

#include <array>

#include "solver/index/table.hpp"

namespace morris {

template <class Depth>
class DepthLayer {
 public:
  DepthLayer(int variables, Sizes sizes) {
    for (int size = 0; size <= max_pieces; ++size) {
      starts_[size + 1] = starts_[size] + (sizes.has(size) ? (binomial(variables, size) + 63) / 64 * 64 : 0);
    }
  }

  Depth* depths = nullptr;

  [[nodiscard]] std::size_t stride() const { return starts_.back(); }
  [[nodiscard]] Depth* part(std::size_t row, int size) const {
    return depths + row * stride() + starts_[size];
  }
  /// Where a column lies in its row.
  [[nodiscard]] std::uint32_t place(Column column) const {
    const auto [rank, size] = rank_and_size(column.bits());
    return starts_[size] + rank;
  }

 private:
  std::array<std::uint32_t, max_pieces + 2> starts_{};
};

/// The columns in a row of a DepthLayer, padding included, whatever the type of its depths.
inline std::size_t layer_columns(int variables, Sizes sizes) {
  return DepthLayer<std::uint8_t>(variables, sizes).stride();
}

}  // namespace morris
