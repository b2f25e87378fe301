#include "kernel.h"

// The numbers by which PNG names its filters.
enum { average_filter = 3, paeth_filter = 4 };

INLINE int16_t magnitude(int16_t value) { return (int16_t)(value < 0 ? -value : value); }

INLINE uint8_t average(uint8_t left, uint8_t up) { return (uint8_t)((left + up) >> 1); }

// The neighbour that is nearest to left + up - corner.
INLINE uint8_t paeth(uint8_t left, uint8_t up, uint8_t corner) {
  int16_t from_left = magnitude((int16_t)(up - corner));
  int16_t from_up = magnitude((int16_t)(left - corner));
  int16_t from_corner = magnitude((int16_t)(left + up - 2 * corner));
  uint8_t other = from_up <= from_corner ? up : corner;
  return ((from_left <= from_up) & (from_left <= from_corner)) ? left : other;
}

// Returns the sum of the differences' magnitudes, which tells how well they will compress.
INLINE uint32_t subtract(uint8_t *restrict line, const uint8_t *restrict row,
                         const uint8_t *restrict above, size_t size, size_t step, uint8_t filter) {
  uint32_t sum = 0;
  line[0] = filter;
  for (size_t at = 0; at < size; at++) {
    uint8_t left = row[at];
    uint8_t up = above[at + step];
    uint8_t guess = filter == paeth_filter ? paeth(left, up, above[at]) : average(left, up);
    uint8_t difference = (uint8_t)(row[at + step] - guess);
    uint8_t negated = (uint8_t)-difference;
    line[1 + at] = difference;
    sum += difference < negated ? difference : negated;
  }
  return sum;
}

// Averaging suits grain, and Paeth's guess suits edges.
KERNEL void tfx_filter_row(uint8_t *line, const uint8_t *row, const uint8_t *above, size_t size,
                           size_t pixel_size) {
  uint32_t by_paeth = subtract(line, row, above, size, pixel_size, paeth_filter);
  uint32_t by_average = subtract(line, row, above, size, pixel_size, average_filter);
  if (by_paeth < by_average) subtract(line, row, above, size, pixel_size, paeth_filter);
}

// Whether a pixel lies in an area of one colour, not merely beside a like pixel.
INLINE bool is_flat(const uint32_t *pixels, const uint32_t *above, size_t x, size_t width) {
  enum { reach = 4 };
  size_t end = x + reach < width ? x + reach : width;
  for (size_t at = x < reach ? 0 : x - reach; at < end; at++) {
    if (pixels[at] != pixels[x] || above[at] != pixels[x]) return false;
  }
  return true;
}

// Averaging spreads each error in two directions. The other filters would draw it out in streaks.
void tfx_filter_row_loosely(uint8_t *line, uint8_t *row, const uint8_t *above, size_t width,
                            size_t pixel_size, int tolerance, const uint32_t *pixels,
                            const uint32_t *pixels_above) {
  enum { alpha_channel = 3 };
  int step = 2 * tolerance + 1;
  line[0] = average_filter;
  for (size_t x = 0; x < width; x++) {
    bool is_exact = is_flat(pixels, pixels_above, x, width);
    for (size_t channel = 0; channel < pixel_size; channel++) {
      size_t at = x * pixel_size + channel;
      uint8_t *value = &row[at + pixel_size];
      int guess = average(row[at], above[at + pixel_size]);
      if (!is_exact && channel != alpha_channel) {
        int difference = *value - guess;
        int near = guess + (difference + (difference < 0 ? -tolerance : tolerance)) / step * step;
        *value = (uint8_t)__builtin_elementwise_min(__builtin_elementwise_max(near, 0), 255);
      }
      line[1 + at] = (uint8_t)(*value - guess);
    }
  }
}
