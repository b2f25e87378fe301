#include "pixels.h"

INLINE void load_halves(Pixels *pixels, const uint8_t *low, const uint8_t *high) {
  HalfPixels first;
  HalfPixels second;
  memcpy(&first, low, sizeof first);
  memcpy(&second, high, sizeof second);
  *pixels = __builtin_shufflevector(first, second, 0, 1, 2, 3, 4, 5, 6, 7);
}

INLINE uint64_t load_coverage_halves(const uint8_t *low, const uint8_t *high) {
  uint32_t first;
  uint32_t second;
  memcpy(&first, low, half);
  memcpy(&second, high, half);
  return first | (uint64_t)second << 32;
}

// Draws a block of `ink` over `below`, with one byte of `coverage` for each pixel.
INLINE void blend(Pixels *below, const Pixels *ink, uint64_t coverage) {
  Pixels covered = __builtin_convertvector((Coverage)coverage, Pixels);
  Words factor = (Words)(covered | covered << 16);
  Words red_blue = SCALE((Words)*ink & 255, factor);
  Words green_alpha = SCALE((Words)*ink >> 8, factor);
  Words alpha = (Words)((Pixels)green_alpha >> 16 | ((Pixels)green_alpha & 0xFFFF0000));
  Words let_through = 255 - alpha;
  red_blue += SCALE((Words)*below & 255, let_through);
  green_alpha += SCALE((Words)*below >> 8, let_through);
  *below = (Pixels)(red_blue | green_alpha << 8);
}

INLINE void blend_one_pixel(uint8_t *target, const uint8_t *source, uint8_t coverage) {
  Pixels below = {0};
  Pixels ink = {0};
  memcpy(&below, target, pixel_size);
  memcpy(&ink, source, pixel_size);
  blend(&below, &ink, coverage);
  memcpy(target, &below, pixel_size);
}

INLINE void blend_block(uint8_t *target, const uint8_t *source, uint64_t coverage) {
  Pixels below;
  Pixels ink;
  memcpy(&below, target, sizeof below);
  memcpy(&ink, source, sizeof ink);
  blend(&below, &ink, coverage);
  memcpy(target, &below, sizeof below);
}

// `source_step` is 0 when one block of `source` serves the whole row.
INLINE void blend_row(uint8_t *target, const uint8_t *source, size_t source_step,
                      const uint8_t *coverage, size_t count) {
  if (count < half) {
    for (size_t at = 0; at < count; at++) {
      blend_one_pixel(target + at * pixel_size, source + at * source_step, coverage[at]);
    }
    return;
  }

  // The row's last two halves may overlap each other and the blocks before. They are read first and
  // written last, so that no pixel is blended twice.
  size_t low = count < block ? 0 : count - block;
  size_t high = count - half;
  uint64_t last_covered = load_coverage_halves(coverage + low, coverage + high);
  Pixels last;
  Pixels last_ink;
  load_halves(&last, target + low * pixel_size, target + high * pixel_size);
  load_halves(&last_ink, source + low * source_step, source + high * source_step);
  blend(&last, &last_ink, last_covered);

  for (size_t at = 0; at < low; at += block) {
    uint64_t covered;
    memcpy(&covered, coverage + at, block);
    // In a short row, a mispredicted branch costs more than the blend that it saves.
    if (count > 32 && covered == 0) continue;
    blend_block(target + at * pixel_size, source + at * source_step, covered);
  }

  memcpy(target + low * pixel_size, &last, sizeof(HalfPixels));
  memcpy(target + high * pixel_size, (uint8_t *)&last + sizeof(HalfPixels), sizeof(HalfPixels));
}

KERNEL void tfx_blend_color(uint8_t *target, size_t target_stride, const uint8_t *coverage,
                            size_t coverage_stride, size_t width, size_t height, uint32_t color) {
  const Pixels colors = (Pixels){0} + color;
  const uint8_t *source = (const uint8_t *)&colors;
  for (size_t y = 0; y < height; y++) {
    blend_row(target + y * target_stride, source, 0, coverage + y * coverage_stride, width);
  }
}

KERNEL void tfx_blend_pixels(uint8_t *target, const uint8_t *source, const uint8_t *coverage,
                             size_t count) {
  blend_row(target, source, pixel_size, coverage, count);
}

KERNEL void tfx_fill(uint32_t *target, uint32_t color, size_t count) {
  for (size_t at = 0; at < count; at++) target[at] = color;
}

KERNEL void tfx_add_saturating(uint8_t *restrict target, const uint8_t *restrict source,
                               size_t count) {
  for (size_t at = 0; at < count; at++) {
    unsigned sum = target[at] + source[at];
    target[at] = sum > 255 ? 255 : sum;
  }
}
