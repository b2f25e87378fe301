#include "kernel.h"

KERNEL void tfx_drop_alpha(uint8_t *restrict rgb, const uint8_t *restrict rgba, size_t count) {
  typedef uint8_t Bytes __attribute__((vector_size(16)));
  size_t at = 0;
  // Each store spills 4 bytes, which the next one overwrites, so the last pixels go one by one.
  for (; at + 6 <= count; at += 4) {
    Bytes pixels;
    memcpy(&pixels, rgba + at * 4, 16);
    pixels = __builtin_shufflevector(pixels, pixels, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1);
    memcpy(rgb + at * 3, &pixels, 16);
  }
  for (; at < count; at++) memcpy(rgb + at * 3, rgba + at * 4, 3);
}

KERNEL void tfx_unpremultiply(uint8_t *restrict straight, const uint8_t *restrict premultiplied, size_t count) {
  for (size_t at = 0; at < count; at++) {
    uint32_t pixel;
    memcpy(&pixel, premultiplied + at * 4, 4);
    int alpha = pixel >> 24;
    float scale = 255.0f / (alpha == 0 ? 1 : alpha);
    uint32_t result = pixel & 0xFF000000;
    for (int shift = 0; shift < 24; shift += 8) {
      int channel = (int)((int)(pixel >> shift & 255) * scale + 0.5f);
      result |= (uint32_t)(channel > 255 ? 255 : channel) << shift;
    }
    memcpy(straight + at * 4, &result, 4);
  }
}

KERNEL void tfx_subtract(uint8_t *restrict target, const uint8_t *a, const uint8_t *b, size_t count) {
  for (size_t at = 0; at < count; at++) target[at] = a[at] - b[at];
}

// BT.709: Kr = 0.2126 and Kb = 0.0722, scaled by 219/255 for luma and 224/255 for chroma, in 16-bit fixed point.
INLINE uint8_t luma(uint32_t pixel) {
  return (11966 * (pixel & 255) + 40254 * (pixel >> 8 & 255) + 4064 * (pixel >> 16 & 255) + (33 << 15)) >> 16;
}

KERNEL void tfx_to_yuv420(const uint32_t *restrict upper, const uint32_t *restrict lower, size_t count,
                          uint8_t *restrict luma_upper, uint8_t *restrict luma_lower, uint8_t *restrict cb,
                          uint8_t *restrict cr) {
  for (size_t at = 0; at < count; at++) {
    luma_upper[at] = luma(upper[at]);
    luma_lower[at] = luma(lower[at]);
  }
  for (size_t at = 0; at < count / 2; at++) {
    uint32_t a = upper[2 * at], b = upper[2 * at + 1], c = lower[2 * at], d = lower[2 * at + 1];
    uint32_t red_blue = (a & 0xFF00FF) + (b & 0xFF00FF) + (c & 0xFF00FF) + (d & 0xFF00FF);
    int red = red_blue & 0xFFFF, blue = red_blue >> 16;
    int green = ((a & 0xFF00) + (b & 0xFF00) + (c & 0xFF00) + (d & 0xFF00)) >> 8;
    cb[at] = (-6596 * red - 22188 * green + 28784 * blue + (257 << 17)) >> 18;
    cr[at] = (28784 * red - 26145 * green - 2639 * blue + (257 << 17)) >> 18;
  }
}

KERNEL void tfx_to_yuva420(const uint32_t *restrict upper, const uint32_t *restrict lower, size_t count,
                           uint8_t *restrict luma_upper, uint8_t *restrict alpha_upper, size_t stride,
                           uint8_t *restrict cb, uint8_t *restrict cr) {
  for (int row = 0; row < 2; row++) {
    const uint32_t *pixels = row == 0 ? upper : lower;
    for (size_t at = 0; at < count; at++) {
      int alpha = pixels[at] >> 24;
      int weighted = 11966 * (pixels[at] & 255) + 40254 * (pixels[at] >> 8 & 255) + 4064 * (pixels[at] >> 16 & 255);
      float level = weighted * (255.0f / 65536) / (alpha == 0 ? 1 : alpha) + 16.5f;
      luma_upper[row * stride + at] = (int)(level < 235 ? level : 235);
      alpha_upper[row * stride + at] = alpha;
    }
  }
  for (size_t at = 0; at < count / 2; at++) {
    uint32_t a = upper[2 * at], b = upper[2 * at + 1], c = lower[2 * at], d = lower[2 * at + 1];
    uint32_t red_blue = (a & 0xFF00FF) + (b & 0xFF00FF) + (c & 0xFF00FF) + (d & 0xFF00FF);
    uint32_t green_alpha = (a >> 8 & 0xFF00FF) + (b >> 8 & 0xFF00FF) + (c >> 8 & 0xFF00FF) + (d >> 8 & 0xFF00FF);
    int red = red_blue & 0xFFFF, blue = red_blue >> 16, green = green_alpha & 0xFFFF, alpha = green_alpha >> 16;
    float scale = (255.0f / 65536) / (alpha == 0 ? 1 : alpha);
    cb[at] = (int)((-6596 * red - 22188 * green + 28784 * blue) * scale + 128.5f);
    cr[at] = (int)((28784 * red - 26145 * green - 2639 * blue) * scale + 128.5f);
  }
}
