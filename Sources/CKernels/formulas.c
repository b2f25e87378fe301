#include "lattices.h"

INLINE float *block_of(const tfx_machine *machine, tfx_operand operand, int32_t block) {
  return machine->memory + operand.offset + block * operand.stride;
}

// The pixel's red and blue, or its green and alpha, `share` 256ths of the way to another's.
INLINE uint32_t mix_pairs(uint32_t first, uint32_t second, uint32_t share) {
  const uint32_t pairs = 0x00FF00FF;
  return ((first & pairs) * (256 - share) + (second & pairs) * share + 0x00800080) >> 8 & pairs;
}

INLINE uint32_t mix_pixels(uint32_t first, uint32_t second, uint32_t share) {
  return mix_pairs(first, second, share) | mix_pairs(first >> 8, second >> 8, share) << 8;
}

INLINE uint32_t pixel_at(const tfx_surface *layer, int32_t x, int32_t y) {
  bool is_inside = x >= 0 && x < layer->width && y >= 0 && y < layer->height;
  return is_inside ? layer->pixels[(size_t)y * layer->width + x] : 0;
}

// A pixel and the one to its right.
INLINE uint64_t pair_at_edge(const tfx_surface *layer, int32_t x, int32_t y) {
  return pixel_at(layer, x, y) | (uint64_t)pixel_at(layer, x + 1, y) << 32;
}

INLINE void sample_block(float *result, tfx_surface layer, const float *xs, const float *ys) {
  // In 256ths of a pixel, from the centre of the first.
  int32_t across[tfx_block_length], down[tfx_block_length];
  uint32_t offsets[tfx_block_length];
  // How many points read a pixel outside the layer, and how many one inside it.
  int32_t edges = 0;
  int32_t insides = 0;
  EACH(at) {
    float x = clamp(mapped_x(&layer.map, xs[at], ys[at]), -1, layer.width + 1);
    float y = clamp(mapped_y(&layer.map, xs[at], ys[at]), -1, layer.height + 1);
    across[at] = (int32_t)nearest_whole(x * 256) - 128;
    down[at] = (int32_t)nearest_whole(y * 256) - 128;
    uint32_t left = across[at] >> 8;
    uint32_t top = down[at] >> 8;
    offsets[at] = top * layer.width + left;
    edges += (left >= (uint32_t)layer.width - 1) | (top >= (uint32_t)layer.height - 1);
    insides += (left + 1 <= (uint32_t)layer.width) & (top + 1 <= (uint32_t)layer.height);
  }
  uint64_t upper[tfx_block_length], lower[tfx_block_length];
  if (edges == 0) {
    for (int32_t at = 0; at < tfx_block_length; at++) {
      memcpy(upper + at, layer.pixels + offsets[at], sizeof *upper);
      memcpy(lower + at, layer.pixels + offsets[at] + layer.width, sizeof *lower);
    }
  } else if (insides == 0) {
    EACH(at) result[at] = 0;
    return;
  } else {
    for (int32_t at = 0; at < tfx_block_length; at++) {
      upper[at] = pair_at_edge(&layer, across[at] >> 8, down[at] >> 8);
      lower[at] = pair_at_edge(&layer, across[at] >> 8, (down[at] >> 8) + 1);
    }
  }
  EACH(at) {
    uint32_t above = mix_pixels(upper[at], upper[at] >> 32, across[at] & 255);
    uint32_t below = mix_pixels(lower[at], lower[at] >> 32, across[at] & 255);
    result[at] = from_bits(mix_pixels(above, below, down[at] & 255));
  }
}

INLINE void random_block(float *result, const tfx_machine *machine, const tfx_operand *operands,
                         int32_t count, int32_t block) {
  uint64_t states[tfx_block_length];
  EACH(at) states[at] = machine->seed;
  for (int32_t index = 0; index < count; index++) {
    const float *numbers = block_of(machine, operands[index], block);
    EACH(at) states[at] = digest(states[at], numbers[at]);
  }
  EACH(at) result[at] = fraction(states[at]);
}

INLINE float eased(const float *curve, float progress) {
  float position = clamp(progress, 0, 1) * tfx_curve_steps;
  int32_t step = (int32_t)lesser(position, tfx_curve_steps - 1);
  return between(curve[step], curve[step + 1], position - step);
}

// Goes over the blocks, with `result` and the first three operands pointing at each.
#define BLOCKS                                                                        \
  for (int32_t block = first; block < end; block++, result += tfx_block_length,       \
               as += a_stride, bs += b_stride, cs += c_stride)

// Defines the function that runs an operation.
#define OPERATION(name, loop)                                                              \
  WIDE_KERNEL static void run_##name(const tfx_machine *machine,                           \
                                     const tfx_instruction *instruction, int32_t first,    \
                                     int32_t end) {                                        \
    const tfx_operand *operands = machine->operands + instruction->first_operand;          \
    const int32_t a_stride = operands[0].stride;                                           \
    const int32_t b_stride = operands[1].stride, c_stride = operands[2].stride;            \
    const float *as = block_of(machine, operands[0], first);                               \
    [[maybe_unused]] const float *bs = block_of(machine, operands[1], first);              \
    [[maybe_unused]] const float *cs = block_of(machine, operands[2], first);              \
    float *result = block_of(machine, instruction->target, first);                         \
    [[maybe_unused]] const int32_t detail = instruction->detail;                           \
    [[maybe_unused]] const uint64_t seed = machine->seed;                                  \
    BLOCKS loop;                                                                           \
  }

// One whose result is a formula of `a`, `b` and `c`.
#define FORMULA(name, formula)                                   \
  OPERATION(name, EACH(at) {                                     \
    [[maybe_unused]] float a = as[at];                           \
    [[maybe_unused]] float b = bs[at];                           \
    [[maybe_unused]] float c = cs[at];                           \
    result[at] = (formula);                                      \
  })

#define ALL_OPERATIONS(FORMULA, OPERATION) \
  FORMULA(copy, a) \
  FORMULA(add, a + b) \
  FORMULA(subtract, a - b) \
  FORMULA(multiply, a * b) \
  FORMULA(divide, a / b) \
  FORMULA(mod, a - b * __builtin_floorf(a / b)) \
  FORMULA(less, a < b ? 1.0f : 0) \
  FORMULA(at_most, a <= b ? 1.0f : 0) \
  FORMULA(greater, a > b ? 1.0f : 0) \
  FORMULA(at_least, a >= b ? 1.0f : 0) \
  FORMULA(equal, a == b ? 1.0f : 0) \
  FORMULA(unequal, a != b ? 1.0f : 0) \
  FORMULA(and, a != 0 && b != 0 ? 1.0f : 0) \
  FORMULA(or, a != 0 || b != 0 ? 1.0f : 0) \
  FORMULA(sin, sine(a)) \
  FORMULA(cos, cosine(a)) \
  FORMULA(tan, sine(a) / cosine(a)) \
  FORMULA(asin, angle_of(a, __builtin_sqrtf(1 - a * a))) \
  FORMULA(acos, angle_of(__builtin_sqrtf(1 - a * a), a)) \
  FORMULA(atan, angle_of(a, 1)) \
  FORMULA(atan2, angle_of(a, b)) \
  FORMULA(abs, __builtin_fabsf(a)) \
  FORMULA(sign, __builtin_fabsf(a) > 0 ? __builtin_copysignf(1, a) : a) \
  FORMULA(floor, __builtin_floorf(a)) \
  FORMULA(ceil, __builtin_ceilf(a)) \
  FORMULA(round, __builtin_copysignf(nearest_whole(__builtin_fabsf(a)), a)) \
  FORMULA(fract, a - __builtin_floorf(a)) \
  FORMULA(sqrt, __builtin_sqrtf(a)) \
  FORMULA(exp, exponential(a)) \
  FORMULA(log, logarithm(a)) \
  FORMULA(pow, power(a, b)) \
  FORMULA(hypot, length_of(a, b)) \
  FORMULA(min, lesser(a, b)) \
  FORMULA(max, greater(a, b)) \
  FORMULA(clamp, lesser(greater(a, b), c)) \
  FORMULA(mix, between(a, b, c)) \
  FORMULA(step, b < a ? 0 : 1.0f) \
  FORMULA(smoothstep, smooth_rise(a, b, c)) \
  FORMULA(choose, a != 0 ? b : c) \
  FORMULA(noise, value_noise(seed, a, b, c)) \
  FORMULA(ease, eased(machine->curves + detail * (tfx_curve_steps + 1), a)) \
  FORMULA(channel, (int32_t)(bits_of(a) >> 8 * detail & 255) * (1.0f / 255)) \
  OPERATION(random, random_block(result, machine, operands, instruction->operand_count, block)) \
  OPERATION(fbm, fbm_block(result, as, bs, cs, detail, (uint32_t)seed)) \
  OPERATION(cells, cells_block(result, as, bs, cs, (uint32_t)seed)) \
  OPERATION(sample, sample_block(result, machine->layer, as, bs))

ALL_OPERATIONS(FORMULA, OPERATION)

#define CASE(name, body)                           \
  case tfx_operation_##name:                       \
    run_##name(machine, instruction, from, to);    \
    break;

void tfx_run_formulas(const tfx_machine *machine, const tfx_instruction *instructions, size_t count,
                      int32_t first, int32_t end) {
  for (const tfx_instruction *instruction = instructions; count > 0; count--, instruction++) {
    bool is_shared = instruction->target.stride == 0;
    int32_t from = is_shared ? 0 : first;
    int32_t to = is_shared ? 1 : end;
    switch (instruction->operation) { ALL_OPERATIONS(CASE, CASE) }
  }
}

KERNEL void tfx_enlarge(float *lane, const float *upper, const float *lower, float down,
                        int32_t step, int32_t count) {
  typedef float Cell __attribute__((vector_size(tfx_widest_step * sizeof(float))));
  float corners[tfx_lane_length + 2];
  for (int32_t at = 0; at <= count; at++) corners[at] = between(upper[at], lower[at], down);
  const Cell shares = (Cell){0, 1, 2, 3, 4, 5, 6, 7} / (float)step;
  // With a narrow step, each cell overwrites what the one before wrote too much.
  for (int32_t at = 0; at < count; at++) {
    Cell values = corners[at] + (corners[at + 1] - corners[at]) * shares;
    memcpy(lane + at * step, &values, sizeof values);
  }
}
