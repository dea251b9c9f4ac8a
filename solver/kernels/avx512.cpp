// The kernels for AVX-512 with its byte permutations and GFNI: Ice Lake, Zen 4 and later.
#include "solver/kernels/prelude.hpp"

#ifdef __x86_64__
// GCC 12 warns of the undefined vectors in its own intrinsics.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>

// clang-format off
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq,gfni,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq,gfni,bmi,bmi2,popcnt")
#endif
// clang-format on

#include "solver/kernels/bit_kernels.hpp"
#include "solver/kernels/depth_kernels.hpp"

namespace morris {
namespace {

__m512i byte_numbers() {
  constexpr long long step = 0x0808080808080808;
  constexpr long long first = 0x0706050403020100;
  return _mm512_setr_epi64(first, first + step, first + 2 * step, first + 3 * step, first + 4 * step,
                           first + 5 * step, first + 6 * step, first + 7 * step);
}

struct Avx512Bits {
  /// `__m512i`, less an attribute that a template would drop.
  using Vector [[gnu::vector_size(64)]] = long long;
  static constexpr VectorShape shape = {9, {0, 0, 0, 1, 1, 1, 1, 1, 1}};

  static Vector load(const Word* words) { return _mm512_loadu_si512(words); }
  static void store(Word* words, Vector v) { _mm512_storeu_si512(words, v); }
  static Vector broadcast(Word word, unsigned lanes) {
    return _mm512_maskz_set1_epi64(static_cast<__mmask8>(lanes), static_cast<long long>(word));
  }
  static unsigned occupied_lanes(Vector v) { return _mm512_test_epi64_mask(v, v); }
  static Vector count_lanes(Vector v) { return _mm512_popcnt_epi64(v); }

  static int count(Word word) { return __builtin_popcountll(word); }
  static void list_word(Word word, std::uint32_t first, Column* out) {
    __m512i places = _mm512_maskz_compress_epi8(word, byte_numbers());
    for (int left = count(word);; left -= 16, out += 16) {
      _mm512_storeu_si512(out, _mm512_cvtepu8_epi32(_mm512_castsi512_si128(places)) |
                                   _mm512_set1_epi32(static_cast<int>(first)));
      if (left <= 16) break;
      places = _mm512_alignr_epi32(places, places, 4);
    }
  }

  class Flip {
   public:
    Flip(Column lose, Column gain)
        : lanes_(_mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7) ^
                 _mm512_set1_epi64((lose | gain).bits() >> 6 & 7)),
          distance_(_mm512_set1_epi64((gain.bits() - lose.bits()) & 63)) {}
    Vector operator()(Vector v) const {
      return _mm512_rorv_epi64(_mm512_permutexvar_epi64(lanes_, v), distance_);
    }
    [[nodiscard]] Vector back(Vector v) const {
      return _mm512_rolv_epi64(_mm512_permutexvar_epi64(lanes_, v), distance_);
    }

   private:
    Vector lanes_;
    Vector distance_;
  };

  /// GFNI multiplies each byte by a matrix, whose byte 7 - i picks the bits that make bit i of the result.
  class Reorder {
   public:
    explicit Reorder(const std::uint8_t* place_of) {
      Word byte_matrix = 0;
      for (int i = 0; i < 6; ++i) byte_matrix |= Word{1} << (8 * (10 - place_of[3 + i]) + i);
      bytes_ = _mm512_gf2p8affine_epi64_epi8(byte_numbers(), broadcast(byte_matrix, ~0U), 0);
      Word bit_matrix = 0;
      for (int i = 0; i < 8; ++i) {
        const int source = (i & 1) << place_of[0] | (i >> 1 & 1) << place_of[1] | (i >> 2) << place_of[2];
        bit_matrix |= Word{1} << (8 * (7 - i) + source);
      }
      bits_ = broadcast(bit_matrix, ~0U);
    }
    Vector operator()(Vector v) const {
      return _mm512_gf2p8affine_epi64_epi8(_mm512_permutexvar_epi8(bytes_, v), bits_, 0);
    }

   private:
    Vector bytes_;
    Vector bits_;
  };

  template <class Use>
  static void with_flip(Column lose, Column gain, Use&& use) {
    if ((lose | gain).meets(Column::below(shape.variables))) return use(Flip(lose, gain));
    use(NoFlip<Vector>());
  }
  template <class Use>
  static void with_exchange(Column inner, Vector mask, Use&& use) {
    use(ExchangeBy<Flip, Vector>{Flip({}, inner), mask});
  }
  template <class Use>
  static void with_reorder(const std::uint8_t* place_of, Column /*idle*/, Use&& use) {
    use(Reorder(place_of));
  }
};

struct Avx512Depths {
  using Depth = std::uint8_t;
  using Depths = __m512i;

  static int count(Word mask) { return __builtin_popcountll(mask); }
  static Depths load(const Depth* depths) { return _mm512_loadu_si512(depths); }
  static void store(Depth* out, Depths depths) { _mm512_storeu_si512(out, depths); }
  static Depths fill(Depth depth) { return _mm512_set1_epi8(static_cast<char>(depth)); }
  static Depths add(Depths depths, Depth more) { return _mm512_add_epi8(depths, fill(more)); }
  static Word won(Depths depths) { return _mm512_cmpneq_epi8_mask(depths, fill(not_won<Depth>)); }
  static Depths select(Word mask, Depths set, Depths clear) {
    return _mm512_mask_blend_epi8(mask, clear, set);
  }
  template <Extreme keep>
  static Depths better(Depths a, Depths b) {
    return keep == Extreme::least ? _mm512_min_epu8(a, b) : _mm512_max_epu8(a, b);
  }
  // Zen 4 is very slow to compress straight to memory, and its zeroing forms wait for the register's last
  // value.
  static void compress(Depths depths, Word mask, Depth* out) {
    store(out, _mm512_mask_compress_epi8(depths, mask, depths));
  }
  static Depths expand(const Depth* in, Word mask) {
    const Depths packed = load(in);
    return _mm512_mask_expand_epi8(packed, mask, packed);
  }

  template <Extreme keep>
  static void hop(Depth* target, const Depth* low, const Depth* high, const std::uint8_t* places) {
    const __m256i pattern = _mm256_loadu_epi8(places);
    const __m256i moved =
        _mm256_shuffle_epi8(_mm256_setr_m128i(_mm_loadu_epi8(low), _mm_loadu_epi8(high)), pattern);
    const __m256i left_alone = _mm256_cmpgt_epi8(_mm256_setzero_si256(), pattern);
    const __m256i before = _mm256_loadu_epi8(target);
    _mm256_storeu_epi8(target, keep == Extreme::least ? _mm256_min_epu8(before, moved | left_alone)
                                                      : _mm256_max_epu8(before, moved));
  }

  template <int width>
  static void shuffle(Depth* out, const Depth* run, const std::uint8_t* places, int /*length*/) {
    if constexpr (width == 16) {
      _mm_storeu_epi8(out, _mm_shuffle_epi8(_mm_loadu_epi8(run), _mm_loadu_epi8(places)));
    } else if constexpr (width == 32) {
      _mm256_storeu_epi8(out, _mm256_permutexvar_epi8(_mm256_loadu_epi8(places), _mm256_loadu_epi8(run)));
    } else if constexpr (width == 64) {
      store(out, _mm512_permutexvar_epi8(load(places), load(run)));
    } else {
      for (int i = 0; i < width; i += 64)
        store(out + i, _mm512_permutex2var_epi8(load(run), load(places + i), load(run + 64)));
    }
  }
};

constexpr BitKernels avx512_bits = BitKernelsFor<Avx512Bits>::table();
constexpr DepthKernels<std::uint8_t> avx512_depths = DepthKernelsFor<Avx512Depths>::table();

}  // namespace
}  // namespace morris

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif

const morris::Kernels* morris::avx512_kernels() {
#ifdef __x86_64__
  if (avx2_kernels() != nullptr && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
      __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("gfni")) {
    static const Kernels kernels = {"avx512", avx512_bits, avx2_kernels()->packing, avx512_depths,
                                    portable_kernels().wide};
    return &kernels;
  }
#endif
  return nullptr;
}
