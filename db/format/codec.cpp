#include "db/format/codec.hpp"

#define ZSTD_STATIC_LINKING_ONLY  // for the name of ZSTD_c_literalCompressionMode; no unstable function is
                                  // called
#include <zstd.h>

#include <memory>
#include <new>

namespace morris {
namespace {

template <class Context>
Context* checked(Context* context) {
  if (context == nullptr) throw std::bad_alloc();
  return context;
}

using Compressor = std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>;

Compressor make_compressor(Content content, Effort effort) {
  Compressor compressor(checked(ZSTD_createCCtx()), ZSTD_freeCCtx);
  // A parameter that this zstd refuses costs speed or size, and nothing else.
  const auto set = [&](ZSTD_cParameter parameter, int value) {
    ZSTD_CCtx_setParameter(compressor.get(), parameter, value);
  };
  const bool values = content == Content::values;
  set(ZSTD_c_compressionLevel, effort == Effort::small && values ? 6 : 1);
  if (effort == Effort::fast || !values) set(ZSTD_c_minMatch, 7);
  if (effort == Effort::fast) {
    // Most of the gain is Huffman's. Searching less for matches costs values 3% of their size and depths 10%,
    // and saves 40% and 70% of the time.
    set(ZSTD_c_targetLength, values ? 96 : 512);
    set(ZSTD_c_hashLog, 8);
    set(ZSTD_c_literalCompressionMode, 1);
  }
  return compressor;
}

}  // namespace

Bytes compress(Bytes block, Content content, Effort effort) {
  thread_local const std::array<Compressor, 4> compressors = {
      make_compressor(Content::values, Effort::fast), make_compressor(Content::values, Effort::small),
      make_compressor(Content::depths, Effort::fast), make_compressor(Content::depths, Effort::small)};
  ZSTD_CCtx* compressor = compressors[2 * static_cast<int>(content) + static_cast<int>(effort)].get();
  thread_local std::vector<std::uint8_t> frame;
  frame.resize(std::max(frame.size(), compressed_bound(block.size())));
  const std::size_t size = ZSTD_compress2(compressor, frame.data(), frame.size(), block.data(), block.size());
  // With room for the bound, only memory can run out.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return {frame.data(), size};
}

std::size_t compressed_bound(std::size_t bytes) { return ZSTD_compressBound(bytes); }

bool decompress(Bytes frame, std::span<std::uint8_t> block) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(checked(ZSTD_createDCtx()),
                                                                                  ZSTD_freeDCtx);
  return ZSTD_decompressDCtx(context.get(), block.data(), block.size(), frame.data(), frame.size()) ==
         block.size();
}

}  // namespace morris
