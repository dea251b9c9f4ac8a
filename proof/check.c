// Checks a certificate that a game of morris is a draw:  cc -O2 check.c -o check && ./check GAME FILE
//
// The file lists positions. If every move from a listed position has a reply that wins at once or leads to a
// listed position, then the side that makes those replies can never be beaten. The second player can do so if
// the start is listed, and the first player if the start has such a reply.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- The rules ----
// A board is its points, and then its lines.
static const char* const three_rings[] = {
    "b4 b6 d6 f6 f4 f2 d2 b2 c4 c5 d5 e5 e4 e3 d3 c3 a4 a7 d7 g7 g4 g1 d1 a1",
    "a7-d7-g7 g7-g4-g1 g1-d1-a1 a1-a4-a7 b6-d6-f6 f6-f4-f2 f2-d2-b2 b2-b4-b6 "
    "c5-d5-e5 e5-e4-e3 e3-d3-c3 c3-c4-c5 a4-b4-c4 d7-d6-d5 g4-f4-e4 d1-d2-d3 "};
static const char* const two_rings[] = {
    "a3 c5 e3 c1 b3 c4 d3 c2 a5 e5 e1 a1 b4 d4 d2 b2",
    "a5-c5-e5 e5-e3-e1 e1-c1-a1 a1-a3-a5 b4-c4-d4 d4-d3-d2 d2-c2-b2 b2-b3-b4 a3-b3 c5-c4 e3-d3 c1-c2 "};
static const char* const grid[] = {"a2 a3 b3 c3 c2 c1 b1 a1 b2",
                                   "a1-b1-c1 a2-b2-c2 a3-b3-c3 a1-a2-a3 b1-b2-b3 c1-c2-c3 "};

static const struct Game {
  const char *name, *const *board;
  int men, flying, mill_wins;
} games[] = {{"nine-mens-morris", three_rings, .men = 9, .flying = 1},
             {"six-mens-morris", two_rings, .men = 6},
             {"five-mens-morris", two_rings, .men = 5},
             {"nine-holes", grid, .men = 3, .mill_wins = 1}};

// A set has bit p for the point at place p in the board's list. The mover is the side whose turn it is.
typedef uint32_t Set;
typedef struct {
  Set mover, other;
  int mover_hand, other_hand;
} Position;

static const struct Game* game;
static int points, sizes[4096];
// By point: its neighbours, and its lines of three. A point with only one such line has it twice.
static Set neighbours[24], mills[24][2];

static Set bit(int point) { return (Set)1 << point; }
static int count(Set set) { return sizes[set & 4095] + sizes[set >> 12]; }
static int lowest(Set set) { return count((set & -set) - 1); }
// Runs a statement for each point `p` of a set.
#define FOR_EACH(p, set) for (int p##s = (set), p; p##s && ((p) = lowest(p##s), 1); p##s &= p##s - 1)

static int in_mill(Set men, int point) { return !(mills[point][0] & ~men) || !(mills[point][1] & ~men); }

static Set in_mills(Set men) {
  Set found = 0;
  FOR_EACH (man, men) found |= in_mill(men, man) ? bit(man) : 0;
  return found;
}

// The mover may not go on with fewer than three men, nor against a mill that wins.
static int is_over(Position p) {
  return count(p.mover) + p.mover_hand < 3 || (game->mill_wins && in_mills(p.other));
}

// A man in a mill may be taken only if all the men of its side are in mills.
static Set takeable(Set men) { return men == in_mills(men) ? men : men & ~in_mills(men); }

// Puts a man beside the mover's `rest`, and takes one for a mill. Writes the results, and returns their end.
static Position* arrive(Position p, Set rest, int to, Position* next) {
  const Set men = rest | bit(to);
  const int hand = p.mover_hand > 0 ? p.mover_hand - 1 : 0;
  const int takes = !game->mill_wins && in_mill(men, to);
  if (!takes) *next++ = (Position){p.other, men, p.other_hand, hand};
  FOR_EACH (taken, takes ? takeable(p.other) : 0)
    *next++ = (Position){p.other & ~bit(taken), men, p.other_hand, hand};
  return next;
}

// A side places while it has men in hand, and then slides, or flies with its last three. It loses if it has
// no move. Writes the position after each move, and returns their number, which 24 points keep below 512.
static int moves(Position p, Position next[512]) {
  if (is_over(p)) return 0;
  const Set vacant = (bit(points) - 1) & ~p.mover & ~p.other;
  const int flies = game->flying && count(p.mover) == 3;
  Position* end = next;
  if (p.mover_hand > 0) {
    FOR_EACH (to, vacant) end = arrive(p, p.mover, to, end);
  } else {
    FOR_EACH (from, p.mover)
      FOR_EACH (to, flies ? vacant : vacant & neighbours[from])
        end = arrive(p, p.mover & ~bit(from), to, end);
  }
  return (int)(end - next);
}

static void refuse(const char* cause) {
  fprintf(stderr, "NOT PROVED: %s\n", cause);
  exit(1);
}

static void choose_game(const char* name) {
  for (size_t i = 0; i < sizeof games / sizeof *games; ++i)
    if (strcmp(games[i].name, name) == 0) game = &games[i];
  if (!game) refuse("the game must be nine-mens-morris, six-mens-morris, five-mens-morris or nine-holes");
  points = (int)strlen(game->board[0]) / 3 + 1;
  for (Set set = 1; set < 4096; ++set) sizes[set] = 1 + sizes[set & (set - 1)];
  Set line = 0;
  for (int i = 0, last = 0, point; game->board[1][i]; i += 3, last = point) {
    for (point = 0; strncmp(game->board[0] + 3 * point, game->board[1] + i, 2) != 0;) ++point;
    if (line) neighbours[point] |= bit(last), neighbours[last] |= bit(point);
    line |= bit(point);
    if (count(line) == 3)
      FOR_EACH (p, line) mills[p][1] = line, mills[p][0] = mills[p][0] ? mills[p][0] : line;
    if (game->board[1][i + 2] == ' ') line = 0;
  }
}

// ---- The certificate ----
// By symmetry: the images of a set's lower twelve points, and of its upper twelve.
static Set images[16][2][4096];
// The keys of the listed positions, ascending. Those whose other side has the men `m` begin at `first[m]`.
static uint64_t* keys;
static size_t listed, room, first[(1 << 24) + 1];
// By set of men: the symmetries that take it to the other side's men in some listed position.
static uint16_t useful[1 << 24];

static Set image(int s, Set set) { return images[s][0][set & 4095] | images[s][1][set >> 12]; }

static uint64_t key_of(Position p) {
  return (uint64_t)p.other << 32 | (uint64_t)(p.mover_hand << 4 | p.other_hand) << 24 | p.mover;
}

static int read_byte(FILE* file) {
  const int byte = getc(file);
  if (byte == EOF) refuse(ferror(file) ? "the file cannot be read" : "the file is cut short");
  return byte;
}

// A symmetry must permute the points, and keep neighbours and mills. It then keeps all the rules.
static void read_symmetry(FILE* file, int s) {
  for (int p = 0; p < points; ++p) {
    const int to = read_byte(file);
    if (to >= points) refuse("a symmetry leaves the board");
    for (Set half = 0; half < 4096; ++half) images[s][p / 12][half] |= half & bit(p % 12) ? bit(to) : 0;
  }
  if (count(image(s, bit(points) - 1)) != points) refuse("a symmetry does not permute the points");
  for (int p = 0; p < 2 * points; ++p) {
    const int to = lowest(image(s, bit(p / 2)));
    if (image(s, neighbours[p / 2]) != neighbours[to] || !in_mill(image(s, mills[p / 2][p % 2]), to))
      refuse("a symmetry does not keep the lines");
  }
}

static uint64_t read_gap(FILE* file) {
  uint64_t gap = 0;
  for (int shift = 0, byte = 128; byte >= 128 && shift < 63; shift += 7)
    byte = read_byte(file), gap |= (uint64_t)(byte & 127) << shift;
  if (gap == 0) refuse("the file is garbled: a position is repeated");
  return gap;
}

static void read_certificate(FILE* file) {
  char header[128];
  sprintf(header, "morris certificate 1 %s %s\n", game->name, game->board[0]);
  for (const char* letter = header; *letter; ++letter)
    if (read_byte(file) != *letter) refuse("the file is not a certificate of format 1 for this game");
  const int symmetries = read_byte(file);
  if (symmetries > 16) refuse("the file is garbled: it has too many symmetries");
  for (int s = 0; s < symmetries; ++s) read_symmetry(file, s);
  Set men = 0;
  for (uint64_t number = read_gap(file); number != (uint64_t)1 << 56; number += read_gap(file)) {
    // The file leaves the other side's points out of the mover's set, so a place is opened for each.
    uint64_t mover = number & 0xFFFFFF;
    FOR_EACH (man, number >> 32 & 0xFFFFFF) mover += mover >> man << man;
    if ((mover | number >> 32) >> points) refuse("the file is garbled: a position is off the board");
    uint64_t* const grown = listed < room ? keys : realloc(keys, (room += 1 << 20) * sizeof *keys);
    if (!grown) refuse("there is not enough memory");
    keys = grown;
    while (men <= number >> 32) first[men++] = listed;
    keys[listed++] = number >> 24 << 24 | mover;
  }
  if (getc(file) != EOF) refuse("the file goes on after its end");
  while (men <= bit(points)) first[men++] = listed;
  for (men = 0; men < bit(points); ++men)
    for (int s = 0; s < symmetries && first[men] < first[men + 1]; ++s)
      for (int back = 0; back < symmetries; ++back)
        if (image(back, image(s, men)) == men) useful[image(s, men)] |= bit(back);
}

// ---- The check ----
// A position counts as listed if one of its symmetric images is.
static int is_listed(Position p) {
  FOR_EACH (s, useful[p.other]) {
    const uint64_t key = key_of((Position){image(s, p.mover), image(s, p.other), p.mover_hand, p.other_hand});
    size_t place = first[key >> 32];
    for (size_t n = first[(key >> 32) + 1] - place; n > 1; n -= n / 2)
      place += keys[place + n / 2] <= key ? n / 2 : 0;
    if (keys[place] == key) return 1;
  }
  return 0;
}

// Whether a move wins at once or leads to a listed position. The step that served last is tried first.
static int has_reply(Position p) {
  static Set served;
  Position next[512];
  const int replies = moves(p, next);
  for (int usual = 1; usual >= 0; --usual)
    for (int i = 0; i < replies; ++i)
      if ((next[i].other == served) == usual && (is_over(next[i]) || is_listed(next[i]))) {
        served = next[i].other;
        return 1;
      }
  return 0;
}

static void print_side(const char* role, Set men, int hand) {
  fprintf(stderr, "The side that %s has %d in hand, and men on:", role, hand);
  FOR_EACH (man, men) fprintf(stderr, " %.2s", game->board[0] + 3 * man);
  fprintf(stderr, "\n");
}

// Several moves lead to each position, so the latest keys that have a reply are kept, in places by their
// hash.
static uint64_t answered[1 << 16];

static void check_replies(Position p) {
  Position next[512];
  for (int i = moves(p, next) - 1; i >= 0; --i) {
    uint64_t* const kept = &answered[key_of(next[i]) * 0x9E3779B97F4A7C15 >> 48];
    if (*kept != key_of(next[i]) && !has_reply(next[i])) {
      print_side("must reply", next[i].mover, next[i].mover_hand);
      print_side("has moved", next[i].other, next[i].other_hand);
      refuse("a move from a listed position has no listed reply");
    }
    *kept = key_of(next[i]);
  }
}

int main(int argc, char** argv) {
  if (argc != 3) refuse("usage: check GAME FILE");
  choose_game(argv[1]);
  FILE* const file = fopen(argv[2], "rb");
  if (!file) refuse("the file cannot be opened");
  read_certificate(file);
  const Position start = {0, 0, game->men, game->men};
  if (!is_listed(start)) refuse("the start is not listed");
  if (!has_reply(start)) refuse("no first move leads to a listed position");
  for (const uint64_t* key = keys; key < keys + listed; ++key)
    check_replies((Position){*key & 0xFFFFFF, *key >> 32, *key >> 28 & 15, *key >> 24 & 15});
  printf("PROVED: %s is a draw, by %zu positions.\n", game->name, listed);
  return 0;
}
