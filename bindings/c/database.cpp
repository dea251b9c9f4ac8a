// The functions of morris.h that take a database.
#include <fmt/format.h>

#include "bindings/c/boundary.hpp"
#include "morris/arrays.hpp"
#include "morris/play.hpp"

using namespace morris;
using namespace morris::c;

morris_status morris_database_open(const morris_game* game, const char* folder, size_t cache_bytes,
                                   morris_database** database, morris_error* error) {
  return guarded(error, [&] {
    morris_database*& out = required(database, "database");
    if (folder != nullptr && *folder == '\0') throw InputError("`folder` is empty; NULL chooses the default");
    out = new morris_database{Database(game_of(game),
                                       folder != nullptr ? folder : Database::default_directory(),
                                       cache_bytes != 0 ? cache_bytes : Database::default_cache_bytes)};
  });
}

void morris_database_close(morris_database* database) { delete database; }

morris_status morris_probe(const morris_database* database, const morris_position* position,
                           morris_value* value, morris_error* error) {
  return guarded(error, [&] {
    const Database& tables = database_of(database);
    required(value, "value") = to_c(tables.probe(from_c(tables.game(), position)));
  });
}

morris_status morris_probe_many(const morris_database* database, const morris_position* positions,
                                size_t count, int threads, morris_value* values, morris_error* error) {
  return guarded(error, [&] {
    const Database& tables = database_of(database);
    const std::span out = array(values, count, "values");
    std::vector<Position> checked;
    checked.reserve(count);
    for (const morris_position& position : array(positions, count, "positions")) {
      try {
        checked.push_back(from_c(tables.game(), &position));
      } catch (const InputError& fault) {
        throw RowError(checked.size(), fault.what());
      }
    }
    const ValueRows found = probe_many(tables, checked, {.threads = threads});
    for (std::size_t row = 0; row < count; ++row) out[row] = {found.outcomes[row], found.plies[row]};
  });
}

morris_status morris_query(const morris_database* database, const morris_position* position,
                           morris_scored_move* moves, size_t capacity, size_t* count, morris_error* error) {
  return guarded(error, [&] {
    const Database& tables = database_of(database);
    const Answer answer = tables.query(from_c(tables.game(), position), Detail::full);
    const std::span out = room_for(answer.moves.size(), moves, capacity, count);
    for (std::size_t i = 0; i < out.size(); ++i) {
      const Value& value = answer.moves[i].value;
      out[i] = {to_c(answer.moves[i].move), to_c(value), value.to_capture.value_or(-1), value.rank ? 1 : 0,
                value.rank.value_or(Rank{}).number};
    }
  });
}

morris_status morris_check_perfect_play(const morris_database* database, const morris_position* position,
                                        morris_error* error) {
  return guarded(error, [&] {
    const Database& tables = database_of(database);
    check_perfect_play(tables, from_c(tables.game(), position));
  });
}

morris_status morris_choose_move(const morris_database* database, const morris_position* start,
                                 const morris_move* history, size_t history_count, int level, uint64_t seed,
                                 morris_move* move, morris_error* error) {
  return guarded(error, [&] {
    const Database& tables = database_of(database);
    if (level < MORRIS_EASY || level > MORRIS_PERFECT)
      throw InputError(fmt::format("a level is from 0 (easy) to 3 (perfect), not {}", level));
    Match match(tables.game(), from_c(tables.game(), &required(start, "start")));
    for (std::size_t i = 0; const morris_move played : array(history, history_count, "history")) {
      try {
        match.play(from_c(tables.game(), played));
      } catch (const InputError& fault) {
        throw InputError(fmt::format("history[{}]: {}", i, fault.what()));
      }
      ++i;
    }
    Random random(seed);
    required(move, "move") = to_c(choose_move(tables, match, static_cast<Level>(level), random));
  });
}
