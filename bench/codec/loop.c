/* The plain C loops, for a little-endian machine. Usage: loop decode|encode INPUT OUTPUT
   Prints the median milliseconds, and writes the columns or the encoded bytes to OUTPUT. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ONE = 0x3f800000, RUNS = 101 };
typedef struct { uint32_t buffers, *offsets, *targets, *x, *y; uint8_t *flags; } Columns;

static uint32_t load(const uint8_t **at) { uint32_t value; memcpy(&value, *at, 4); *at += 4; return value; }
static uint8_t *store(uint8_t *at, uint32_t value) { memcpy(at, &value, 4); return at + 4; }
static unsigned code_of(uint32_t bits) { return bits << 1 == 0 ? 0 : bits == ONE ? 1 : 2; }

/* The number of buffers, or 0 for bad input. */
static uint32_t decode(const uint8_t *at, const uint8_t *end, Columns c) {
  uint32_t buffers = 0, i = 0;
  while (at < end) {
    if (end - at < 4) return 0;
    for (uint32_t count = load(&at); count > 0; count--, i++) {
      if (end - at < 6) return 0;
      c.targets[i] = load(&at);
      unsigned x = *at & 15, y = *at >> 4;
      at++;
      if (x > 2 || y > 2 || end - at < 1 + 4 * ((x == 2) + (y == 2))) return 0;
      c.x[i] = x == 2 ? load(&at) : x * ONE;
      c.y[i] = y == 2 ? load(&at) : y * ONE;
      c.flags[i] = *at++;
    }
    c.offsets[++buffers] = i;
  }
  return buffers;
}

static uint8_t *encode(uint8_t *at, Columns c) {
  for (uint32_t buffer = 0; buffer < c.buffers; buffer++) {
    uint32_t first = c.offsets[buffer], stop = c.offsets[buffer + 1];
    at = store(at, stop - first);
    for (uint32_t i = first; i < stop; i++) {
      unsigned x = code_of(c.x[i]), y = code_of(c.y[i]);
      at = store(at, c.targets[i]);
      *at++ = x | y << 4;
      if (x == 2) at = store(at, c.x[i]);
      if (y == 2) at = store(at, c.y[i]);
      *at++ = c.flags[i];
    }
  }
  return at;
}

static double now(void) { struct timespec t; timespec_get(&t, TIME_UTC); return t.tv_sec * 1e3 + t.tv_nsec / 1e6; }
static int ascending(const void *a, const void *b) { double d = *(double *)a - *(double *)b; return (d > 0) - (d < 0); }

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  FILE *in = fopen(argv[2], "rb"), *out = fopen(argv[3], "wb");
  if (!in || !out) return 2;
  fseek(in, 0, SEEK_END);
  size_t size = ftell(in);
  rewind(in);
  uint8_t *bytes = malloc(size), *encoded = malloc(size), *end = encoded;
  if (fread(bytes, 1, size, in) != size) return 2;
  Columns c = {0, calloc(size + 4, 1), malloc(size), malloc(size), malloc(size), malloc(size)};
  c.buffers = decode(bytes, bytes + size, c);

  int encoding = strcmp(argv[1], "encode") == 0;
  double times[RUNS];
  for (int run = 0; run < RUNS; run++) {
    double start = now();
    if (encoding) end = encode(encoded, c);
    else c.buffers = decode(bytes, bytes + size, c);
    times[run] = now() - start;
  }
  qsort(times, RUNS, sizeof *times, ascending);
  printf("%f\n", times[RUNS / 2]);

  if (encoding) fwrite(encoded, 1, end - encoded, out);
  else {
    uint32_t count = c.offsets[c.buffers];
    fwrite(c.offsets, 4, c.buffers + 1, out);
    fwrite(c.targets, 4, count, out);
    fwrite(c.x, 4, count, out);
    fwrite(c.y, 4, count, out);
    fwrite(c.flags, 1, count, out);
  }
  return fclose(out);
}
