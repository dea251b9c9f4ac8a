#include "platform/pages.hpp"

#include <utility>

namespace morris {

Pages::Pages(Pages&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}

Pages& Pages::operator=(Pages&& other) noexcept {
  std::swap(bytes_, other.bytes_);
  return *this;
}

void Pages::reserve_huge(std::size_t bytes) {
  if (bytes <= bytes_.size()) return;
  *this = Pages();
  *this = Pages(bytes, /*huge=*/true);
}

}  // namespace morris
