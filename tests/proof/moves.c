// moves GAME: reads the keys of positions, and writes a line for each with the keys after its moves, by the
// rules of the checker in C.
#include <inttypes.h>

#define main check_main
#include "proof/check.c"  // NOLINT(bugprone-suspicious-include)
#undef main

int main(int argc, char** argv) {
  choose_game(argc > 1 ? argv[1] : "");
  for (char line[32]; fgets(line, sizeof line, stdin); putchar('\n')) {
    const uint64_t key = strtoull(line, NULL, 10);
    Position next[512];
    const int found = moves((Position){key & 0xFFFFFF, key >> 32, key >> 28 & 15, key >> 24 & 15}, next);
    for (int i = 0; i < found; ++i) printf(" %" PRIu64, key_of(next[i]));
  }
  return 0;
}
