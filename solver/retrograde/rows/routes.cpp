#include "solver/retrograde/rows/routes.hpp"

namespace morris {

const Routes::Known& Routes::find(const End& target, const End& source) {
  auto hash = static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(source.columns));
  for (const Column part : {target.ones, target.zeros, source.zeros})
    hash = (hash + part.bits()) * 0x9E3779B97F4A7C15;
  std::atomic<const Known*>& list = lists_[hash >> (64 - hash_bits)];
  const auto search = [&] {
    const Known* known = list.load(std::memory_order_acquire);
    while (known != nullptr && (known->target != target || known->source != source)) known = known->next;
    return known;
  };
  if (const Known* known = search()) return *known;

  Known made{target, source};
  const std::vector<Word> mask = target.mask();
  if (source.columns != nullptr) {
    made.route = plan_route(mask, source.mask());
  } else {
    for (std::size_t word = 0; word < mask.size(); ++word) {
      if (mask[word] != 0) made.mask.push_back({64 * word, mask[word]});
    }
  }
  const std::scoped_lock lock(adding_);
  if (const Known* known = search()) return *known;
  made.next = list;
  list.store(&known_.emplace_back(std::move(made)), std::memory_order_release);
  return known_.back();
}

void Routes::clear() {
  for (auto& list : lists_) list.store(nullptr, std::memory_order_relaxed);
  known_.clear();
}

}  // namespace morris
