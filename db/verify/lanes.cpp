#include "db/verify/lanes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#ifdef __x86_64__
#include <tmmintrin.h>
#define MORRIS_SHUFFLES [[gnu::target("sse4.2,popcnt")]]
#elif defined(__aarch64__)
#include <arm_neon.h>
#define MORRIS_SHUFFLES
#endif

namespace morris {
namespace {

template <class Cell>
struct CellByCell {
  template <Toward toward>
  static void improve(Window window, const Picks<Cell>& picks, std::uint64_t allowed, const Cell* source,
                      Cell* best) {
    for (std::size_t lane = 0; lane < vector_cells<Cell>; ++lane) {
      const std::uint8_t byte = picks.bytes[lane * sizeof(Cell)];
      if (byte == Picks<Cell>::none || (allowed >> lane & 1) == 0) continue;
      const Cell picked = source[window.from + byte / sizeof(Cell)];
      Cell& cell = best[window.to + lane];
      cell = toward == Toward::least ? std::min(cell, picked) : std::max(cell, picked);
    }
  }

  static void lower(std::span<const PickedWindow<Cell>> windows, const std::uint64_t* allowed,
                    const Cell* source, Cell* best) {
    for (const auto& [window, picks] : windows)
      improve<Toward::least>(window, picks, allowed[window.to / 64] >> window.to % 64, source, best);
  }

  static void raise(std::span<const PickedWindow<Cell>> windows, const Cell* source, Cell* best) {
    for (const auto& [window, picks] : windows)
      improve<Toward::greatest>(window, picks, ~std::uint64_t{0}, source, best);
  }

  template <Toward toward>
  static void alike(std::span<const Window> windows, const Picks<Cell>& picks, const Cell* source, Cell* best,
                    std::span<const Cell>& /*ahead*/) {
    for (const Window window : windows) improve<toward>(window, picks, ~std::uint64_t{0}, source, best);
  }

  static void select(std::span<const std::uint64_t> bits, const Cell* set, const Cell* clear, Cell* cells) {
    for (std::size_t i = 0; i < 64 * bits.size(); ++i)
      cells[i] = (bits[i / 64] >> i % 64 & 1) != 0 ? set[i] : clear[i];
  }

  static std::size_t spread(std::span<const std::uint64_t> bits, const Cell* measures, Cell* cells) {
    std::size_t taken = 0;
    for (std::size_t i = 0; i < 64 * bits.size(); ++i) {
      if ((bits[i / 64] >> i % 64 & 1) != 0) cells[i] = measures[taken++];
    }
    return taken;
  }
};

#ifdef MORRIS_SHUFFLES

template <class Cell>
struct ByShuffles {
  using Cells [[gnu::vector_size(vector_bytes)]] = Cell;
  using Octets [[gnu::vector_size(vector_bytes)]] = std::int8_t;
  using Halves [[gnu::vector_size(vector_bytes)]] = std::uint64_t;

  static constexpr std::size_t half = vector_cells<Cell> / 2;

  /// By the bits of half a vector's lanes: all ones in those that are not set.
  static constexpr auto barred = [] {
    std::array<std::uint64_t, 1 << half> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
      for (std::size_t byte = 0; byte < 8; ++byte)
        table[bits] |= (bits >> byte / sizeof(Cell) & 1) != 0 ? 0 : std::uint64_t{0xFF} << 8 * byte;
    }
    return table;
  }();

  /// By the bits of eight lanes: each that is set picks the next measure.
  static constexpr auto spreading = [] {
    std::array<Picks<Cell>, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
      for (std::size_t lane = 0, taken = 0; lane < 8; ++lane) {
        if ((bits >> lane & 1) != 0) table[bits].set(lane, taken++);
      }
    }
    return table;
  }();

  MORRIS_SHUFFLES static Octets load(const void* from) {
    Octets octets;
    std::memcpy(&octets, from, sizeof octets);
    return octets;
  }

  /// A negative place gives zero.
  MORRIS_SHUFFLES static Octets shuffle(Octets window, Octets places) {
#ifdef __x86_64__
    return std::bit_cast<Octets>(
        _mm_shuffle_epi8(std::bit_cast<__m128i>(window), std::bit_cast<__m128i>(places)));
#else
    return std::bit_cast<Octets>(
        vqtbl1q_u8(std::bit_cast<uint8x16_t>(window), std::bit_cast<uint8x16_t>(places)));
#endif
  }

  template <Toward toward>
  MORRIS_SHUFFLES static void improve(const Window& window, Octets places, const Cell* source, Cell* best) {
    Octets octets = shuffle(load(source + window.from), places);
    if (toward == Toward::least) octets |= places < 0;
    const auto picked = std::bit_cast<Cells>(octets);
    best += window.to;
    auto cells = std::bit_cast<Cells>(load(best));
    cells = toward == Toward::least ? (picked < cells ? picked : cells) : (picked > cells ? picked : cells);
    std::memcpy(best, &cells, sizeof cells);
  }

  /// All ones in the lanes whose bits, from that of cell `first`, are not set.
  MORRIS_SHUFFLES static Octets unset_lanes(const std::uint64_t* words, std::size_t first) {
    const std::uint8_t* bits = reinterpret_cast<const std::uint8_t*>(words) + first / 8;
    return std::bit_cast<Octets>(
        Halves{barred[bits[0] % barred.size()], barred[half == 8 ? bits[1] : bits[0] >> half]});
  }

  MORRIS_SHUFFLES static void lower(std::span<const PickedWindow<Cell>> windows, const std::uint64_t* allowed,
                                    const Cell* source, Cell* best) {
    for (const auto& [window, picks] : windows)
      improve<Toward::least>(window, load(&picks) | unset_lanes(allowed, window.to), source, best);
  }

  MORRIS_SHUFFLES static void raise(std::span<const PickedWindow<Cell>> windows, const Cell* source,
                                    Cell* best) {
    for (const auto& [window, picks] : windows) improve<Toward::greatest>(window, load(&picks), source, best);
  }

  template <Toward toward>
  MORRIS_SHUFFLES static void alike(std::span<const Window> windows, const Picks<Cell>& picks,
                                    const Cell* source, Cell* best, std::span<const Cell>& ahead) {
    // A run has about eight cells, so this keeps pace with the row.
    constexpr std::size_t few = 8;
    constexpr std::size_t line = 64 / sizeof(Cell);
    const Octets places = load(&picks);
    std::span<const Cell> wanted = ahead;
    for (; windows.size() >= few; windows = windows.subspan(few)) {
      __builtin_prefetch(wanted.data());
      wanted = wanted.subspan(std::min(line, wanted.size()));
      for (const Window& window : windows.first<few>()) improve<toward>(window, places, source, best);
    }
    ahead = wanted;
    for (const Window window : windows) improve<toward>(window, places, source, best);
  }

  MORRIS_SHUFFLES static void select(std::span<const std::uint64_t> bits, const Cell* set, const Cell* clear,
                                     Cell* cells) {
    for (const std::uint64_t& word : bits) {
      if (word == 0 && cells != clear) std::memcpy(cells, clear, 64 * sizeof(Cell));
      for (std::size_t first = 0; word != 0 && first < 64; first += vector_cells<Cell>) {
        const Octets unset = unset_lanes(&word, first);
        const Octets chosen = (load(set + first) & ~unset) | (load(clear + first) & unset);
        std::memcpy(cells + first, &chosen, sizeof chosen);
      }
      set += 64;
      clear += 64;
      cells += 64;
    }
  }

  MORRIS_SHUFFLES static std::size_t spread(std::span<const std::uint64_t> bits, const Cell* measures,
                                            Cell* cells) {
    const Cell* next = measures;
    for (const std::uint64_t word : bits) {
      for (std::size_t first = 0; word != 0 && first < 64; first += 8) {
        const unsigned eight = word >> first & 0xFF;
        const Octets places = load(&spreading[eight]);
        const Octets octets = shuffle(load(next), places) | (load(cells + first) & (places < 0));
        std::memcpy(cells + first, &octets, 8 * sizeof(Cell));
        next += __builtin_popcount(eight);
      }
      cells += 64;
    }
    return next - measures;
  }
};

bool has_shuffles() {
#ifdef __x86_64__
  return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
#else
  return true;
#endif
}

#endif

template <class Cell, template <class> class Way>
constexpr LaneLoops<Cell> loops_by = {Way<Cell>::lower,
                                      Way<Cell>::raise,
                                      Way<Cell>::template alike<Toward::least>,
                                      Way<Cell>::template alike<Toward::greatest>,
                                      Way<Cell>::select,
                                      Way<Cell>::spread};

}  // namespace

template <class Cell>
const LaneLoops<Cell>& plain_lane_loops() {
  return loops_by<Cell, CellByCell>;
}

template <class Cell>
const LaneLoops<Cell>& lane_loops() {
#ifdef MORRIS_SHUFFLES
  if (has_shuffles()) return loops_by<Cell, ByShuffles>;
#endif
  return plain_lane_loops<Cell>();
}

template const LaneLoops<std::uint8_t>& plain_lane_loops();
template const LaneLoops<std::uint16_t>& plain_lane_loops();
template const LaneLoops<std::uint8_t>& lane_loops();
template const LaneLoops<std::uint16_t>& lane_loops();

}  // namespace morris
