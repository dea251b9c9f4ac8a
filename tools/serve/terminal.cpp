#include "tools/serve/terminal.hpp"

#include <algorithm>

namespace morris {

void Terminal::tell_once(std::string_view subject, const std::function<std::string()>& message) {
  const std::size_t hash = std::hash<std::string_view>()(subject);
  {
    const std::scoped_lock lock(mutex_);
    if (std::ranges::find(told_, hash) != told_.end()) return;
    if (told_.size() == remembered) told_.pop_front();
    told_.push_back(hash);
  }
  print_(message());
}

}  // namespace morris
