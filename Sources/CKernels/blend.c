#include "kernel.h"

enum { block = 4 };
typedef uint8_t Bytes __attribute__((vector_size(block * 4)));
typedef uint16_t Words __attribute__((vector_size(block * 8)));
typedef uint32_t Pixels __attribute__((vector_size(block * 4)));

// Rounds x / 255 exactly for every product of two bytes.
#define DIVIDE_BY_255(x) ((((x) + 128) + (((x) + 128) >> 8)) >> 8)

INLINE Bytes blend_block(Bytes below, Bytes source, uint32_t coverage) {
  Bytes packed = (Bytes)(Pixels){coverage, 0, 0, 0};
  Bytes spread = __builtin_shufflevector(packed, packed, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
  Words ink = DIVIDE_BY_255(__builtin_convertvector(source, Words) * __builtin_convertvector(spread, Words));
  Words alpha = __builtin_shufflevector(ink, ink, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
  return __builtin_convertvector(ink + DIVIDE_BY_255(__builtin_convertvector(below, Words) * (255 - alpha)), Bytes);
}

INLINE void blend_at(uint8_t *target, const uint8_t *source, uint32_t coverage) {
  Bytes below, ink;
  memcpy(&below, target, sizeof below);
  memcpy(&ink, source, sizeof ink);
  below = blend_block(below, ink, coverage);
  memcpy(target, &below, sizeof below);
}

// `source_step` is 0 when one block of `source` serves the whole row.
INLINE void blend_row(uint8_t *target, const uint8_t *source, size_t source_step, const uint8_t *coverage,
                      size_t count) {
  size_t at = 0;
  for (; at + block <= count; at += block) {
    uint32_t covered;
    memcpy(&covered, coverage + at, block);
    // In a short row, a mispredicted branch costs more than the blend that it saves.
    if (count > 32 && covered == 0) continue;
    blend_at(target + at * 4, source + at * source_step, covered);
  }
  if (at < count && count >= block) {
    // The last block overlaps the one before. No coverage leaves a pixel exactly as it is.
    size_t last = count - block;
    uint32_t covered;
    memcpy(&covered, coverage + last, block);
    blend_at(target + last * 4, source + last * source_step, covered & ~0u << (at - last) * 8);
    return;
  }
  for (; at < count; at++) {
    uint32_t below, ink;
    memcpy(&below, target + at * 4, 4);
    memcpy(&ink, source + at * source_step, 4);
    below = ((Pixels)blend_block((Bytes)(Pixels){below}, (Bytes)(Pixels){ink}, coverage[at]))[0];
    memcpy(target + at * 4, &below, 4);
  }
}

KERNEL void tfx_blend_color(uint8_t *target, size_t target_stride, const uint8_t *coverage, size_t coverage_stride,
                            size_t width, size_t height, uint32_t color) {
  const uint32_t colors[block] = {color, color, color, color};
  for (size_t y = 0; y < height; y++) {
    blend_row(target + y * target_stride, (const uint8_t *)colors, 0, coverage + y * coverage_stride, width);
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
