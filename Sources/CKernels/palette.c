#include "pixels.h"

// A prime near 2^32 divided by the golden ratio, for Knuth's multiplicative hash.
static const uint32_t hash_factor = 0x9E3779B1;
enum { dither_side = 8, dither_ranks = 64, no_color = -1 };
// The largest change may wait for one frame, and the smallest for `most_debt` frames.
enum { most_debt = 64, debt_of_full_loss = most_debt / 2 };

typedef struct {
  int32_t red, green, blue;
} Color;

INLINE Color color_at(const tfx_palette *palette, int32_t index) {
  return (Color){palette->red[index], palette->green[index], palette->blue[index]};
}

INLINE Color minus(Color a, Color b) {
  return (Color){a.red - b.red, a.green - b.green, a.blue - b.blue};
}

INLINE int32_t dot(Color a, Color b) { return a.red * b.red + a.green * b.green + a.blue * b.blue; }

void tfx_add_color(tfx_palette *palette, int32_t red, int32_t green, int32_t blue) {
  if (palette->count == 255) return;
  palette->red[palette->count] = red;
  palette->green[palette->count] = green;
  palette->blue[palette->count] = blue;
  palette->count++;
}

KERNEL int32_t tfx_nearest_color(const tfx_palette *palette, int32_t red, int32_t green,
                                 int32_t blue, int32_t excluded) {
  // With the index in its low byte, the least distance is a plain minimum, which is vectorized.
  int32_t best = INT32_MAX;
  // Whole vectors, since the few colours left over would cost as much as all the rest.
  int32_t padded_count = (palette->count + 31) & ~31;
  for (int32_t index = 0; index < padded_count; index++) {
    Color miss = minus(color_at(palette, index), (Color){red, green, blue});
    int32_t penalty = ((index == excluded) | (index >= palette->count)) ? INT32_MAX : 0;
    int32_t ranked = dot(miss, miss) << 8 | index | penalty;
    best = ranked < best ? ranked : best;
  }
  return best & 255;
}

INLINE int32_t straight_channel(uint32_t pixel, int shift) {
  uint32_t alpha = pixel >> 24;
  return ((pixel >> shift & 255) * 255 + alpha / 2) / alpha;
}

INLINE Color straight_color(uint32_t pixel) {
  return (Color){straight_channel(pixel, 0), straight_channel(pixel, 8),
                 straight_channel(pixel, 16)};
}

static tfx_recipe make_recipe(uint32_t pixel, const tfx_palette *palette, int32_t tolerance) {
  // A GIF's pixel is opaque or clear, so one that is less than half covered is left out.
  if (pixel >> 24 < 128) return (tfx_recipe){.pixel = pixel, .near = palette->count};
  Color color = straight_color(pixel);
  int32_t near = tfx_nearest_color(palette, color.red, color.green, color.blue, no_color);
  tfx_recipe plain = {.pixel = pixel, .near = near};
  Color miss = minus(color, color_at(palette, near));
  if (dot(miss, miss) <= tolerance || palette->count == 1) return plain;

  // The partner lies on the colour's other side, so a mix of the two comes closer than either.
  int32_t far = tfx_nearest_color(palette, color.red + miss.red, color.green + miss.green,
                                  color.blue + miss.blue, near);
  Color step = minus(color_at(palette, far), color_at(palette, near));
  int64_t along = dot(miss, step);
  int64_t length = dot(step, step);
  // A mix that mends under three quarters of the error would mostly add noise.
  if (along <= 0 || 4 * along * along < 3 * length * dot(miss, miss)) return plain;
  return (tfx_recipe){pixel, near, far, (along * dither_ranks + length / 2) / length};
}

INLINE tfx_recipe *recipe_slot(tfx_recipe *recipes, uint32_t pixel) {
  return &recipes[pixel * hash_factor >> (32 - tfx_recipe_bits)];
}

INLINE bool is_flat(const uint32_t *pixels) {
  Pixels differences;
  memcpy(&differences, pixels, sizeof differences);
  differences ^= pixels[0];
  uint64_t words[4];
  memcpy(words, &differences, sizeof words);
  return (words[0] | words[1] | words[2] | words[3]) == 0;
}

// The quick way for a block of text or of flat colour. False if a pixel is new or is dithered.
INLINE bool index_plain_block(uint8_t *restrict indices, const uint32_t *pixels,
                              tfx_recipe *recipes) {
  if (is_flat(pixels)) {
    const tfx_recipe *recipe = recipe_slot(recipes, pixels[0]);
    memset(indices, recipe->near, block);
    return recipe->pixel == pixels[0] && recipe->share == 0;
  }
  uint32_t misfits = 0;
#pragma clang loop vectorize(disable) unroll(full)
  for (size_t i = 0; i < block; i++) {
    const tfx_recipe *recipe = recipe_slot(recipes, pixels[i]);
    indices[i] = recipe->near;
    misfits |= (recipe->pixel ^ pixels[i]) | recipe->share;
  }
  return misfits == 0;
}

KERNEL void tfx_index_pixels(uint8_t *indices, const uint32_t *pixels, size_t count, size_t x,
                             const uint8_t *thresholds, const tfx_palette *palette,
                             int32_t tolerance, tfx_recipe *recipes) {
  for (size_t start = 0; start < count; start += block) {
    bool is_whole = start + block <= count;
    if (is_whole && index_plain_block(indices + start, pixels + start, recipes)) continue;
    size_t end = is_whole ? start + block : count;
    for (size_t i = start; i < end; i++) {
      tfx_recipe *recipe = recipe_slot(recipes, pixels[i]);
      if (recipe->pixel != pixels[i]) *recipe = make_recipe(pixels[i], palette, tolerance);
      indices[i] = thresholds[(x + i) % dither_side] < recipe->share ? recipe->far : recipe->near;
    }
  }
}

void tfx_add_color_error(tfx_color_error *sum, const uint8_t *indices, const uint32_t *pixels,
                         size_t count, size_t step, const tfx_palette *palette, int32_t limit) {
  tfx_color_error total = *sum;
  // Most samples are like the one before.
  uint64_t latest = UINT64_MAX;
  int32_t distance = 0;
  for (size_t i = 1; i < count; i += step) {
    uint32_t pixel = pixels[i];
    if (pixel >> 24 < 128) continue;
    uint64_t sample = (uint64_t)pixel << 8 | indices[i];
    if (sample != latest) {
      Color color = {pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255};
      if (pixel >> 24 != 255) color = straight_color(pixel);
      Color miss = minus(color, color_at(palette, indices[i]));
      distance = dot(miss, miss);
      latest = sample;
    }
    total.sample_count++;
    total.sum_of_squares += distance;
    total.wrong_count += distance > limit;
  }
  *sum = total;
}

void tfx_put_off_changes(const uint8_t *before, uint8_t *after, uint8_t *debts, size_t count,
                         const tfx_palette *palette, int32_t loss) {
  for (size_t i = 0; i < count; i++) {
    int32_t debt = debts[i];
    debts[i] = 0;
    if (before[i] == after[i]) continue;
    // Letters come and go at once, or they would leave ghosts.
    if (before[i] < palette->exact_count || after[i] < palette->exact_count) continue;
    if (before[i] == palette->count || after[i] == palette->count) continue;
    Color change = minus(color_at(palette, after[i]), color_at(palette, before[i]));
    int32_t error = dot(change, change);
    if (error > loss * loss) continue;
    debt += 1 + debt_of_full_loss * error / (loss * loss);
    if (debt > most_debt) continue;
    debts[i] = debt;
    after[i] = before[i];
  }
}
