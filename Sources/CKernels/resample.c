#include "kernel.h"

// A vector holds four pixels, with 16 bits for each channel.
enum { pixel_size = 4, block = 4, lanes = block * pixel_size };
typedef uint8_t Bytes __attribute__((vector_size(lanes)));
typedef int16_t Words __attribute__((vector_size(lanes * 2)));
typedef int32_t Products __attribute__((vector_size(lanes * 4)));
typedef uint64_t Pixels __attribute__((vector_size(lanes * 2)));

// Macros, since passing a 256-bit vector to a function would depend on the processor.
#define WIDEN(words) __builtin_convertvector(words, Products)
// The upper half of each product, which is one instruction. A weight has 14 bits after its point,
// so the result has two fewer than the value. It is rounded down, by half a unit on average.
#define WEIGH(values, weights) __builtin_convertvector(WIDEN(values) * WIDEN(weights) >> 16, Words)
#define PICK(a, b, ...) ((Words)__builtin_shufflevector((Pixels)(a), (Pixels)(b), __VA_ARGS__))

// Sums `size` bytes of each row, which are at most a vector's.
INLINE void sum_block(int16_t *line, const uint8_t *rows, size_t stride, const int16_t *weights,
                      size_t taps, size_t size) {
  Words sum = (Words){0} + (int16_t)(taps / 2);
  for (size_t tap = 0; tap < taps; tap++) {
    Bytes bytes = {0};
    memcpy(&bytes, rows + tap * stride, size);
    sum += WEIGH(__builtin_convertvector(bytes, Words) << 7, (Words){0} + weights[tap]);
  }
  sum <<= 1;
  memcpy(line, &sum, size * sizeof *line);
}

INLINE void sum_rows(int16_t *restrict line, const uint8_t *restrict rows, size_t stride,
                     const int16_t *restrict weights, size_t taps, size_t size) {
  size_t at = 0;
  for (; at + lanes <= size; at += lanes) {
    // The next line mostly needs one more row, which is not in the cache yet.
    __builtin_prefetch(rows + at + taps * stride);
    sum_block(line + at, rows + at, stride, weights, taps, lanes);
  }
  if (at < size) sum_block(line + at, rows + at, stride, weights, taps, size - at);
}

KERNEL void tfx_resample_down(int16_t *line, const uint8_t *rows, size_t stride,
                              const int16_t *weights, size_t taps, size_t count) {
  // With the usual number of taps known, their loop is unrolled.
  if (taps == block) {
    const int16_t held[block] = {weights[0], weights[1], weights[2], weights[3]};
    sum_rows(line, rows, stride, held, block, count * pixel_size);
  } else {
    sum_rows(line, rows, stride, weights, taps, count * pixel_size);
  }
}

// Leaves four terms of one pixel's sum.
INLINE void weigh_pixel(Words *terms, const int16_t *line, const int16_t *weights, size_t taps) {
  *terms = (Words){0};
  for (size_t at = 0; at < taps * pixel_size; at += lanes) {
    Words values;
    Words factors;
    memcpy(&values, line + at, sizeof values);
    memcpy(&factors, weights + at, sizeof factors);
    *terms += WEIGH(values, factors);
  }
}

// Makes `count` pixels, which are at most a vector's.
INLINE void gather_block(uint8_t *target, const int16_t *line, const int32_t *firsts,
                         const int16_t *weights, size_t taps, size_t count) {
  Words terms[block] = {0};
  for (size_t at = 0; at < count; at++) {
    const int16_t *first = line + (size_t)firsts[at] * pixel_size;
    weigh_pixel(&terms[at], first, weights + at * taps * pixel_size, taps);
  }
  Words left = PICK(terms[0], terms[1], 0, 4, 2, 6) + PICK(terms[0], terms[1], 1, 5, 3, 7);
  Words right = PICK(terms[2], terms[3], 0, 4, 2, 6) + PICK(terms[2], terms[3], 1, 5, 3, 7);
  Words sum = PICK(left, right, 0, 1, 4, 5) + PICK(left, right, 2, 3, 6, 7);
  // Four bits are left after the point.
  sum = (sum + (int16_t)(8 + taps / 2)) >> 4;

  // The filter overshoots at edges, and no colour may lie above its alpha.
  sum = __builtin_elementwise_min(__builtin_elementwise_max(sum, (Words){0}), (Words){0} + 255);
  Words alpha =
      __builtin_shufflevector(sum, sum, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
  Bytes bytes = __builtin_convertvector(__builtin_elementwise_min(sum, alpha), Bytes);
  memcpy(target, &bytes, count * pixel_size);
}

INLINE void gather_row(uint8_t *restrict target, const int16_t *line, const int32_t *firsts,
                       const int16_t *weights, size_t taps, size_t count) {
  size_t step = taps * pixel_size;
  size_t at = 0;
  for (; at + block <= count; at += block) {
    gather_block(target + at * pixel_size, line, firsts + at, weights + at * step, taps, block);
  }
  for (; at < count; at++) {
    gather_block(target + at * pixel_size, line, firsts + at, weights + at * step, taps, 1);
  }
}

KERNEL void tfx_resample_across(uint8_t *target, const int16_t *line, const int32_t *firsts,
                                const int16_t *weights, size_t taps, size_t count) {
  if (taps == block) {
    gather_row(target, line, firsts, weights, block, count);
  } else {
    gather_row(target, line, firsts, weights, 2 * block, count);
  }
}
