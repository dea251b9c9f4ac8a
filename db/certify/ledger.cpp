#include "db/certify/ledger.hpp"

namespace morris {

const ByteColumns& byte_columns() {
  static const ByteColumns table = [] {
    ByteColumns made{};
    for (Bitboard defender = 0; defender < 256; ++defender) {
      for (Bitboard opponent = 0; opponent < 256; ++opponent)
        made[defender][opponent] =
            static_cast<std::uint8_t>(to_column(opponent & ~defender, defender).bits());
    }
    return made;
  }();
  return table;
}

}  // namespace morris
