#include "play/search/evaluation.hpp"

namespace morris {

Evaluation::Evaluation(const Board& board) : board_(board), by_byte_(3) {
  for (int byte = 0; byte < 3; ++byte) {
    for (const Point point : Points(board.all())) {
      const Bitboard beside = board.neighbours(point);
      const int alone = byte == 0 ? count(beside) : 0;
      for (Bitboard set = 0; set < 256; ++set)
        by_byte_[byte][set][point] = static_cast<std::int8_t>(alone - 2 * count(beside & set << 8 * byte));
    }
  }
}

// Summing over the pieces counts each pair of friends twice, so the sum is averaged with that of lone pieces.
int Evaluation::worth(Bitboard pieces, int hand) const {
  const Mobility beside = mobility_beside(pieces);
  const Mobility alone = mobility_beside(0);
  int twice = 0;
  for (const Point point : Points(pieces)) twice += beside[point] + alone[point];
  return piece_score * (count(pieces) + hand) + twice / 2;
}

}  // namespace morris
