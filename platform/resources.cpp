#include "platform/resources.hpp"

#include <algorithm>

#include "platform/fork_guard.hpp"

namespace morris {

int available_processors() {
  const ForkGuard guard;
  static const int processors = std::max(1, count_processors());
  return processors;
}

}  // namespace morris
