#include "db/certify/certificate.hpp"

#include <algorithm>

#include "platform/parallel.hpp"

namespace morris {
namespace {

/// The key that ends the list. The gaps must add up to it, which shows a cut or a changed byte.
constexpr std::uint64_t end_key = std::uint64_t{1} << 56;

void append_gap(std::vector<std::uint8_t>& bytes, std::uint64_t gap) {
  for (; gap >= 128; gap >>= 7) bytes.push_back(static_cast<std::uint8_t>(gap | 128));
  bytes.push_back(static_cast<std::uint8_t>(gap));
}

}  // namespace

std::vector<std::uint8_t> encode_certificate(const Definition& game, Listing listing) {
  const Board& board = game.board;
  std::string line = std::string(certificate_magic) + "1 " + game.name;
  for (const Point point : Points(board.all())) line += ' ' + board.name(point);
  std::vector<std::uint8_t> bytes(line.begin(), line.end());
  bytes.push_back('\n');
  bytes.push_back(static_cast<std::uint8_t>(board.symmetries().size()));
  for (const Permutation& images : board.symmetries())
    bytes.insert(bytes.end(), images.begin(), images.begin() + board.size());

  std::vector<std::vector<std::uint32_t>*> rows;
  for (auto& [upper, lowers] : listing) rows.push_back(&lowers);
  parallel_for(rows.size(), [&](std::size_t row) { std::ranges::sort(*rows[row]); });

  std::uint64_t last = 0;
  for (const auto& [upper, lowers] : listing) {
    for (const std::uint32_t lower : lowers) {
      const std::uint64_t key = std::uint64_t{upper} << 32 | lower;
      append_gap(bytes, key - std::exchange(last, key));
    }
  }
  append_gap(bytes, end_key - last);
  return bytes;
}

}  // namespace morris
