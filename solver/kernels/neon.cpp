// The kernels for NEON, which every 64-bit Arm processor has.
#include "solver/kernels/prelude.hpp"

#if defined(__aarch64__) && defined(__ARM_NEON)
#include <arm_neon.h>

#include "solver/kernels/bit_kernels.hpp"
#include "solver/kernels/depth_kernels.hpp"
#include "solver/kernels/packing_kernels.hpp"
#include "solver/kernels/shuffle_tables.hpp"

namespace morris {
namespace {

uint8x16_t as_bytes(uint64x2_t words) { return vreinterpretq_u8_u64(words); }
uint64x2_t as_words(uint8x16_t bytes) { return vreinterpretq_u64_u8(bytes); }
uint8x16_t two_words(Word low, Word high) { return vcombine_u8(vcreate_u8(low), vcreate_u8(high)); }
uint8x16_t byte_numbers() { return two_words(0x0706050403020100, 0x0F0E0D0C0B0A0908); }
/// Each byte has the bit of its place in its word.
uint8x16_t byte_bits() { return as_bytes(vdupq_n_u64(0x8040201008040201)); }

struct NeonBits {
  using Vector = uint64x2_t;
  static constexpr VectorShape shape = {7, {0, 0, 0, 1, 1, 1, 1}};

  static Vector load(const Word* words) { return vld1q_u64(words); }
  static void store(Word* words, Vector v) { vst1q_u64(words, v); }
  static Vector broadcast(Word word, unsigned lanes) {
    return as_words(two_words((lanes & 1) != 0 ? word : 0, (lanes & 2) != 0 ? word : 0));
  }
  static unsigned occupied_lanes(Vector v) {
    return static_cast<unsigned>(vaddvq_u64(vtstq_u64(v, v) & as_words(two_words(1, 2))));
  }
  static Vector count_lanes(Vector v) { return vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(as_bytes(v))))); }

  static int count(Word word) { return __builtin_popcountll(word); }
  static void list_word(Word word, std::uint32_t first, Column* out) {
    for (; word != 0; word &= word - 1) *out++ = Column(first + std::countr_zero(word));
  }

  /// The variable that picks a word of the vector.
  static constexpr int word_variable = 6;

  /// A shift by a negative distance goes down.
  template <bool swaps_words>
  struct Flip {
    int64x2_t distance;

    static Vector moved(Vector v, int64x2_t by) {
      return vshlq_u64(swaps_words ? vextq_u64(v, v, 1) : v, by);
    }
    Vector operator()(Vector v) const { return moved(v, distance); }
    [[nodiscard]] Vector back(Vector v) const { return moved(v, vnegq_s64(distance)); }
  };

  template <class Use>
  static void with_flip(Column lose, Column gain, Use&& use) {
    const int64x2_t distance =
        vdupq_n_s64(static_cast<int>(lose.bits() & 63) - static_cast<int>(gain.bits() & 63));
    if ((lose | gain).has(word_variable)) return use(Flip<true>{distance});
    if ((lose | gain).meets(Column::below(word_variable))) return use(Flip<false>{distance});
    use(NoFlip<Vector>());
  }

  /// For a variable that picks whole bytes, one look-up in both vectors makes each result.
  struct ExchangeBytes {
    uint8x16_t lower_places;
    uint8x16_t upper_places;

    void operator()(Vector& lower, Vector& upper) const {
      const uint8x16x2_t both = {{as_bytes(lower), as_bytes(upper)}};
      lower = as_words(vqtbl2q_u8(both, lower_places));
      upper = as_words(vqtbl2q_u8(both, upper_places));
    }
  };

  template <class Use>
  static void with_exchange(Column inner, Vector mask, Use&& use) {
    if (inner.least() < 3)
      return use(ExchangeBy<Flip<false>, Vector>{{vdupq_n_s64(-static_cast<int>(inner.bits()))}, mask});
    const uint8x16_t step = vdupq_n_u8(static_cast<std::uint8_t>(inner.bits() / 8));
    const uint8x16_t lower = (byte_numbers() & ~step) | (~as_bytes(mask) & vdupq_n_u8(16));
    use(ExchangeBytes{lower, lower | step});
  }

  /// Bits within bytes take a look-up for each nibble.
  template <bool moves_bits>
  struct Reorder {
    uint8x16_t places;
    uint8x16_t low;
    uint8x16_t high;

    Vector operator()(Vector v) const {
      const uint8x16_t bytes = vqtbl1q_u8(as_bytes(v), places);
      if (!moves_bits) return as_words(bytes);
      return as_words(vqtbl1q_u8(low, bytes & vdupq_n_u8(15)) | vqtbl1q_u8(high, vshrq_n_u8(bytes, 4)));
    }
  };

  template <class Use>
  static void with_reorder(const std::uint8_t* place_of, Column /*idle*/, Use&& use) {
    uint8x16_t places = vdupq_n_u8(0);
    for (int i = 0; i < 4; ++i) {
      places |= vtstq_u8(byte_numbers(), vdupq_n_u8(static_cast<std::uint8_t>(bit(i)))) &
                vdupq_n_u8(static_cast<std::uint8_t>(bit(place_of[3 + i] - 3)));
    }
    const std::uint8_t* images = nibble_images[place_of[0]][place_of[1]].data();
    if (place_of[0] == 0 && place_of[1] == 1) return use(Reorder<false>{places, places, places});
    use(Reorder<true>{places, vld1q_u8(images), vld1q_u8(images + 16)});
  }
};

struct NeonDepths {
  using Depth = std::uint8_t;
  using Depths = uint8x16x4_t;

  template <class Make>
  static Depths each_part(Make&& make) {
    return {{make(0), make(1), make(2), make(3)}};
  }

  static int count(Word mask) { return __builtin_popcountll(mask); }
  static Depths load(const Depth* depths) {
    return each_part([&](int part) { return vld1q_u8(depths + 16 * part); });
  }
  static void store(Depth* out, const Depths& depths) {
    for (int part = 0; part < 4; ++part) vst1q_u8(out + 16 * part, depths.val[part]);
  }
  static Depths fill(Depth depth) {
    return each_part([&](int) { return vdupq_n_u8(depth); });
  }
  static Depths add(const Depths& depths, Depth more) {
    return each_part([&](int part) { return vaddq_u8(depths.val[part], vdupq_n_u8(more)); });
  }
  static Word won(const Depths& depths) {
    const auto bits = [&](int part) {
      return vcltq_u8(depths.val[part], vdupq_n_u8(not_won<Depth>)) & byte_bits();
    };
    const uint8x16_t sums = vpaddq_u8(vpaddq_u8(bits(0), bits(1)), vpaddq_u8(bits(2), bits(3)));
    return vgetq_lane_u64(as_words(vpaddq_u8(sums, sums)), 0);
  }
  static Depths select(Word mask, const Depths& set, const Depths& clear) {
    return each_part([&, bytes = as_bytes(vdupq_n_u64(mask))](int part) {
      const uint8x16_t places = two_words(each_byte * 2 * part, each_byte * (2 * part + 1));
      return vbslq_u8(vtstq_u8(vqtbl1q_u8(bytes, places), byte_bits()), set.val[part], clear.val[part]);
    });
  }
  template <Extreme keep>
  static uint8x16_t better(uint8x16_t a, uint8x16_t b) {
    return keep == Extreme::least ? vminq_u8(a, b) : vmaxq_u8(a, b);
  }
  template <Extreme keep>
  static Depths better(const Depths& a, const Depths& b) {
    return each_part([&](int part) { return better<keep>(a.val[part], b.val[part]); });
  }

  static constexpr Word each_byte = 0x0101010101010101;

  /// In each byte, how many bits the bytes below it have.
  static Word counts_before(Word mask) {
    return vget_lane_u64(vreinterpret_u64_u8(vcnt_u8(vcreate_u8(mask))), 0) * each_byte << 8;
  }

  static void compress(const Depths& depths, Word mask, Depth* out) {
    if (mask == all_bits) return store(out, depths);
    const Word before = counts_before(mask);
    for (int eighth = 0; eighth < 8; ++eighth) {
      const uint8x16_t part = depths.val[eighth / 2];
      vst1_u8(out + (before >> 8 * eighth & 0xFF),
              vtbl1_u8(eighth % 2 == 0 ? vget_low_u8(part) : vget_high_u8(part),
                       vcreate_u8(lane_shuffles<true>[mask >> 8 * eighth & 0xFF])));
    }
  }
  static Depths expand(const Depth* in, Word mask) {
    if (mask == all_bits) return load(in);
    const auto eight = [&, before = counts_before(mask)](int eighth) {
      return vtbl1_u8(vld1_u8(in + (before >> 8 * eighth & 0xFF)),
                      vcreate_u8(lane_shuffles<false>[mask >> 8 * eighth & 0xFF]));
    };
    return each_part([&](int part) { return vcombine_u8(eight(2 * part), eight(2 * part + 1)); });
  }

  /// A place outside the window leaves the target's depth as it is.
  template <Extreme keep>
  static void hop(Depth* target, const Depth* low, const Depth* high, const std::uint8_t* places) {
    const auto half = [&](int first, const Depth* window) {
      const uint8x16_t before = vld1q_u8(target + first);
      return better<keep>(before, vqtbx1q_u8(before, vld1q_u8(window), vld1q_u8(places + first)));
    };
    const std::array halves = {half(0, low), half(16, high)};
    vst1q_u8(target, halves[0]);
    vst1q_u8(target + 16, halves[1]);
  }

  template <int width>
  static void shuffle(Depth* out, const Depth* run, const std::uint8_t* places, int length) {
    if constexpr (width == 16) {
      vst1q_u8(out, vqtbl1q_u8(vld1q_u8(run), vld1q_u8(places)));
    } else if constexpr (width == 32) {
      const uint8x16x2_t table = vld1q_u8_x2(run);
      for (const int first : {0, 16}) vst1q_u8(out + first, vqtbl2q_u8(table, vld1q_u8(places + first)));
    } else {
      const uint8x16x4_t table = vld1q_u8_x4(run);
      for (int first = 0; first < length; first += 16) {
        const uint8x16_t some = vld1q_u8(places + first);
        const uint8x16_t found = vqtbl4q_u8(table, some);
        vst1q_u8(out + first,
                 width == 64 ? found : vqtbx1q_u8(found, vld1q_u8(run + 64), some ^ vdupq_n_u8(64)));
      }
    }
  }
};

}  // namespace

const Kernels* neon_kernels() {
  static const Kernels kernels = {"neon", BitKernelsFor<NeonBits>::table(),
                                  PackingKernelsFor<ByShifts<NeonBits>>::table(),
                                  DepthKernelsFor<NeonDepths>::table(), portable_kernels().wide};
  return &kernels;
}

}  // namespace morris
#else
const morris::Kernels* morris::neon_kernels() { return nullptr; }
#endif
