// Settles how the points of a file's lists are numbered.
#include <fmt/format.h>

#include "morris/record.hpp"

namespace morris {

AmbiguousNotation::AmbiguousNotation(Place place, const std::string& cause, std::array<Notation, 2> readings)
    : RecordError(place, cause,
                  Advice{"notation", fmt::format("{} or {}", to_text(readings[0]), to_text(readings[1]))}),
      readings_(readings) {}

NotationEvidence::NotationEvidence(const std::vector<Notation>& legal_in, bool has_move_numbers)
    : allowed_(0), has_move_numbers_(has_move_numbers), seen_(true) {
  for (const Notation notation : legal_in) allowed_ |= bit(static_cast<int>(notation));
}

void NotationEvidence::add(const NotationEvidence& other) {
  allowed_ &= other.allowed_;
  has_move_numbers_ = has_move_numbers_ || other.has_move_numbers_;
  seen_ = seen_ || other.seen_;
}

// A list that is legal in both of the notations that count from 0 is the same game in each.
bool NotationEvidence::is_settled() const {
  return means_playok() || !allows(Notation::playok) ||
         (!allows(Notation::zero_based) && !allows(Notation::openspiel));
}

}  // namespace morris
