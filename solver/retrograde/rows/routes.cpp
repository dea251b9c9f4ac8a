#include "solver/retrograde/rows/routes.hpp"

namespace morris {

std::vector<Word> Routes::End::mask() const {
  std::vector<Word> words(columns->words());
  columns->mark(ones, zeros, words.data());
  return words;
}

const Route& Routes::find(const End& target, const End& source) {
  const std::size_t hash = 32 * ((target.ones | source.zeros).greatest() + 1) + target.zeros.greatest() + 1;
  std::atomic<const Known*>& list = lists_[hash];
  const auto search = [&] {
    const Known* known = list.load(std::memory_order_acquire);
    while (known != nullptr && (known->target != target || known->source != source)) known = known->next;
    return known;
  };
  if (const Known* known = search()) return known->route;

  Route route = plan_route(target.mask(), source.mask());
  const std::scoped_lock lock(adding_);
  if (const Known* known = search()) return known->route;
  known_.push_back({target, source, std::move(route), list});
  list.store(&known_.back(), std::memory_order_release);
  return known_.back().route;
}

void Routes::clear() {
  for (auto& list : lists_) list = nullptr;
  known_.clear();
}

}  // namespace morris
