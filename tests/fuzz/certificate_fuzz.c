// Any file, to the checker in C: it must give its verdict without a fault, and accept none that lacks the
// start.
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf refused;
static FILE* input;

#define main check_main
#define exit(status) longjmp(refused, status)
#define fopen(path, mode) input
#define printf(...) (void)snprintf(NULL, 0, __VA_ARGS__)
#define fprintf(stream, ...) printf(__VA_ARGS__)
#include "proof/check.c"  // NOLINT(bugprone-suspicious-include)

// The checker runs once, and so leaves its tables as they are.
static void reset(void) {
  memset(useful, 0, bit(points) * sizeof *useful);
  memset(neighbours, 0, sizeof neighbours);
  memset(mills, 0, sizeof mills);
  memset(images, 0, sizeof images);
  memset(answered, 0, sizeof answered);
  listed = 0;
  points = 0;
}

int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const size_t name_offset = strlen("morris certificate 1 ");
  if (size == 0) return 0;
  char* arguments[] = {"check", "nine-holes", "file"};
  for (size_t i = 0; i < sizeof games / sizeof *games; ++i) {
    const size_t length = strlen(games[i].name);
    if (size >= name_offset + length && memcmp(data + name_offset, games[i].name, length) == 0)
      arguments[1] = (char*)games[i].name;
  }
  input = fmemopen((void*)data, size, "r");
  if (setjmp(refused) == 0) {
    check_main(3, arguments);
    if (!is_listed((Position){0, 0, game->men, game->men})) abort();
  }
  fclose(input);
  reset();
  return 0;
}
