#include "kernel.h"

KERNEL void tfx_drop_alpha(uint8_t *restrict rgb, const uint8_t *restrict rgba, size_t count) {
  typedef uint8_t Bytes __attribute__((vector_size(16)));
  size_t at = 0;
  // Each store spills 4 bytes, which the next one overwrites, so the last pixels go one by one.
  for (; at + 6 <= count; at += 4) {
    Bytes pixels;
    memcpy(&pixels, rgba + at * 4, sizeof pixels);
    Bytes packed = __builtin_shufflevector(pixels, pixels,
                                           0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1);
    memcpy(rgb + at * 3, &packed, sizeof packed);
  }
  for (; at < count; at++) memcpy(rgb + at * 3, rgba + at * 4, 3);
}

KERNEL bool tfx_is_opaque(const uint32_t *pixels, size_t count) {
  uint32_t shared_bits = UINT32_MAX;
  for (size_t at = 0; at < count; at++) shared_bits &= pixels[at];
  return shared_bits >> 24 == 255;
}

// A clear pixel has no colour, so any divisor will do for it.
INLINE int as_divisor(int alpha) { return alpha == 0 ? 1 : alpha; }

KERNEL void tfx_unpremultiply(uint8_t *restrict straight, const uint8_t *restrict premultiplied,
                              size_t count) {
  for (size_t at = 0; at < count; at++) {
    uint32_t pixel;
    memcpy(&pixel, premultiplied + at * 4, 4);
    float scale = 255.0f / as_divisor(pixel >> 24);
    uint32_t result = pixel & 0xFF000000;
    for (int shift = 0; shift < 24; shift += 8) {
      int channel = pixel >> shift & 255;
      int scaled = (int)(channel * scale + 0.5f);
      result |= (uint32_t)(scaled > 255 ? 255 : scaled) << shift;
    }
    memcpy(straight + at * 4, &result, 4);
  }
}

KERNEL void tfx_subtract(uint8_t *restrict target, const uint8_t *a, const uint8_t *b,
                         size_t count) {
  for (size_t at = 0; at < count; at++) target[at] = a[at] - b[at];
}

// The channels of 2 x 2 pixels, summed.
typedef struct {
  int red;
  int green;
  int blue;
  int alpha;
} Sums;

INLINE Sums sum_square(const uint32_t *upper, const uint32_t *lower) {
  // With a spare byte above each, two channels are summed at once.
  const uint32_t mask = 0x00FF00FF;
  uint32_t a = upper[0];
  uint32_t b = upper[1];
  uint32_t c = lower[0];
  uint32_t d = lower[1];
  uint32_t red_blue = (a & mask) + (b & mask) + (c & mask) + (d & mask);
  uint32_t green_alpha = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask);
  return (Sums){.red = red_blue & 0xFFFF,
                .green = green_alpha & 0xFFFF,
                .blue = red_blue >> 16,
                .alpha = green_alpha >> 16};
}

// BT.709: Kr = 0.2126 and Kb = 0.0722, scaled by 219/255 for luma and 224/255 for chroma, in 16-bit
// fixed point.
INLINE uint32_t weigh_luma(uint32_t pixel) {
  uint32_t red = pixel & 255;
  uint32_t green = pixel >> 8 & 255;
  uint32_t blue = pixel >> 16 & 255;
  return 11966 * red + 40254 * green + 4064 * blue;
}

INLINE int weigh_cb(Sums sums) { return -6596 * sums.red - 22188 * sums.green + 28784 * sums.blue; }
INLINE int weigh_cr(Sums sums) { return 28784 * sums.red - 26145 * sums.green - 2639 * sums.blue; }

KERNEL void tfx_to_yuv420(const uint32_t *restrict upper, const uint32_t *restrict lower,
                          size_t count, uint8_t *restrict luma_upper, uint8_t *restrict luma_lower,
                          uint8_t *restrict cb, uint8_t *restrict cr) {
  // Black is 16 and grey is 128, each with a half for rounding. A sum of four has two more bits.
  const uint32_t luma_offset = 16.5 * (1 << 16);
  const int chroma_offset = 128.5 * (1 << 18);
  for (size_t at = 0; at < count; at++) {
    luma_upper[at] = (weigh_luma(upper[at]) + luma_offset) >> 16;
    luma_lower[at] = (weigh_luma(lower[at]) + luma_offset) >> 16;
  }
  for (size_t at = 0; at < count / 2; at++) {
    Sums sums = sum_square(upper + 2 * at, lower + 2 * at);
    cb[at] = (weigh_cb(sums) + chroma_offset) >> 18;
    cr[at] = (weigh_cr(sums) + chroma_offset) >> 18;
  }
}

KERNEL void tfx_to_yuva420(const uint32_t *restrict upper, const uint32_t *restrict lower,
                           size_t count, uint8_t *restrict luma_upper,
                           uint8_t *restrict alpha_upper, size_t stride, uint8_t *restrict cb,
                           uint8_t *restrict cr) {
  // Undoes the fixed point, and with the division by alpha makes colours straight.
  const float unit = 255.0f / 65536;
  const float white = 235;
  for (int row = 0; row < 2; row++) {
    const uint32_t *pixels = row == 0 ? upper : lower;
    for (size_t at = 0; at < count; at++) {
      int alpha = pixels[at] >> 24;
      int weighted = weigh_luma(pixels[at]);
      float level = weighted * unit / as_divisor(alpha) + 16.5f;
      luma_upper[row * stride + at] = (int)(level < white ? level : white);
      alpha_upper[row * stride + at] = alpha;
    }
  }
  for (size_t at = 0; at < count / 2; at++) {
    Sums sums = sum_square(upper + 2 * at, lower + 2 * at);
    float scale = unit / as_divisor(sums.alpha);
    cb[at] = (int)(weigh_cb(sums) * scale + 128.5f);
    cr[at] = (int)(weigh_cr(sums) * scale + 128.5f);
  }
}
