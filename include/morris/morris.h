/* Perfect play for Nine Men's Morris and its relatives, from C99 and from any language that can call it.
 *
 * A function that can fail returns a status, and fills `error` unless that is NULL. It writes its results
 * only if it succeeds. All text is UTF-8. Any number of threads may share a handle, until one of them closes
 * it. The structs keep their layout in every release. */
#ifndef MORRIS_MORRIS_H
#define MORRIS_MORRIS_H

/* NOLINTBEGIN(modernize-*,performance-enum-size): this is C */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The release of the library, such as "2.0.0". */
const char* morris_version(void);

/* ---- Errors ---- */

/* The statuses from 0 to 4 are also the program's exit statuses. */
typedef enum morris_status {
  MORRIS_OK = 0,
  /* A table's file is corrupt, or in a newer format. */
  MORRIS_ERROR_DAMAGED = 1,
  /* An impossible position, an illegal move, text that cannot be read, or a NULL that is not allowed. */
  MORRIS_ERROR_INPUT = 2,
  /* A table that the answer needs has not been solved. */
  MORRIS_ERROR_MISSING = 3,
  /* The system refused a read, or memory. Trying again may work. */
  MORRIS_ERROR_SYSTEM = 4,
  /* The result does not fit the caller's array. */
  MORRIS_ERROR_CAPACITY = 5
} morris_status;

typedef struct morris_error {
  /* A morris_status. */
  int32_t code;
  /* The cause, cut short if need be. Empty after a success. */
  char message[1020];
} morris_error;

/* ---- Games ---- */

/* A board and its rules. */
typedef struct morris_game morris_game;

/* Opens a built-in game, such as "nine-mens-morris". A `move_limit` of 0 adds none; the 50-move rule is 100.
 */
morris_status morris_game_open(const char* name, int move_limit, morris_game** game, morris_error* error);
/* Opens the game that a definition's text describes. A `move_limit` of 0 keeps any limit that it has. */
morris_status morris_game_from_json(const char* json, int move_limit, morris_game** game,
                                    morris_error* error);
/* Opens the game of a file NAME.morris, here or at a URL, or the game whose own folder this is. */
morris_status morris_game_of_tables(const char* location, morris_game** game, morris_error* error);
/* Frees a game. Does nothing with NULL. */
void morris_game_close(morris_game* game);

/* The names last as long as the game's handle. A NULL game, or a point that it lacks, gives NULL or 0. */
const char* morris_game_name(const morris_game* game);
int morris_point_count(const morris_game* game);
const char* morris_point_name(const morris_game* game, int point);

/* ---- Positions and moves ---- */

enum { MORRIS_BLACK = 0, MORRIS_WHITE = 1 };
enum { MORRIS_LOSS = -1, MORRIS_DRAW = 0, MORRIS_WIN = 1 };
enum { MORRIS_NO_POINT = 255 };
/* Sizes that hold the text of any position or move, with its final 0. */
enum { MORRIS_POSITION_TEXT_SIZE = 192, MORRIS_MOVE_TEXT_SIZE = 16 };

/* A position may be filled in by hand, since every function checks it. */
typedef struct morris_position {
  /* Each colour's pieces. Bit p stands for point p. */
  uint32_t pieces[2];
  uint8_t hands[2];
  uint8_t turn;
  /* The pieces that the side to move has yet to take, for a mill that it has just closed. */
  uint8_t captures_pending;
  /* The plies since the last capture or placement. It changes a value only under a move limit. */
  int32_t clock;
} morris_position;

/* A whole turn. A point that it lacks is MORRIS_NO_POINT: a placement has no `from`, and a capture that was
 * pending has no `to` either. */
typedef struct morris_move {
  uint8_t from;
  uint8_t to;
  uint8_t take;
  uint8_t second_take;
} morris_move;

/* Reads position text, Sanmill's FEN, or "start", which has Black to move. */
morris_status morris_position_parse(const morris_game* game, const char* text, morris_position* position,
                                    morris_error* error);
morris_status morris_position_text(const morris_game* game, const morris_position* position, char* text,
                                   size_t capacity, morris_error* error);
/* Writes Sanmill's FEN, for a board with the points of Nine Men's Morris. A morris_position holds no move
 * number, so the FEN's is 1. */
morris_status morris_position_fen(const morris_game* game, const morris_position* position, char* text,
                                  size_t capacity, morris_error* error);
/* Two positions have the same key exactly if a symmetry or a change of colours turns one into the other,
 * whatever their clocks. */
morris_status morris_position_key(const morris_game* game, const morris_position* position, uint64_t* key,
                                  morris_error* error);

/* Reads "d6", "a1-a4", "g7xd6" or "xd6". Whether it is legal is for morris_play to say. */
morris_status morris_move_parse(const morris_game* game, const char* text, morris_move* move,
                                morris_error* error);
morris_status morris_move_text(const morris_game* game, morris_move move, char* text, size_t capacity,
                               morris_error* error);

/* Lists the legal moves, of which there are none exactly when the game is over. `count` is set even if they
 * do not fit, and `moves` may be NULL if `capacity` is 0. */
morris_status morris_legal_moves(const morris_game* game, const morris_position* position, morris_move* moves,
                                 size_t capacity, size_t* count, morris_error* error);
/* Plays a move on `position`. A move that closes a mill and names no capture leaves that pending. */
morris_status morris_play(const morris_game* game, morris_position* position, morris_move move,
                          morris_error* error);

/* ---- Databases ---- */

/* One game's tables. */
typedef struct morris_database morris_database;

/* `folder` may also be a file NAME.morris, the URL of one or of a site, or NULL for the program's default
 * folder, and `cache_bytes` 0 for 256 MiB. Tables are opened when first needed. The game may be closed before
 * the database. */
morris_status morris_database_open(const morris_game* game, const char* folder, size_t cache_bytes,
                                   morris_database** database, morris_error* error);
/* Frees a database. Does nothing with NULL. */
void morris_database_close(morris_database* database);

/* The result of perfect play, for the side to move. */
typedef struct morris_value {
  /* MORRIS_LOSS, MORRIS_DRAW or MORRIS_WIN. */
  int32_t outcome;
  /* Turns of both sides to the end. -1 for a draw, where depths are not stored, and under a move limit. */
  int32_t plies;
} morris_value;

/* Gives the value of a position. A game that is over needs no table. */
morris_status morris_probe(const morris_database* database, const morris_position* position,
                           morris_value* value, morris_error* error);
/* Gives the values of many positions, far faster than morris_probe would. With 0 `threads` it uses all
 * cores. An error names its row, counting from 0. */
morris_status morris_probe_many(const morris_database* database, const morris_position* positions,
                                size_t count, int threads, morris_value* values, morris_error* error);

typedef struct morris_scored_move {
  morris_move move;
  /* The value for the side that makes the move. The plies include the move. */
  morris_value value;
  /* Under a move limit, the plies to the next capture or placement. Otherwise, and for a draw, -1. */
  int32_t to_capture;
  /* 1 for a draw whose rank is stored. A greater rank is better. */
  int32_t has_rank;
  int32_t rank;
} morris_scored_move;

/* Every legal move with its value, best first. `count` is set even if they do not fit. The first move is sure
 * to advance a win only on tables that pass morris_check_perfect_play. */
morris_status morris_query(const morris_database* database, const morris_position* position,
                           morris_scored_move* moves, size_t capacity, size_t* count, morris_error* error);

enum { MORRIS_EASY = 0, MORRIS_MEDIUM = 1, MORRIS_HARD = 2, MORRIS_PERFECT = 3 };

/* Gives MORRIS_ERROR_MISSING unless the tables let perfect play finish every win that can arise from the
 * position. That takes their values and the depths of the moving phase, or a pack for play. It is cheap. */
morris_status morris_check_perfect_play(const morris_database* database, const morris_position* position,
                                        morris_error* error);

/* The computer's move after the `history_count` moves from `start`, which tell it what would be a repetition.
 * `history` may be NULL if there are none. Only MORRIS_PERFECT reads tables, and it gives
 * MORRIS_ERROR_MISSING rather than a move that may not advance a win. The same seed gives the same move. */
morris_status morris_choose_move(const morris_database* database, const morris_position* start,
                                 const morris_move* history, size_t history_count, int level, uint64_t seed,
                                 morris_move* move, morris_error* error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,performance-enum-size) */

#endif
