// Functions of one float that have no branches and call nothing, so that loops over them are
// vectorized. They are right to about six digits.
#include "kernel.h"

static const float pi = 3.14159265f;

INLINE uint32_t bits_of(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

INLINE float from_bits(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

INLINE float lesser(float a, float b) { return b < a ? b : a; }
INLINE float greater(float a, float b) { return b >= a ? b : a; }
INLINE float between(float a, float b, float share) { return a + (b - a) * share; }
INLINE float nearest_whole(float value) { return __builtin_floorf(value + 0.5f); }
INLINE float length_of(float x, float y) { return __builtin_sqrtf(x * x + y * y); }
INLINE bool is_odd(float whole) { return whole * 0.5f != __builtin_floorf(whole * 0.5f); }

// The sine of what is left of `angle` when so many half turns are taken off it.
INLINE float sine_of_rest(float angle, float half_turns) {
  // Pi is split in two, so that the first product is exact.
  float rest = angle - half_turns * 3.140625f - half_turns * 9.67653590e-4f;
  // Only the rounding of a huge angle leaves more.
  rest = greater(lesser(rest, 2), -2);
  float square = rest * rest;
  float series = 1.0f / 362880 - square * (1.0f / 39916800);
  series = 1.0f / 120 + square * (square * series - 1.0f / 5040);
  return rest + rest * square * (square * series - 1.0f / 6);
}

INLINE float sine(float angle) {
  float half_turns = nearest_whole(angle * (1 / pi));
  float rest = sine_of_rest(angle, half_turns);
  return is_odd(half_turns) ? -rest : rest;
}

INLINE float cosine(float angle) {
  float half_turns = __builtin_floorf(angle * (1 / pi));
  float rest = sine_of_rest(angle, half_turns + 0.5f);
  return is_odd(half_turns) ? rest : -rest;
}

INLINE float angle_of(float y, float x) {
  float across = __builtin_fabsf(x);
  float down = __builtin_fabsf(y);
  float low = lesser(across, down);
  float high = greater(across, down);
  // Past a sixteenth of a turn, the series starts from an eighth.
  bool is_steep = low > 0.41421356f * high;
  float slope = (is_steep ? low - high : low) / (is_steep ? low + high : high);
  slope = high == 0 ? 0 : slope;
  float square = slope * slope;
  float series = 1.0f / 9 + square * (square * (1.0f / 13) - 1.0f / 11);
  series = 1.0f / 5 + square * (square * series - 1.0f / 7);
  float angle = slope + slope * square * (square * series - 1.0f / 3) + (is_steep ? pi / 4 : 0);
  angle = down > across ? pi / 2 - angle : angle;
  return __builtin_copysignf(x < 0 ? pi - angle : angle, y);
}

INLINE float exponential(float power) {
  // Less gives 0, since numbers that are too small for a float are slow.
  const float least = -40;
  float doublings = nearest_whole(clamp(power, least, 88) * 1.44269504f);
  float rest = lesser(power, 88) - doublings * 0.69314718f;
  float series = 1.0f / 24 + rest * (1.0f / 120 + rest * (1.0f / 720));
  series = 1 + rest * (1 + rest * (0.5f + rest * (1.0f / 6 + rest * series)));
  return power < least ? 0 : series * from_bits((uint32_t)((int32_t)doublings + 127) << 23);
}

INLINE float logarithm(float value) {
  // What is left lies between the roots of a half and of two.
  int32_t doublings = (int32_t)(bits_of(value) - bits_of(0.70710678f)) >> 23;
  float rest = from_bits(bits_of(value) - ((uint32_t)doublings << 23));
  float ratio = (rest - 1) / (rest + 1);
  float square = ratio * ratio;
  float series = 2 + square * (2.0f / 3 + square * (2.0f / 5 + square * (2.0f / 7)));
  float outside = value == 0 ? -__builtin_inff() : __builtin_nanf("");
  return value > 0 ? doublings * 0.69314718f + ratio * series : outside;
}

INLINE float power(float base, float exponent) {
  float size = exponential(exponent * logarithm(__builtin_fabsf(base)));
  float signed_size = is_odd(exponent) ? -size : size;
  float of_negative = exponent == __builtin_floorf(exponent) ? signed_size : __builtin_nanf("");
  float result = base < 0 ? of_negative : size;
  return exponent == 0 ? 1 : result;
}

INLINE float smooth_rise(float start, float end, float value) {
  float share = clamp((value - start) / (end - start), 0, 1);
  float sharp = value < start ? 0 : 1;
  return start == end ? sharp : share * share * (3 - 2 * share);
}

INLINE float mapped_x(const tfx_map *map, float x, float y) {
  return (map->a * x + map->c * y + map->tx) / (map->px * x + map->py * y + map->w);
}

INLINE float mapped_y(const tfx_map *map, float x, float y) {
  return (map->b * x + map->d * y + map->ty) / (map->px * x + map->py * y + map->w);
}

// A loop over a block. Its lanes are the same or lie apart.
#define EACH(at)                                                 \
  _Pragma("clang loop vectorize(assume_safety) interleave_count(2) unroll(disable)") \
  for (int32_t at = 0; at < tfx_block_length; at++)
