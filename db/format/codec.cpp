#include "db/format/codec.hpp"

#define ZSTD_STATIC_LINKING_ONLY  // for the name of ZSTD_c_literalCompressionMode; no unstable function is
                                  // called
#include <zstd.h>

#include <map>
#include <memory>
#include <new>

namespace morris {
namespace {

/// The values of ZSTD_c_literalCompressionMode, whose names differ between versions of zstd.
constexpr int with_huffman = 1;
constexpr int without_huffman = 2;

template <class Context>
Context* checked(Context* context) {
  if (context == nullptr) throw std::bad_alloc();
  return context;
}

struct FreeCompressor {
  void operator()(ZSTD_CCtx* compressor) const { ZSTD_freeCCtx(compressor); }
};
using Compressor = std::unique_ptr<ZSTD_CCtx, FreeCompressor>;

Compressor make_compressor(Content content, Effort effort) {
  Compressor compressor(checked(ZSTD_createCCtx()));
  // A parameter that this zstd refuses costs speed or size, and nothing else.
  const auto set = [&](ZSTD_cParameter parameter, int value) {
    ZSTD_CCtx_setParameter(compressor.get(), parameter, value);
  };
  const bool values = content == Content::values;
  set(ZSTD_c_compressionLevel, effort == Effort::small && values ? 6 : 1);
  if (effort != Effort::small || !values) set(ZSTD_c_minMatch, 7);
  if (effort == Effort::probing && values) {
    set(ZSTD_c_minMatch, 6);
    set(ZSTD_c_targetLength, 8);
    set(ZSTD_c_hashLog, 10);
    set(ZSTD_c_literalCompressionMode, without_huffman);
  } else if (effort != Effort::small) {
    // Most of the compression comes from Huffman codes. Searching less for matches makes values 3% larger and
    // metrics 10% larger, and saves 40% and 70% of the time.
    set(ZSTD_c_targetLength, values ? 96 : ZSTD_TARGETLENGTH_MAX);
    set(ZSTD_c_hashLog, 8);
    set(ZSTD_c_literalCompressionMode, with_huffman);
  }
  return compressor;
}

}  // namespace

Bytes compress(Bytes block, Content content, Effort effort) {
  thread_local std::map<std::pair<Content, Effort>, Compressor> compressors;
  Compressor& compressor = compressors[{content, effort}];
  if (!compressor) compressor = make_compressor(content, effort);
  thread_local std::vector<std::uint8_t> frame;
  frame.resize(std::max(frame.size(), compressed_bound(block.size())));
  const std::size_t size =
      ZSTD_compress2(compressor.get(), frame.data(), frame.size(), block.data(), block.size());
  // The frame has room for any result, so the only possible failure is a lack of memory.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return {frame.data(), size};
}

std::size_t compressed_bound(std::size_t bytes) { return ZSTD_COMPRESSBOUND(bytes); }

bool decompress(Bytes frame, std::span<std::uint8_t> block) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(checked(ZSTD_createDCtx()),
                                                                                  ZSTD_freeDCtx);
  return ZSTD_decompressDCtx(context.get(), block.data(), block.size(), frame.data(), frame.size()) ==
         block.size();
}

}  // namespace morris
