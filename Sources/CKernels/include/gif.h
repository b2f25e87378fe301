// The inner loops of a GIF: pixels to palette indices, what changed, and LZW.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Up to 255 colours, one array to a channel. The index after the last colour is the clear one.
typedef struct {
  int32_t red[256];
  int32_t green[256];
  int32_t blue[256];
  int32_t count;
  // So many colours, from the first on, are never shown as another.
  int32_t exact_count;
} tfx_palette;

// Adds a colour, unless the palette is full.
void tfx_add_color(tfx_palette *palette, int32_t red, int32_t green, int32_t blue);

// The first of the nearest colours, other than `excluded`. Channels are from -255 to 510.
int32_t tfx_nearest_color(const tfx_palette *palette, int32_t red, int32_t green, int32_t blue,
                          int32_t excluded);

// How to show one pixel: as `near`, with `share` 64ths of `far` mixed in by an ordered dither.
typedef struct {
  uint32_t pixel;
  uint8_t near;
  uint8_t far;
  uint8_t share;
} tfx_recipe;

enum { tfx_recipe_bits = 15 };

// Turns a row of pixels that starts in column `x` into indices. A pixel is dithered if its squared
// distance from the palette is over `tolerance`. `thresholds` is the row's eight ranks of the
// dither. `recipes` is a cache of 2^tfx_recipe_bits, which starts with the clear pixel's in each.
void tfx_index_pixels(uint8_t *indices, const uint32_t *pixels, size_t count, size_t x,
                      const uint8_t *thresholds, const tfx_palette *palette, int32_t tolerance,
                      tfx_recipe *recipes);

// How far some pixels are from the colours that show them. Distances are squared.
typedef struct {
  size_t sample_count;
  size_t sum_of_squares;
  // Those that are further off than a limit.
  size_t wrong_count;
} tfx_color_error;

// Adds every `step`th pixel of a row that is not clear.
void tfx_add_color_error(tfx_color_error *sum, const uint8_t *indices, const uint32_t *pixels,
                         size_t count, size_t step, const tfx_palette *palette, int32_t limit);

// The columns from `start` up to `end`. It is empty if they are equal.
typedef struct {
  size_t start;
  size_t end;
} tfx_stretch;

// From the first to the last index that differs.
tfx_stretch tfx_find_changes(const uint8_t *before, const uint8_t *after, size_t count);

// From the first to the last index that becomes `clear`.
tfx_stretch tfx_find_vanishing(const uint8_t *before, const uint8_t *after, size_t count,
                               uint8_t clear);

// Takes back the changes that move a colour no further than `loss`, unless it becomes an exact one.
// `debts` sums each pixel's error from frame to frame, so that one which shows is soon mended.
void tfx_put_off_changes(const uint8_t *before, uint8_t *after, uint8_t *debts, size_t count,
                         const tfx_palette *palette, int32_t loss);

// marked[i] = `clear` where the two are equal, and after[i] elsewhere.
void tfx_mark_unchanged(uint8_t *marked, const uint8_t *before, const uint8_t *after, size_t count,
                        uint8_t clear);

// A quick guess whether `marked` codes to fewer bytes than `plain`.
bool tfx_prefers_clear(const uint8_t *marked, const uint8_t *plain, size_t count);

// An LZW coder's tables, which serve one image after another.
typedef struct tfx_lzw tfx_lzw;

// The size of a coder for indices of `bits` bits, from 2 to 8. Its memory must start as zeros.
size_t tfx_lzw_size(int32_t bits);

// The most that `count` indices can be coded to.
size_t tfx_lzw_bound(size_t count);

// Codes at least one index, and returns the number of bytes. Each pixel is stored as in `first`.
// With a `loss`, it may be stored as in `second` or, if the two agree, as another colour within
// that distance.
size_t tfx_lzw_code(tfx_lzw *coder, int32_t bits, uint8_t *target, const uint8_t *first,
                    const uint8_t *second, size_t count, const tfx_palette *palette, int32_t loss);
