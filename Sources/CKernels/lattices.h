// Random numbers and noise for a block of points. Each gives what its namesake in Motion does.
#include "floats.h"

INLINE uint64_t digest(uint64_t state, float number) {
  double wide = (double)number + 0.0;
  uint64_t mixed;
  memcpy(&mixed, &wide, sizeof mixed);
  mixed = (state ^ mixed) + 0x9E3779B97F4A7C15;
  mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
  return mixed ^ mixed >> 31;
}

INLINE float fraction(uint64_t state) { return (float)(int32_t)(state >> 40) * 0x1p-24f; }

INLINE float quintic(float share) { return share * share * share * (share * (share * 6 - 15) + 10); }

INLINE float noise_along_z(uint64_t state, float z) {
  float cell = __builtin_floorf(z);
  return between(fraction(digest(state, cell)), fraction(digest(state, cell + 1)),
                 quintic(z - cell));
}

INLINE float noise_along_y(uint64_t state, float y, float z) {
  float cell = __builtin_floorf(y);
  return between(noise_along_z(digest(state, cell), z), noise_along_z(digest(state, cell + 1), z),
                 quintic(y - cell));
}

INLINE float value_noise(uint64_t seed, float x, float y, float z) {
  float cell = __builtin_floorf(x);
  float near = noise_along_y(digest(seed, cell), y, z);
  return 2 * between(near, noise_along_y(digest(seed, cell + 1), y, z), quintic(x - cell)) - 1;
}

// A point of the lattice has an arrow, with both parts from -1 to 1.
typedef struct {
  float x;
  float y;
} Arrow;

INLINE Arrow arrow_at(float column, float row, uint32_t seed) {
  uint32_t mixed = (uint32_t)(int32_t)clamp(column, -1e9f, 1e9f) * 0x9E3779B1 +
                   (uint32_t)(int32_t)clamp(row, -1e9f, 1e9f) * 0x85EBCA77 + seed;
  mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D;
  mixed = (mixed ^ mixed >> 13) * 0x297A2D39;
  mixed ^= mixed >> 16;
  return (Arrow){(int16_t)mixed * 0x1p-15f, ((int32_t)mixed >> 16) * 0x1p-15f};
}

// How far `offset` goes along a corner's arrow.
INLINE float slope_from(float column, float row, float x, float y, Arrow turn, uint32_t seed) {
  Arrow arrow = arrow_at(column, row, seed);
  float along = arrow.x * (x - column) + arrow.y * (y - row);
  float across = arrow.x * (y - row) - arrow.y * (x - column);
  return along * turn.x + across * turn.y;
}

INLINE float gradient_noise(float x, float y, Arrow turn, uint32_t seed) {
  float column = __builtin_floorf(x);
  float row = __builtin_floorf(y);
  float share = quintic(x - column);
  float upper = between(slope_from(column, row, x, y, turn, seed),
                        slope_from(column + 1, row, x, y, turn, seed), share);
  float lower = between(slope_from(column, row + 1, x, y, turn, seed),
                        slope_from(column + 1, row + 1, x, y, turn, seed), share);
  return between(upper, lower, quintic(y - row));
}

INLINE void fbm_block(float *result, const float *xs, const float *ys, const float *phases,
                      int32_t octaves, uint32_t seed) {
  float x[tfx_block_length], y[tfx_block_length], sum[tfx_block_length];
  float turn_x[tfx_block_length], turn_y[tfx_block_length];
  EACH(at) {
    x[at] = xs[at] + 0.37f;
    y[at] = ys[at] + 0.61f;
    turn_x[at] = cosine(2 * pi * phases[at]);
    turn_y[at] = sine(2 * pi * phases[at]);
    sum[at] = 0;
  }
  float weight = 1.5f;
  for (int32_t octave = 0; octave < octaves; octave++, weight /= 2) {
    EACH(at) {
      sum[at] += weight * gradient_noise(x[at], y[at], (Arrow){turn_x[at], turn_y[at]}, seed);
      float next_x = 1.6f * x[at] + 1.2f * y[at] + 17.3f;
      y[at] = 1.6f * y[at] - 1.2f * x[at] + 5.1f;
      x[at] = next_x;
    }
  }
  EACH(at) result[at] = clamp(sum[at], -1, 1);
}

INLINE void cells_block(float *result, const float *xs, const float *ys, const float *phases,
                        uint32_t seed) {
  float nearest[tfx_block_length], turn_x[tfx_block_length], turn_y[tfx_block_length];
  EACH(at) {
    turn_x[at] = 0.35f * cosine(2 * pi * phases[at]);
    turn_y[at] = 0.35f * sine(2 * pi * phases[at]);
    nearest[at] = 1;
  }
  for (int32_t neighbour = 0; neighbour < 9; neighbour++) {
    float across = neighbour % 3 - 1;
    float down = neighbour / 3 - 1;
    EACH(at) {
      float column = __builtin_floorf(xs[at]) + across;
      float row = __builtin_floorf(ys[at]) + down;
      Arrow arrow = arrow_at(column, row, seed);
      float dx = column + 0.5f - xs[at] + arrow.x * turn_x[at] - arrow.y * turn_y[at];
      float dy = row + 0.5f - ys[at] + arrow.x * turn_y[at] + arrow.y * turn_x[at];
      nearest[at] = lesser(nearest[at], dx * dx + dy * dy);
    }
  }
  EACH(at) result[at] = __builtin_sqrtf(nearest[at]);
}
