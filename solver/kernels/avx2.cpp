// The kernels for AVX2 with BMI2: Haswell, Zen and later.
#include "solver/kernels/prelude.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include "solver/kernels/shuffle_tables.hpp"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#include "solver/kernels/bit_kernels.hpp"
#include "solver/kernels/depth_kernels.hpp"
#include "solver/kernels/packing_kernels.hpp"

namespace morris {
namespace {

__m128i load16(const void* bytes) { return _mm_loadu_si128(static_cast<const __m128i*>(bytes)); }
__m256i load32(const void* bytes) { return _mm256_loadu_si256(static_cast<const __m256i*>(bytes)); }
void store32(void* bytes, __m256i v) { _mm256_storeu_si256(static_cast<__m256i*>(bytes), v); }
__m256i each_byte(unsigned byte) { return _mm256_set1_epi8(static_cast<char>(byte)); }
__m256i other_half(__m256i v) { return _mm256_permute2x128_si256(v, v, 1); }
__m256i low_nibbles(__m256i v) { return v & each_byte(15); }
__m256i high_nibbles(__m256i v) { return low_nibbles(_mm256_srli_epi64(v, 4)); }

/// All ones in the bytes whose bit is set.
__m256i byte_mask(std::uint32_t mask) {
  const __m256i byte_of_bit =
      _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
  const __m256i bits = _mm256_set1_epi64x(static_cast<long long>(0x8040201008040201));
  return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(_mm256_set1_epi32(static_cast<int>(mask)), byte_of_bit) & bits,
                           bits);
}

struct Avx2Bits {
  /// `__m256i`, less an attribute that a template would drop.
  using Vector [[gnu::vector_size(32)]] = long long;
  static constexpr VectorShape shape = {8, {0, 0, 0, 1, 1, 1, 1, 1}};

  static Vector load(const Word* words) { return load32(words); }
  static void store(Word* words, Vector v) { store32(words, v); }
  static Vector broadcast(Word word, unsigned lanes) {
    const Vector bits = _mm256_setr_epi64x(1, 2, 4, 8);
    return _mm256_cmpeq_epi64(_mm256_set1_epi64x(lanes) & bits, bits) &
           _mm256_set1_epi64x(static_cast<long long>(word));
  }
  static unsigned occupied_lanes(Vector v) {
    return 15 ^ _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(v, _mm256_setzero_si256())));
  }
  static Vector count_lanes(Vector v) {
    const Vector counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return _mm256_sad_epu8(
        _mm256_shuffle_epi8(counts, low_nibbles(v)) + _mm256_shuffle_epi8(counts, high_nibbles(v)),
        _mm256_setzero_si256());
  }

  static int count(Word word) { return __builtin_popcountll(word); }
  static void list_word(Word word, std::uint32_t first, Column* out) {
    // Writes four columns at a time, wanted or not, so that the branch is mostly predicted.
    do {
      for (int i = 0; i < 4; ++i, word &= word - 1)
        *out++ = Column(first + static_cast<std::uint32_t>(_tzcnt_u64(word)));
    } while (word != 0);
  }

  /// The variable that picks a half of the vector, which a byte shuffle cannot leave.
  static constexpr int half = 7;

  enum class Bytes : std::uint8_t { stay, shuffle, cross };

  /// `direction` is that of the shift which moves bits within bytes: positive for down.
  template <Bytes bytes, int direction>
  struct Flip {
    Vector places;
    Vector distance;

    template <int sign>
    [[nodiscard]] Vector moved(Vector v) const {
      if (bytes == Bytes::cross) v = other_half(v);
      if (bytes != Bytes::stay) v = _mm256_shuffle_epi8(v, places);
      if (sign == 0) return v;
      return sign > 0 ? _mm256_srlv_epi64(v, distance) : _mm256_sllv_epi64(v, distance);
    }
    Vector operator()(Vector v) const { return moved<direction>(v); }
    [[nodiscard]] Vector back(Vector v) const { return moved<-direction>(v); }
  };

  static Vector flipped_bytes(Column variables) {
    return _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)) ^
           each_byte(variables.bits() >> 3 & 15);
  }

  template <Bytes bytes, class Use>
  static void with_shift(Vector places, int shift, Use&& use) {
    if (shift == 0) return use(Flip<bytes, 0>{places, {}});
    if (shift > 0) return use(Flip<bytes, 1>{places, _mm256_set1_epi64x(shift)});
    use(Flip<bytes, -1>{places, _mm256_set1_epi64x(-shift)});
  }

  // A shift alone does for the variables within a word.
  template <class Use>
  static void with_flip(Column lose, Column gain, Use&& use) {
    const auto shift = [&](unsigned within) {
      return static_cast<int>(gain.bits() & within) - static_cast<int>(lose.bits() & within);
    };
    const Column both = lose | gain;
    if (both.has(half)) return with_shift<Bytes::cross>(flipped_bytes(both), shift(7), use);
    if (both.has(half - 1)) return with_shift<Bytes::shuffle>(flipped_bytes(both), shift(7), use);
    with_shift<Bytes::stay>(Vector{}, shift(63), use);
  }

  /// For variables 6 and 7 one instruction makes each result.
  template <int inner>
  struct ExchangeWords {
    void operator()(Vector& lower, Vector& upper) const {
      const Vector first = lower;
      lower =
          inner == half ? _mm256_permute2x128_si256(first, upper, 0x20) : _mm256_unpacklo_epi64(first, upper);
      upper =
          inner == half ? _mm256_permute2x128_si256(first, upper, 0x31) : _mm256_unpackhi_epi64(first, upper);
    }
  };

  template <class Use>
  static void with_exchange(Column inner, Vector mask, Use&& use) {
    if (inner.has(half)) return use(ExchangeWords<half>());
    if (inner.has(half - 1)) return use(ExchangeWords<half - 1>());
    use(ExchangeBy<Flip<Bytes::stay, 1>, Vector>{{{}, _mm256_set1_epi64x(inner.bits())}, mask});
  }

  /// Bytes that cross take a second shuffle, and bits within bytes a look-up for each nibble.
  template <bool crosses, bool moves_bits>
  struct Reorder {
    Vector same_half;
    Vector across;
    Vector low;
    Vector high;

    Vector operator()(Vector v) const {
      Vector bytes = _mm256_shuffle_epi8(v, same_half);
      if (crosses) bytes |= _mm256_shuffle_epi8(other_half(v), across);
      if (!moves_bits) return bytes;
      return _mm256_shuffle_epi8(low, low_nibbles(bytes)) | _mm256_shuffle_epi8(high, high_nibbles(bytes));
    }
  };

  template <bool crosses, class Use>
  static void with_bit_order(const std::uint8_t* place_of, Vector same_half, Vector across, Use&& use) {
    if (place_of[0] == 0 && place_of[1] == 1) return use(Reorder<crosses, false>{same_half, across, {}, {}});
    const std::uint8_t* images = nibble_images[place_of[0]][place_of[1]].data();
    use(Reorder<crosses, true>{same_half, across, _mm256_broadcastsi128_si256(load16(images)),
                               _mm256_broadcastsi128_si256(load16(images + 16))});
  }

  template <class Use>
  static void with_reorder(const std::uint8_t* place_of, Column idle, Use&& use) {
    Vector sources = _mm256_setzero_si256();
    for (int i = 0; i < 5; ++i)
      sources |= byte_mask(static_cast<std::uint32_t>(columns_holding[bit(i)])) &
                 each_byte(bit(place_of[3 + i] - 3));
    if (place_of[half] == half || idle.has(half))
      return with_bit_order<false>(place_of, sources, Vector{}, use);
    const Vector stays =
        _mm256_cmpeq_epi8(sources & each_byte(16), _mm256_setr_m128i(_mm_setzero_si128(), _mm_set1_epi8(16)));
    with_bit_order<true>(place_of, sources | ~stays, sources | stays, use);
  }
};

struct ByPext {
  using Four = std::array<Word, 4>;

  static void close(Word word, const Packing::Piece& piece, Word& packed) {
    packed |= _pext_u64(word, piece.mask) << piece.shift;
  }
  static void open(Word packed, const Packing::Piece& piece, Word& word) {
    word |= _pdep_u64(packed >> piece.shift, piece.mask);
  }
  static void close(const Four& words, const Packing::Piece& piece, Four& packed) {
    for (std::size_t i = 0; i < words.size(); ++i) close(words[i], piece, packed[i]);
  }
  static void open(const Four& packed, const Packing::Piece& piece, Four& words) {
    for (std::size_t i = 0; i < words.size(); ++i) open(packed[i], piece, words[i]);
  }
};

struct Avx2Depths {
  using Depth = std::uint8_t;
  struct Depths {
    __m256i low;
    __m256i high;
  };

  static int count(Word mask) { return __builtin_popcountll(mask); }
  static Depths load(const Depth* depths) { return {load32(depths), load32(depths + 32)}; }
  static void store(Depth* out, Depths depths) {
    store32(out, depths.low);
    store32(out + 32, depths.high);
  }
  static Depths fill(Depth depth) { return {each_byte(depth), each_byte(depth)}; }
  static Depths add(Depths depths, Depth more) {
    return {_mm256_add_epi8(depths.low, each_byte(more)), _mm256_add_epi8(depths.high, each_byte(more))};
  }
  static Word won(__m256i depths) {
    return ~static_cast<std::uint32_t>(
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(depths, each_byte(not_won<Depth>))));
  }
  static Word won(Depths depths) { return won(depths.low) | won(depths.high) << 32; }
  static Depths select(Word mask, Depths set, Depths clear) {
    return {_mm256_blendv_epi8(clear.low, set.low, byte_mask(static_cast<std::uint32_t>(mask))),
            _mm256_blendv_epi8(clear.high, set.high, byte_mask(mask >> 32))};
  }
  template <Extreme keep>
  static Depths better(Depths a, Depths b) {
    if (keep == Extreme::least) return {_mm256_min_epu8(a.low, b.low), _mm256_min_epu8(a.high, b.high)};
    return {_mm256_max_epu8(a.low, b.low), _mm256_max_epu8(a.high, b.high)};
  }

  /// The shuffle for sixteen lanes, made of two for eight. `second` is added to the places in the second.
  template <bool packs>
  static __m128i shuffle16(__m128i depths, Word mask, Word second) {
    const Word upper = lane_shuffles<packs>[mask >> 8 & 0xFF] + second * 0x0101010101010101;
    return _mm_shuffle_epi8(depths,
                            _mm_set_epi64x(static_cast<long long>(upper),
                                           static_cast<long long>(lane_shuffles<packs>[mask & 0xFF])));
  }
  static void compress16(__m128i depths, Word mask, int first, Depth* out) {
    const __m128i packed = shuffle16<true>(depths, mask >> first, 8);
    _mm_storeu_si64(out + count(_bzhi_u64(mask, first)), packed);
    _mm_storeu_si64(out + count(_bzhi_u64(mask, first + 8)), _mm_unpackhi_epi64(packed, packed));
  }
  static __m128i expand16(const Depth* in, Word mask, int first) {
    return shuffle16<false>(load16(in + count(_bzhi_u64(mask, first))), mask >> first,
                            count(mask >> first & 0xFF));
  }
  static void compress(Depths depths, Word mask, Depth* out) {
    if (mask == all_bits) return store(out, depths);
    compress16(_mm256_castsi256_si128(depths.low), mask, 0, out);
    compress16(_mm256_extracti128_si256(depths.low, 1), mask, 16, out);
    compress16(_mm256_castsi256_si128(depths.high), mask, 32, out);
    compress16(_mm256_extracti128_si256(depths.high, 1), mask, 48, out);
  }
  static Depths expand(const Depth* in, Word mask) {
    if (mask == all_bits) return load(in);
    return {_mm256_setr_m128i(expand16(in, mask, 0), expand16(in, mask, 16)),
            _mm256_setr_m128i(expand16(in, mask, 32), expand16(in, mask, 48))};
  }

  template <Extreme keep>
  static void hop(Depth* target, const Depth* low, const Depth* high, const std::uint8_t* places) {
    const __m256i pattern = load32(places);
    const __m256i moved = _mm256_shuffle_epi8(_mm256_setr_m128i(load16(low), load16(high)), pattern);
    const __m256i left_alone = _mm256_cmpgt_epi8(_mm256_setzero_si256(), pattern);
    store32(target, keep == Extreme::least ? _mm256_min_epu8(load32(target), moved | left_alone)
                                           : _mm256_max_epu8(load32(target), moved));
  }

  /// A shuffle draws on 16 bytes, and a blend goes by the top bit of each.
  static __m256i from_window(const Depth* window, __m256i places) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load16(window)), places);
  }
  static __m256i from_two_windows(const Depth* windows, __m256i places) {
    return _mm256_blendv_epi8(from_window(windows, places), from_window(windows + 16, places),
                              _mm256_slli_epi16(places, 3));
  }
  template <int width>
  static void shuffle(Depth* out, const Depth* run, const std::uint8_t* places, int length) {
    if constexpr (width == 16) {
      _mm_storeu_si128(reinterpret_cast<__m128i*>(out), _mm_shuffle_epi8(load16(run), load16(places)));
    } else if constexpr (width == 32) {
      store32(out, from_two_windows(run, load32(places)));
    } else {
      for (int to = 0; to < (width == 64 ? width : length); to += 32) {
        const __m256i wanted = load32(places + to);
        __m256i found = from_two_windows(run, wanted);
        found = _mm256_blendv_epi8(
            found, width == 64 ? from_window(run + 32, wanted) : from_two_windows(run + 32, wanted),
            _mm256_slli_epi16(wanted, 2));
        if (width == 128)
          found = _mm256_blendv_epi8(found, from_window(run + 64, wanted), _mm256_slli_epi16(wanted, 1));
        store32(out + to, found);
      }
    }
  }
};

constexpr BitKernels avx2_bits = BitKernelsFor<Avx2Bits>::table();
constexpr PackingKernels by_pext = PackingKernelsFor<ByPext>::table();
constexpr PackingKernels by_shifts = PackingKernelsFor<ByShifts<Avx2Bits>>::table();
constexpr DepthKernels<std::uint8_t> avx2_depths = DepthKernelsFor<Avx2Depths>::table();

}  // namespace
}  // namespace morris

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif

const morris::Kernels* morris::avx2_kernels() {
#ifdef __x86_64__
  static const Kernels kernels = {"avx2", avx2_bits, by_pext, avx2_depths, portable_kernels().wide};
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return &kernels;
#endif
  return nullptr;
}

const morris::Kernels* morris::avx2_kernels_without_pext() {
#ifdef __x86_64__
  static const Kernels kernels = {"avx2_no_pext", avx2_bits, by_shifts, avx2_depths, portable_kernels().wide};
  if (avx2_kernels() != nullptr) return &kernels;
#endif
  return nullptr;
}
