#include "solver/retrograde/arena.hpp"

#include <stdexcept>
#include <utility>

namespace morris {

std::byte* Arena::take_bytes(std::size_t bytes) {
  if (footprint(bytes) > rest_.size())
    throw std::logic_error("a step needs more memory than was planned for it");
  return std::exchange(rest_, rest_.subspan(footprint(bytes))).data();
}

}  // namespace morris
