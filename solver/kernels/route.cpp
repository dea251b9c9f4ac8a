#include "solver/kernels/route.hpp"

#include <bit>
#include <unordered_map>

#include "solver/game/bits.hpp"

namespace morris {
namespace {

/// The set bits of a mask, ascending.
class MaskReader {
 public:
  explicit MaskReader(std::span<const std::uint64_t> mask) : mask_(mask) {}

  std::uint32_t next() {
    while (rest_ == 0) rest_ = mask_[words_read_++];
    const int place = std::countr_zero(rest_);
    rest_ &= rest_ - 1;
    return 64 * (words_read_ - 1) + place;
  }

 private:
  std::span<const std::uint64_t> mask_;
  std::uint32_t words_read_ = 0;
  std::uint64_t rest_ = 0;
};

/// A hop in the making. Order is kept, so the columns that it writes and those that it reads fix its pattern.
struct Draft {
  std::array<std::uint32_t, 2> from{};
  std::uint32_t written = 0;
  std::uint32_t read = 0;

  [[nodiscard]] Route::Pattern pattern() const {
    Route::Pattern made;
    made.places.fill(Route::nowhere);
    Points source(read);
    for (const Point column : Points(written)) {
      made.places[column] = *source % Route::window;
      ++source;
    }
    return made;
  }
};

}  // namespace

Route plan_route(std::span<const std::uint64_t> target_mask, std::span<const std::uint64_t> source_mask) {
  Route route;
  std::unordered_map<std::uint64_t, std::uint32_t> known;
  MaskReader sources(source_mask);
  std::vector<Draft> drafts;
  for (std::uint32_t to = 0; to < 64 * target_mask.size(); to += 2 * Route::window) {
    if (to % 64 == 0 && target_mask[to / 64] == ~std::uint64_t{0}) {
      MaskReader ahead = sources;
      const std::uint32_t from = ahead.next();
      std::uint32_t count = 1;
      while (count < 64 && ahead.next() == from + count) ++count;
      if (count == 64) {
        route.strides.push_back({to, from});
        sources = ahead;
        to += 2 * Route::window;
        continue;
      }
    }
    drafts.clear();
    std::array<std::size_t, 2> windows{};
    for (const Point column : Points(static_cast<std::uint32_t>(target_mask[to / 64] >> to % 64))) {
      const std::uint32_t half = column / Route::window;
      const std::uint32_t from = sources.next();
      if (windows[half] == 0 || from >= drafts[windows[half] - 1].from[half] + Route::window) {
        if (windows[half] == drafts.size()) drafts.push_back({{from, from}});
        drafts[windows[half]++].from[half] = from;
      }
      Draft& draft = drafts[windows[half] - 1];
      draft.written |= std::uint32_t{1} << column;
      draft.read |= std::uint32_t{1} << (half * Route::window + from - draft.from[half]);
    }
    for (const Draft& draft : drafts) {
      const auto [pattern, is_new] =
          known.try_emplace(std::uint64_t{draft.written} << 32 | draft.read, route.patterns.size());
      if (is_new) route.patterns.push_back(draft.pattern());
      route.hops.push_back({to, draft.from, pattern->second});
    }
  }
  route.hops.shrink_to_fit();
  return route;
}

}  // namespace morris
