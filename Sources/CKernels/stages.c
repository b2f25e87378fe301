#include "floats.h"

KERNEL void tfx_stage_slope(float *restrict lane, tfx_slope slope, int32_t x, size_t count) {
  for (int32_t at = 0; at < (int32_t)count; at++) {
    lane[at] = slope.start + slope.step * ((float)(x + at) + 0.5f);
  }
}

KERNEL void tfx_stage_project(float *restrict xs, float *restrict ys, const float *restrict depths,
                              float least, size_t count) {
  for (size_t at = 0; at < count; at++) {
    float nearness = 1 / (depths[at] > least ? depths[at] : least);
    xs[at] *= nearness;
    ys[at] *= nearness;
  }
}

KERNEL void tfx_stage_radius(float *restrict xs, const float *restrict ys, size_t count) {
  for (size_t at = 0; at < count; at++) xs[at] = __builtin_sqrtf(xs[at] * xs[at] + ys[at] * ys[at]);
}

KERNEL void tfx_stage_cone(float *restrict xs, const float *restrict ys, float *restrict shown,
                           tfx_cone cone, size_t count) {
  // The position t solves a t^2 - 2 b t + c = 0. These roots hold for an a of 0 too.
  float a = cone.drift_x * cone.drift_x + cone.drift_y * cone.drift_y - cone.growth * cone.growth;
  for (size_t at = 0; at < count; at++) {
    float b = xs[at] * cone.drift_x + ys[at] * cone.drift_y + cone.radius * cone.growth;
    float c = xs[at] * xs[at] + ys[at] * ys[at] - cone.radius * cone.radius;
    float q = b + __builtin_copysignf(__builtin_sqrtf(b * b - a * c), b);
    float first = c / q;
    float second = a == 0 ? first : q / a;
    float far = first > second ? first : second;
    float near = first > second ? second : first;
    float position = cone.radius + far * cone.growth >= 0 ? far : near;
    xs[at] = position;
    // What has no root is not a number, and fails this too.
    shown[at] = cone.radius + position * cone.growth >= 0 ? 1 : 0;
  }
}

KERNEL void tfx_stage_sweep(float *restrict xs, const float *restrict ys, float start, float end,
                            size_t count) {
  for (size_t at = 0; at < count; at++) {
    float turns = angle_of(ys[at], xs[at]) / (2 * pi);
    xs[at] = ((turns < 0 ? turns + 1 : turns) - start) / (end - start);
  }
}

KERNEL void tfx_stage_repeat(float *positions, float first, float last, bool mirrors,
                             size_t count) {
  float period = mirrors ? 2 : 1;
  for (size_t at = 0; at < count; at++) {
    float share = (positions[at] - first) / (last - first);
    share -= period * __builtin_floorf(share / period);
    positions[at] = first + (share > 1 ? 2 - share : share) * (last - first);
  }
}

KERNEL void tfx_stage_fade(tfx_color_lanes colors, const float *restrict factors, size_t count) {
  float *lanes[] = {colors.red, colors.green, colors.blue, colors.alpha};
  for (size_t lane = 0; lane < 4; lane++) {
    for (size_t at = 0; at < count; at++) lanes[lane][at] *= factors[at];
  }
}

// Positions are held within this, so that a flat ramp never multiplies zero by infinity.
static const float farthest = 1e6f;

INLINE void color_by_ramp(float *restrict red, float *restrict green, float *restrict blue,
                          float *restrict alpha, const float *restrict positions, tfx_ramp ramp,
                          bool takes_all, size_t count) {
  for (size_t at = 0; at < count; at++) {
    float offset = positions[at] - ramp.from;
    bool is_own = takes_all || offset >= 0;
    red[at] = is_own ? ramp.color[0] + ramp.slope[0] * offset : red[at];
    green[at] = is_own ? ramp.color[1] + ramp.slope[1] * offset : green[at];
    blue[at] = is_own ? ramp.color[2] + ramp.slope[2] * offset : blue[at];
    alpha[at] = is_own ? ramp.color[3] + ramp.slope[3] * offset : alpha[at];
  }
}

KERNEL void tfx_stage_ramps(tfx_color_lanes colors, float *restrict positions,
                            const tfx_ramp *ramps, size_t ramp_count, size_t count) {
  // Whole numbers keep the order of the positions, and their least and greatest are vectorized.
  const float grain = 1024;
  int32_t least = INT32_MAX;
  int32_t greatest = INT32_MIN;
  for (size_t at = 0; at < count; at++) {
    positions[at] = clamp(positions[at], -farthest, farthest);
    int32_t coarse = (int32_t)(positions[at] * grain);
    least = coarse < least ? coarse : least;
    greatest = coarse > greatest ? coarse : greatest;
  }

  // Most runs lie in one ramp.
  size_t index = 0;
  while (index + 1 < ramp_count && ramps[index + 1].from * grain < least - 1) index++;
  color_by_ramp(colors.red, colors.green, colors.blue, colors.alpha, positions, ramps[index], true,
                count);
  for (index++; index < ramp_count && ramps[index].from * grain <= greatest + 1; index++) {
    color_by_ramp(colors.red, colors.green, colors.blue, colors.alpha, positions, ramps[index],
                  false, count);
  }
}

// Bayer's matrix of 2 x 2. Its steps of a quarter of a level are too fine to see, and a larger one
// would double the size of a PNG.
INLINE float threshold(int32_t x, int32_t y) {
  int32_t rank = ((x ^ y) & 1) << 1 | (y & 1);
  return (rank + 0.5f) / 4;
}

KERNEL void tfx_stage_dither(uint32_t *restrict pixels, tfx_color_lanes colors, int32_t x,
                             int32_t y, size_t count) {
  const float even = threshold(x, y);
  const float odd = threshold(x + 1, y);
  for (int32_t at = 0; at < (int32_t)count; at++) {
    float lift = at & 1 ? odd : even;
    float alpha = clamp(colors.alpha[at] + lift, 0, 255);
    int32_t red = (int32_t)clamp(colors.red[at] + lift, 0, alpha);
    int32_t green = (int32_t)clamp(colors.green[at] + lift, 0, alpha);
    int32_t blue = (int32_t)clamp(colors.blue[at] + lift, 0, alpha);
    pixels[at] = red | green << 8 | blue << 16 | (uint32_t)(int32_t)alpha << 24;
  }
}

INLINE uint32_t level(float share, float most, float factor, float lift) {
  return (uint32_t)(int32_t)(clamp(share, 0, most) * factor + lift);
}

WIDE_KERNEL void tfx_stage_dither_shares(uint32_t *restrict pixels, tfx_color_lanes shares,
                                         float factor, const float offsets[4], int32_t x, int32_t y,
                                         size_t count) {
  const float even = threshold(x, y);
  const float odd = threshold(x + 1, y);
  const float red = offsets[0], green = offsets[1], blue = offsets[2], alpha = offsets[3];
  for (int32_t at = 0; at < (int32_t)count; at++) {
    float lift = at & 1 ? odd : even;
    float most = clamp(shares.alpha[at], 0, 1);
    pixels[at] = level(shares.red[at], most, factor, red + lift) |
                 level(shares.green[at], most, factor, green + lift) << 8 |
                 level(shares.blue[at], most, factor, blue + lift) << 16 |
                 level(most, 1, factor, alpha + lift) << 24;
  }
}

KERNEL void tfx_stage_smooth(uint8_t *restrict coverage, const float *restrict positions,
                             float zero, float width, size_t count) {
  float steepness = 1 / width;
  for (size_t at = 0; at < count; at++) {
    float share = clamp((positions[at] - zero) * steepness, 0, 1);
    coverage[at] = (uint8_t)(int32_t)(share * share * (3 - 2 * share) * 255 + 0.5f);
  }
}

INLINE float share_inside(float position, tfx_side side, float bleed) {
  float to_end = side.length - position;
  return clamp((position < to_end ? position : to_end) * side.density + 0.5f + bleed, 0, 1);
}

KERNEL void tfx_stage_inside(uint8_t *restrict coverage, const float *restrict xs,
                             const float *restrict ys, tfx_side across, tfx_side down, float bleed,
                             size_t count) {
  for (size_t at = 0; at < count; at++) {
    float share = share_inside(xs[at], across, bleed) * share_inside(ys[at], down, bleed);
    coverage[at] = (uint8_t)(int32_t)(share * 255 + 0.5f);
  }
}
