// The kernels over plain words, for any processor. This is also the definition of what an instruction set
// supplies.
#include "solver/kernels/bit_kernels.hpp"
#include "solver/kernels/depth_kernels.hpp"
#include "solver/kernels/packing_kernels.hpp"

namespace morris {
namespace {

struct PortableBits {
  /// 64-bit lanes, with the operators & | ^ ~ +.
  using Vector = Word;
  static constexpr VectorShape shape = {6, {0, 1, 2, 3, 4, 5}};

  static Vector load(const Word* words) { return *words; }
  static void store(Word* words, Vector v) { *words = v; }
  /// `word` in the lanes whose bit is set in `lanes`, and zero in the others.
  static Vector broadcast(Word word, unsigned lanes) { return (lanes & 1) != 0 ? word : 0; }
  static unsigned occupied_lanes(Vector v) { return v != 0 ? 1 : 0; }
  static Vector count_lanes(Vector v) { return count_word(v); }

  static int count(Word word) { return count_word(word); }
  /// Writes `first` plus the place of each set bit. May write up to 64 elements.
  static void list_word(Word word, std::uint32_t first, Column* out) {
    for (; word != 0; word &= word - 1) *out++ = Column(first + std::countr_zero(word));
  }

  /// Fetches, for columns that hold `lose` and lack `gain`, the bit of the column with the opposite. It
  /// ignores variables outside the vector, and gives the other bits to the other columns.
  class Flip {
   public:
    Flip(Column lose, Column gain) : distance_(static_cast<int>((gain.bits() - lose.bits()) & 63)) {}
    Vector operator()(Vector v) const { return std::rotr(v, distance_); }
    [[nodiscard]] Vector back(Vector v) const { return std::rotl(v, distance_); }

   private:
    int distance_;
  };

  // Each of the next three functions passes an operator to `use`. Where some cases are cheaper, each has a
  // type and so a loop of its own.
  template <class Use>
  static void with_flip(Column lose, Column gain, Use&& use) {
    use(Flip(lose, gain));
  }
  /// Exchanges the columns of one vector that hold `inner` with those of another that lack it, which `mask`
  /// has.
  template <class Use>
  static void with_exchange(Column inner, Vector mask, Use&& use) {
    use(ExchangeBy<Flip, Vector>{Flip({}, inner), mask});
  }
  /// Variable i of the result is variable `place_of[i]`, which is in the same class of `shape`. The vector
  /// does not depend on the variables of `idle`.
  template <class Use>
  static void with_reorder(const std::uint8_t* /*place_of*/, Column /*idle*/, Use&& use) {
    use(NoFlip<Vector>());
  }
};

template <class Element>
struct PortableDepths {
  using Depth = Element;
  using Depths = std::array<Depth, 64>;

  static int count(Word mask) { return count_word(mask); }
  static Depths load(const Depth* depths) {
    Depths loaded;
    std::copy_n(depths, 64, loaded.begin());
    return loaded;
  }
  static void store(Depth* out, const Depths& depths) { std::ranges::copy(depths, out); }
  static Depths fill(Depth depth) {
    Depths filled;
    filled.fill(depth);
    return filled;
  }
  static Depths add(Depths depths, Depth more) {
    for (Depth& depth : depths) depth += more;
    return depths;
  }
  static Word won(const Depths& depths) {
    Word mask = 0;
    for (int i = 0; i < 64; ++i) mask |= Word{depths[i] != not_won<Depth>} << i;
    return mask;
  }
  static Depths select(Word mask, const Depths& set, Depths clear) {
    for (; mask != 0; mask &= mask - 1) clear[std::countr_zero(mask)] = set[std::countr_zero(mask)];
    return clear;
  }
  template <Extreme keep>
  static Depths better(Depths a, const Depths& b) {
    for (int i = 0; i < 64; ++i) a[i] = keep == Extreme::least ? std::min(a[i], b[i]) : std::max(a[i], b[i]);
    return a;
  }
  /// Writes the depths under `mask` one after another. May write up to 64 elements.
  static void compress(const Depths& depths, Word mask, Depth* out) {
    for (; mask != 0; mask &= mask - 1) *out++ = depths[std::countr_zero(mask)];
  }
  /// Spreads consecutive depths out to the lanes under `mask`. The other lanes hold nothing of use.
  static Depths expand(const Depth* in, Word mask) {
    Depths depths{};
    for (; mask != 0; mask &= mask - 1) depths[std::countr_zero(mask)] = *in++;
    return depths;
  }

  /// One hop of a route, whose two halves draw on `low` and `high`.
  template <Extreme keep>
  static void hop(Depth* target, const Depth* low, const Depth* high, const std::uint8_t* places) {
    for (std::uint32_t i = 0; i < 2 * Route::window; ++i) {
      if (places[i] == Route::nowhere) continue;
      const Depth depth = (i < Route::window ? low : high)[places[i]];
      target[i] = keep == Extreme::least ? std::min(target[i], depth) : std::max(target[i], depth);
    }
  }

  /// out[i] = run[places[i]], for each i below `length`. May read and write up to `width` elements.
  template <int width>
  static void shuffle(Depth* out, const Depth* run, const std::uint8_t* places, int length) {
    for (int i = 0; i < length; ++i) out[i] = run[places[i]];
  }
};

}  // namespace

const Kernels& portable_kernels() {
  static constexpr Kernels kernels = {"portable", BitKernelsFor<PortableBits>::table(),
                                      PackingKernelsFor<ByShifts<PortableBits>>::table(),
                                      DepthKernelsFor<PortableDepths<std::uint8_t>>::table(),
                                      DepthKernelsFor<PortableDepths<std::uint16_t>>::table()};
  return kernels;
}

}  // namespace morris
