// Certificates as plain sets of positions, read and checked as the manual says and with none of the search's
// code.
#pragma once

#include <set>

#include "db/certify/certificate.hpp"
#include "morris/certify.hpp"
#include "solver/game/moves.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/solved.hpp"

namespace morris::test {

/// The bytes of a built-in game's certificate.
inline std::string certificate_of(const std::string& game, const Job& job = {}) {
  const Scratch scratch;
  certify(opened(game), scratch.path() / "certificate", job);
  return read_file(scratch.path() / "certificate");
}

inline std::set<Sides> positions_in(const Definition& game, const std::string& certificate) {
  std::size_t offset = certificate.find('\n') + 1;
  offset += 1 + certificate[offset] * game.board.size();
  std::set<Sides> positions;
  for (std::uint64_t key = 0;;) {
    for (int shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = static_cast<std::uint8_t>(certificate.at(offset++));
      key += static_cast<std::uint64_t>(byte & 127) << shift;
    }
    if (key == std::uint64_t{1} << 56) return positions;
    const auto other = static_cast<Bitboard>(key >> 32);
    positions.insert({deposit_bits<Bitboard>(key & 0xFFFFFF, ~other), other, static_cast<int>(key >> 28 & 15),
                      static_cast<int>(key >> 24 & 15)});
  }
}

inline std::string certificate_listing(const Definition& game, const std::set<Sides>& positions) {
  Listing listing;
  for (const Sides& sides : positions) listing[sides.other].push_back(lower_key(sides));
  const std::vector<std::uint8_t> bytes = encode_certificate(game, listing);
  return {bytes.begin(), bytes.end()};
}

inline Sides least_image(const Definition& game, const Sides& sides) {
  Sides least = sides;
  for (const Permutation& symmetry : game.board.symmetries()) {
    const Bitboard other = permute(symmetry, sides.other);
    if (other > least.other) continue;
    const Bitboard mover = permute(symmetry, sides.mover);
    if (other < least.other || mover < least.mover)
      least = {mover, other, sides.mover_hand, sides.other_hand};
  }
  return least;
}

inline Sides start_sides(const Definition& game) { return {0, 0, game.rules.pieces, game.rules.pieces}; }

inline bool proves_draw(const Definition& game, const std::set<Sides>& listed) {
  const auto has_reply = [&](const Sides& sides) {
    bool found = false;
    for_each_legal_move(game, sides, 0, [&](Move reply) {
      const Sides next = after(sides, reply);
      found = found || evident_termination(game, next) || listed.contains(least_image(game, next));
    });
    return found;
  };
  bool closed = listed.contains(start_sides(game)) && has_reply(start_sides(game));
  for (const Sides& sides : listed)
    for_each_legal_move(game, sides, 0, [&](Move move) { closed = closed && has_reply(after(sides, move)); });
  return closed;
}

}  // namespace morris::test
