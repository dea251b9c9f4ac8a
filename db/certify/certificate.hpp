// The format of a certificate, which docs/certificate.md specifies.
#pragma once

#include <functional>
#include <map>

#include "db/format/format.hpp"

namespace morris {

inline constexpr std::string_view certificate_magic = "morris certificate ";

/// The lower half of a position's key: the hands, and the mover's pieces among the points that the other side
/// leaves free. The upper half is the other side's pieces.
constexpr std::uint32_t lower_key(const Sides& sides) {
  return (sides.mover_hand << 4 | sides.other_hand) << 24 | to_column(sides.mover, sides.other).bits();
}

/// Positions by the upper halves of their keys, and then the lower halves in any order.
using Listing = std::map<Bitboard, std::vector<std::uint32_t>>;

/// Returns the bytes of a certificate that lists these positions, each the least of its symmetric images.
std::vector<std::uint8_t> encode_certificate(const Definition& game, Listing listing);

}  // namespace morris
