#include "kernel.h"

enum { block = 8, half = 4 };
typedef uint32_t Pixels __attribute__((vector_size(block * 4)));
typedef uint32_t HalfPixels __attribute__((vector_size(half * 4)));
typedef uint8_t Coverage __attribute__((vector_size(block)));
// Every other channel of a block, with room for products.
typedef uint16_t Words __attribute__((vector_size(block * 4)));
typedef uint32_t Products __attribute__((vector_size(block * 8)));

// Rounds a b / 255 exactly for all bytes. A macro, since passing a 256-bit vector would depend on the processor.
#define SCALE(a, b) __builtin_convertvector(__builtin_convertvector((a) * (b) + 128, Products) * 257 >> 16, Words)

INLINE void load(Pixels *pixels, const uint8_t *low, const uint8_t *high) {
  HalfPixels first, second;
  memcpy(&first, low, sizeof first);
  memcpy(&second, high, sizeof second);
  *pixels = __builtin_shufflevector(first, second, 0, 1, 2, 3, 4, 5, 6, 7);
}

INLINE void blend(Pixels *below, const Pixels *source, uint64_t coverage) {
  Pixels covered = __builtin_convertvector((Coverage)coverage, Pixels);
  Words factor = (Words)(covered | covered << 16);
  Words even = SCALE((Words)*source & 255, factor), odd = SCALE((Words)*source >> 8, factor);
  Words rest = 255 - (Words)((Pixels)odd >> 16 | ((Pixels)odd & 0xFFFF0000));
  even += SCALE((Words)*below & 255, rest);
  odd += SCALE((Words)*below >> 8, rest);
  *below = (Pixels)(even | odd << 8);
}

// `source_step` is 0 when one block of `source` serves the whole row.
INLINE void blend_row(uint8_t *target, const uint8_t *source, size_t source_step, const uint8_t *coverage,
                      size_t count) {
  Pixels below, ink, last;
  if (count < half) {
    for (size_t at = 0; at < count; at++) {
      below = ink = (Pixels){0};
      memcpy(&below, target + at * 4, 4);
      memcpy(&ink, source + at * source_step, 4);
      blend(&below, &ink, coverage[at]);
      memcpy(target + at * 4, &below, 4);
    }
    return;
  }
  // The row's last two halves may overlap each other and the blocks before. They are read first and written last, so
  // that no pixel is blended twice.
  size_t low = count < block ? 0 : count - block, high = count - half;
  uint32_t covered_low, covered_high;
  memcpy(&covered_low, coverage + low, half);
  memcpy(&covered_high, coverage + high, half);
  load(&last, target + low * 4, target + high * 4);
  load(&ink, source + low * source_step, source + high * source_step);
  blend(&last, &ink, covered_low | (uint64_t)covered_high << 32);
  for (size_t at = 0; at < low; at += block) {
    uint64_t covered;
    memcpy(&covered, coverage + at, block);
    // In a short row, a mispredicted branch costs more than the blend that it saves.
    if (count > 32 && covered == 0) continue;
    memcpy(&below, target + at * 4, sizeof below);
    memcpy(&ink, source + at * source_step, sizeof ink);
    blend(&below, &ink, covered);
    memcpy(target + at * 4, &below, sizeof below);
  }
  memcpy(target + low * 4, &last, half * 4);
  memcpy(target + high * 4, (uint8_t *)&last + half * 4, half * 4);
}

KERNEL void tfx_blend_color(uint8_t *target, size_t target_stride, const uint8_t *coverage, size_t coverage_stride,
                            size_t width, size_t height, uint32_t color) {
  const Pixels colors = (Pixels){0} + color;
  for (size_t y = 0; y < height; y++) {
    blend_row(target + y * target_stride, (const uint8_t *)&colors, 0, coverage + y * coverage_stride, width);
  }
}

KERNEL void tfx_blend_pixels(uint8_t *target, const uint8_t *source, const uint8_t *coverage, size_t count) {
  blend_row(target, source, 4, coverage, count);
}

KERNEL void tfx_fill(uint32_t *target, uint32_t color, size_t count) {
  for (size_t at = 0; at < count; at++) target[at] = color;
}

KERNEL void tfx_add_saturating(uint8_t *restrict target, const uint8_t *restrict source, size_t count) {
  for (size_t at = 0; at < count; at++) {
    unsigned sum = target[at] + source[at];
    target[at] = sum > 255 ? 255 : sum;
  }
}
