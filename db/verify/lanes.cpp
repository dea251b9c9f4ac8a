#include "db/verify/lanes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#ifdef __x86_64__
#include <tmmintrin.h>
#define MORRIS_SHUFFLES [[gnu::target("sse4.2,popcnt")]]
#elif defined(__aarch64__)
#include <arm_neon.h>
#define MORRIS_SHUFFLES
#endif

namespace morris {
namespace {

enum class Toward : std::uint8_t { least, greatest };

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

  template <Toward toward>
  static void masked(std::span<const PickedWindow<Cell>> windows, const std::uint64_t* allowed,
                     const Cell* source, Cell* best) {
    for (const auto& [window, picks] : windows)
      improve<toward>(window, picks, allowed[window.to / 64] >> window.to % 64, source, best);
  }

  static void lower_alike(std::span<const Window> windows, const Picks<Cell>& picks, const Cell* source,
                          Cell* best, std::span<const Cell>& /*ahead*/) {
    for (const Window window : windows)
      improve<Toward::least>(window, picks, ~std::uint64_t{0}, source, best);
  }

  static std::size_t spread(std::span<const std::uint64_t> bits, const std::uint8_t* measures, Cell* cells) {
    std::size_t taken = 0;
    for (std::size_t i = 0; i < 64 * bits.size(); ++i)
      cells[i] = (bits[i / 64] >> i % 64 & 1) != 0 ? measures[taken++] : std::numeric_limits<Cell>::max();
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

  /// By the bits of eight lanes: the low byte of each that is set takes the next measure. Any other byte of
  /// it takes none, but is not `Picks::none`.
  static constexpr auto spreading = [] {
    std::array<Picks<Cell>, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
      for (std::size_t lane = 0, taken = 0; lane < 8; ++lane) {
        if ((bits >> lane & 1) == 0) continue;
        table[bits].bytes[lane * sizeof(Cell) + sizeof(Cell) - 1] = 0x80;
        table[bits].bytes[lane * sizeof(Cell)] = static_cast<std::uint8_t>(taken++);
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

  template <Toward toward>
  MORRIS_SHUFFLES static void masked(std::span<const PickedWindow<Cell>> windows,
                                     const std::uint64_t* allowed, const Cell* source, Cell* best) {
    for (const auto& [window, picks] : windows) {
      const std::uint8_t* bits = reinterpret_cast<const std::uint8_t*>(allowed) + window.to / 8;
      const Halves bars = {barred[bits[0] % barred.size()], barred[half == 8 ? bits[1] : bits[0] >> half]};
      improve<toward>(window, load(&picks) | std::bit_cast<Octets>(bars), source, best);
    }
  }

  MORRIS_SHUFFLES static void lower_alike(std::span<const Window> windows, const Picks<Cell>& picks,
                                          const Cell* source, Cell* best, std::span<const Cell>& ahead) {
    // A run has about eight cells, so this keeps pace with the row.
    constexpr std::size_t few = 8;
    constexpr std::size_t line = 64 / sizeof(Cell);
    const Octets places = load(&picks);
    std::span<const Cell> wanted = ahead;
    for (; windows.size() >= few; windows = windows.subspan(few)) {
      __builtin_prefetch(wanted.data());
      wanted = wanted.subspan(std::min(line, wanted.size()));
      for (const Window& window : windows.first<few>()) improve<Toward::least>(window, places, source, best);
    }
    ahead = wanted;
    for (const Window window : windows) improve<Toward::least>(window, places, source, best);
  }

  MORRIS_SHUFFLES static std::size_t spread(std::span<const std::uint64_t> bits, const std::uint8_t* measures,
                                            Cell* cells) {
    const std::uint8_t* next = measures;
    for (const std::uint64_t word : bits) {
      if (word == 0) std::fill_n(cells, 64, std::numeric_limits<Cell>::max());
      for (std::size_t first = 0; word != 0 && first < 64; first += 8) {
        const unsigned eight = word >> first & 0xFF;
        std::uint64_t window = 0;
        std::memcpy(&window, next, sizeof window);
        const Octets places = load(&spreading[eight]);
        const Octets octets = shuffle(std::bit_cast<Octets>(Halves{window, 0}), places) | (places == -1);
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
constexpr LaneLoops<Cell> loops_by = {Way<Cell>::template masked<Toward::least>,
                                      Way<Cell>::template masked<Toward::greatest>, Way<Cell>::lower_alike,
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
