#include "bindings/c/boundary.hpp"

#include <fmt/format.h>

#include <new>

namespace morris::c {
namespace {

morris_status report(morris_error* error, morris_status status, std::string_view message) {
  if (error == nullptr) return status;
  std::size_t length = std::min(message.size(), sizeof error->message - 1);
  // A cut must not fall inside a character.
  while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80) --length;
  error->code = status;
  error->message[message.copy(error->message, length)] = '\0';
  return status;
}

}  // namespace

CapacityError::CapacityError(std::size_t needed, std::size_t capacity)
    : Error(fmt::format("the result needs a capacity of {}, and has {}", needed, capacity)) {}

morris_status report_exception(morris_error* error) noexcept {
  try {
    throw;
  } catch (const DamagedTable& fault) {
    return report(error, MORRIS_ERROR_DAMAGED, fault.what());
  } catch (const InputError& fault) {
    return report(error, MORRIS_ERROR_INPUT, fault.what());
  } catch (const MissingTable& fault) {
    return report(error, MORRIS_ERROR_MISSING, fault.what());
  } catch (const CapacityError& fault) {
    return report(error, MORRIS_ERROR_CAPACITY, fault.what());
  } catch (const std::bad_alloc&) {
    return report(error, MORRIS_ERROR_SYSTEM, "out of memory");
  } catch (const std::exception& fault) {
    return report(error, MORRIS_ERROR_SYSTEM, fault.what());
  }
}

void refuse_null(std::string_view argument) { throw InputError(fmt::format("`{}` is NULL", argument)); }

void write_text(std::string_view text, char* out, std::size_t capacity) {
  if (text.size() >= capacity) throw CapacityError(text.size() + 1, capacity);
  out[text.copy(&required(out, "text"), text.size())] = '\0';
}

Position from_c(const Game& game, const morris_position* position) {
  const auto& [pieces, hands, turn, pending, clock] = required(position, "position");
  if (turn > MORRIS_WHITE)
    throw InputError(fmt::format("the turn is 0 for Black or 1 for White, not {}", turn));
  return game.position(
      Setup{pieces[0], pieces[1], hands[0], hands[1], static_cast<Color>(turn), pending, clock});
}

Move from_c(const Game& game, morris_move given) {
  // A point off the board is named as the cause, ahead of any rule that the move may also break.
  for (const Point point : {given.from, given.to, given.take, given.second_take}) {
    if (point != no_point) static_cast<void>(game.point_name(point));
  }
  const Move move = Move{given.from, given.to, given.take, given.second_take}.sorted();
  if (move.to == no_point && (move.from != no_point || move.take == no_point))
    throw InputError("a move needs a point to go to, unless it is a capture alone");
  return move;
}

morris_position to_c(const Position& position) {
  const auto byte = [](auto number) { return static_cast<std::uint8_t>(number); };
  return {{position.pieces(Color::black), position.pieces(Color::white)},
          {byte(position.hand(Color::black)), byte(position.hand(Color::white))},
          byte(position.turn()),
          byte(position.captures_pending()),
          position.clock()};
}

morris_move to_c(Move move) {
  const auto [from, to, take, second_take] = move.sorted();
  return {from, to, take, second_take};
}

morris_value to_c(const Value& value) {
  return {MORRIS_LOSS + static_cast<int>(value.outcome), value.plies.value_or(-1)};
}

}  // namespace morris::c
