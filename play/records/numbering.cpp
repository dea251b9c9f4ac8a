#include "play/records/numbering.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace morris {

std::int64_t ply_of(const Position& position) {
  return 2 * (position.move_number() - 1) + (position.turn() == Color::black ? 1 : 0);
}

std::int64_t ply_of(std::string_view number) {
  const std::int64_t pairs = std::max(1, to_number(trim(number, ".")).value_or(1)) - 1;
  return 2 * pairs + (number.ends_with("...") ? 1 : 0);
}

std::string number_of_ply(std::int64_t ply) {
  return std::to_string(ply / 2 + 1) + (ply % 2 == 0 ? "." : "...");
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
  if (number_ == 0) return number_of_ply(first_ply_ + plies);
  return number_of_ply(2 * (number_ - std::int64_t{1}) + (stride_ == 1 ? 2 : 1) * (plies - ply_));
}

}  // namespace morris
