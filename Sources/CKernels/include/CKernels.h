// Inner loops over rows of pixels. Colour pixels are the bytes R, G, B, A, premultiplied unless a
// name says otherwise. They are in C because only C can build one function for several processors
// and choose when the program starts.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "formulas.h"
#include "gif.h"
#include "stages.h"

// Draws `color` through a rectangle of coverage. Strides are in bytes.
void tfx_blend_color(uint8_t *target, size_t target_stride, const uint8_t *coverage,
                     size_t coverage_stride, size_t width, size_t height, uint32_t color);

// Draws `source` over `target`, each pixel weighted by its coverage.
void tfx_blend_pixels(uint8_t *target, const uint8_t *source, const uint8_t *coverage,
                      size_t count);

// Adds `source` to `target`, each pixel weighted by its coverage.
void tfx_add_pixels(uint8_t *target, const uint8_t *source, const uint8_t *coverage, size_t count);

// Multiplies each pixel by its coverage.
void tfx_scale_pixels(uint8_t *pixels, const uint8_t *coverage, size_t count);

// Multiplies each pixel's colour by its alpha.
void tfx_premultiply(uint8_t *pixels, size_t count);

// From the first to the last byte that is not 0.
tfx_stretch tfx_find_covered(const uint8_t *coverage, size_t count);

// The blend modes of CSS, but for the normal one.
typedef enum {
  tfx_multiply,
  tfx_screen,
  tfx_overlay,
  tfx_darken,
  tfx_lighten,
  tfx_difference,
  tfx_plus_lighter,
} tfx_blend_mode;

// Blends `source`, faded to `strength`, into `target`.
void tfx_blend_in_mode(uint8_t *target, const uint8_t *source, size_t count, uint8_t strength,
                       tfx_blend_mode mode);

// Multiplies each pixel by the alpha of the mask's pixel.
void tfx_mask_pixels(uint8_t *target, const uint8_t *mask, size_t count);

// Whether every pixel has full alpha.
bool tfx_is_opaque(const uint32_t *pixels, size_t count);

// target[i] = color.
void tfx_fill(uint32_t *target, uint32_t color, size_t count);

// target[i] += source[i], up to 255.
void tfx_add_saturating(uint8_t *target, const uint8_t *source, size_t count);

// target[i] = the sum over k of weights[k] * source[i + k * step].
void tfx_convolve(float *target, const float *source, size_t count, size_t step,
                  const float *weights, size_t taps);

// sums[i] += bytes[i].
void tfx_add_bytes(float *sums, const uint8_t *bytes, size_t count);

// target[i] = upper[i] + (lower[i] - upper[i]) * amount, rounded to a byte.
void tfx_mix_to_bytes(uint8_t *target, const float *upper, const float *lower, float amount,
                      size_t count);

// The first step of resampling: sums `count` pixels of `taps` rows, which lie `stride` bytes apart.
// Weights have 14 bits after their point, and the channels of `line` have 6.
void tfx_resample_down(int16_t *line, const uint8_t *rows, size_t stride, const int16_t *weights,
                       size_t taps, size_t count);

// The second step: target[i] is the sum of `taps` pixels of `line` from firsts[i] on, rounded and
// kept a valid pixel. `taps` is 4 or 8, and each has its weight once for every channel.
void tfx_resample_across(uint8_t *target, const int16_t *line, const int32_t *firsts,
                         const int16_t *weights, size_t taps, size_t count);

// Raises each pixel's coverage to that of a round-ended line from (0, 0) to (dx, dy). The first
// pixel is at (x, y).
void tfx_cover_segment(uint8_t *coverage, size_t count, float x, float y, float dx, float dy,
                       float radius);

// The pixels of a row from `start` up to `end`.
typedef struct {
  int32_t start;
  int32_t end;
} tfx_run;

// The same for whole rows, of which it visits only the pixels that the line can still change.
// `solid` holds, for each row, a run that is known to be fully covered, and is kept up to date.
void tfx_cover_wide_segment(uint8_t *coverage, int32_t width, int32_t height, tfx_run *solid,
                            double x, double y, double dx, double dy, double radius);

// Copies the first three bytes of each pixel.
void tfx_drop_alpha(uint8_t *rgb, const uint8_t *rgba, size_t count);

// Divides each pixel's colour by its alpha.
void tfx_unpremultiply(uint8_t *straight, const uint8_t *premultiplied, size_t count);

// target[i] = a[i] - b[i]: PNG's Sub and Up filters.
void tfx_subtract(uint8_t *target, const uint8_t *a, const uint8_t *b, size_t count);

// Writes a line of a PNG: the filter that suits a row of `size` bytes, and the differences. `row`
// and `above` each open with a further pixel of zeros.
void tfx_filter_row(uint8_t *line, const uint8_t *row, const uint8_t *above, size_t size,
                    size_t pixel_size);

// The same, but the colours of `row` first move by up to `tolerance`, so that the differences have
// few values. The bitmap's own `pixels` tell which areas are flat, and those stay exact.
void tfx_filter_row_loosely(uint8_t *line, uint8_t *row, const uint8_t *above, size_t width,
                            size_t pixel_size, int tolerance, const uint32_t *pixels,
                            const uint32_t *pixels_above);

// Deflates bytes that are mostly noise, so that the result can be spliced into any deflate stream.
// Returns its size, which is at most twice `size` plus 256, or -1 if they are too orderly.
long tfx_deflate_noise(const uint8_t *input, size_t size, uint8_t *output);

// Converts two rows of an even number of opaque pixels to BT.709 limited range, with chroma
// averaged over 2 x 2.
void tfx_to_yuv420(const uint32_t *upper, const uint32_t *lower, size_t count, uint8_t *luma_upper,
                   uint8_t *luma_lower, uint8_t *cb, uint8_t *cr);

// The same for pixels with alpha, which comes out straight. Each pixel counts towards the chroma by
// its alpha. The lower rows of luma and alpha lie `stride` bytes after the upper ones.
void tfx_to_yuva420(const uint32_t *upper, const uint32_t *lower, size_t count, uint8_t *luma_upper,
                    uint8_t *alpha_upper, size_t stride, uint8_t *cb, uint8_t *cr);
