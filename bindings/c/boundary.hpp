// What passes between C and the library: handles, checked arguments, and errors.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "morris/database.hpp"
#include "morris/morris.h"

struct morris_game {
  morris::Game game;
};

struct morris_database {
  morris::Database database;
};

namespace morris::c {

class CapacityError : public Error {
 public:
  CapacityError(std::size_t needed, std::size_t capacity);
};

/// Turns the current exception into a status and a message.
morris_status report_exception(morris_error* error) noexcept;

/// Runs the body of a C function, so that no exception leaves it.
template <class Work>
morris_status guarded(morris_error* error, const Work& work) noexcept {
  try {
    work();
  } catch (...) {
    return report_exception(error);
  }
  if (error != nullptr) {
    error->code = MORRIS_OK;
    error->message[0] = '\0';
  }
  return MORRIS_OK;
}

[[noreturn]] void refuse_null(std::string_view argument);

template <class T>
T& required(T* pointer, std::string_view argument) {
  if (pointer == nullptr) refuse_null(argument);
  return *pointer;
}

template <class T>
std::span<T> array(T* first, std::size_t count, std::string_view argument) {
  return {count == 0 ? first : &required(first, argument), count};
}

inline std::string_view text_of(const char* text, std::string_view argument) {
  return &required(text, argument);
}
inline const Game& game_of(const morris_game* game) { return required(game, "game").game; }
inline const Database& database_of(const morris_database* database) {
  return required(database, "database").database;
}

/// Writes the number of moves to `count`, and returns the caller's array for them. Throws CapacityError if it
/// is too short.
template <class T>
std::span<T> room_for(std::size_t needed, T* first, std::size_t capacity, std::size_t* count) {
  required(count, "count") = needed;
  if (needed > capacity) throw CapacityError(needed, capacity);
  return array(first, needed, "moves");
}

void write_text(std::string_view text, char* out, std::size_t capacity);

/// Throws InputError for NULL, and for a position that the game does not allow.
Position from_c(const Game& game, const morris_position* position);
/// Throws InputError for points that make no move. Whether the move is legal is for the library to say.
Move from_c(const Game& game, morris_move given);

morris_position to_c(const Position& position);
morris_move to_c(Move move);
morris_value to_c(const Value& value);

}  // namespace morris::c
