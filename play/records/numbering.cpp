#include "play/records/numbering.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace morris {

Numbering::Numbering(const Position& start) {
  if (start.move_number() > 1)
    earlier_plies_ = 2 * (start.move_number() - 1) + (start.turn() == Color::black ? 1 : 0);
}

void Numbering::see(const Token& number, int plies, bool from_start) {
  const bool in_pair = number.number == number_ && plies - ply_ == 1;
  const bool cuts_pair_short = number.closes && !in_pair && stride_ != 1 && (plies - ply_) % 2 == 1;
  const int ply = plies + (cuts_pair_short ? 1 : 0) - (number.continues || in_pair ? 1 : 0);
  if (number_ == 0 && from_start && plies == 0 && number.number != 1)
    throw InputError(fmt::format("the record starts at move {}, but gives no position", number.number));
  if (number_ != 0 && (number.number != number_ || ply != ply_)) {
    const int stride = ply - ply_;
    const int steps = number.number - number_;
    const bool pairs = stride == 2LL * steps && stride_ != 1;
    const bool singles = steps == 1 && stride == 1 && stride_ != 2;
    if (steps < 1 || !(pairs || singles)) {
      throw InputError(fmt::format("number {} follows number {} and {} move(s): one is missing or extra",
                                   number.number, number_, plies - std::max(ply_, 0)));
    }
    if (from_start || ply_ > 0) stride_ = pairs ? 2 : 1;
  }
  number_ = number.number;
  ply_ = ply;
}

std::string Numbering::label(int plies) const {
  const std::int64_t since = number_ == 0 ? plies + earlier_plies_ : plies - ply_;
  const int stride = stride_ == 1 ? 1 : 2;
  return fmt::format("{}{}", std::max(number_, 1) + since / stride, since % stride == 0 ? "." : "...");
}

}  // namespace morris
