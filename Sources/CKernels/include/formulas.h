// Runs a shader's formulas, one operation at a time over lanes of floats. A result depends on its
// operands alone, and not on its place in the lane or on the processor.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Lanes are worked on in whole blocks. A value that all pixels share takes a single one.
enum { tfx_block_length = 32 };

typedef enum __attribute__((enum_extensibility(closed))) {
  tfx_operation_copy,
  tfx_operation_add,
  tfx_operation_subtract,
  tfx_operation_multiply,
  tfx_operation_divide,
  tfx_operation_mod,
  tfx_operation_less,
  tfx_operation_at_most,
  tfx_operation_greater,
  tfx_operation_at_least,
  tfx_operation_equal,
  tfx_operation_unequal,
  tfx_operation_and,
  tfx_operation_or,
  tfx_operation_sin,
  tfx_operation_cos,
  tfx_operation_tan,
  tfx_operation_asin,
  tfx_operation_acos,
  tfx_operation_atan,
  tfx_operation_atan2,
  tfx_operation_abs,
  tfx_operation_sign,
  tfx_operation_floor,
  tfx_operation_ceil,
  tfx_operation_round,
  tfx_operation_fract,
  tfx_operation_sqrt,
  tfx_operation_exp,
  tfx_operation_log,
  tfx_operation_pow,
  tfx_operation_hypot,
  tfx_operation_min,
  tfx_operation_max,
  tfx_operation_clamp,
  tfx_operation_mix,
  tfx_operation_step,
  tfx_operation_smoothstep,
  tfx_operation_choose,
  // These four are those of Randomness.swift and GroundNoise.swift, and take all their arguments.
  tfx_operation_random,
  tfx_operation_noise,
  tfx_operation_fbm,
  tfx_operation_cells,
  // Looks its operand up in the curve that has the number `detail`.
  tfx_operation_ease,
  // Gives the bits of the layer's pixel at a point.
  tfx_operation_sample,
  // Takes channel number `detail` from such bits, from 0 to 1.
  tfx_operation_channel,
} tfx_operation;

// A lane in the machine's memory. Both count in floats.
typedef struct {
  int32_t offset;
  // From one block to the next: 0 for a value that all pixels share.
  int32_t stride;
} tfx_operand;

typedef struct {
  tfx_operation operation;
  tfx_operand target;
  // Positions in the machine's operands. There are three at least, of which some may not count.
  int32_t first_operand;
  int32_t operand_count;
  int32_t detail;
} tfx_instruction;

// Takes (x, y) to (a x + c y + tx, b x + d y + ty) / (px x + py y + w).
typedef struct {
  float a, b, c, d, tx, ty, px, py, w;
} tfx_map;

// Colour pixels with no gap between their rows, and the map that leads to them.
typedef struct {
  uint32_t *pixels;
  int32_t width;
  int32_t height;
  tfx_map map;
} tfx_surface;

// A curve has one more value than steps.
enum { tfx_curve_steps = 4096 };

typedef struct {
  float *memory;
  const tfx_operand *operands;
  const float *curves;
  uint64_t seed;
  // What is sampled. All round it is clear.
  tfx_surface layer;
} tfx_machine;

// Runs the instructions on the blocks from `first` up to `end`. One whose target is shared by all
// pixels runs on that one block.
void tfx_run_formulas(const tfx_machine *machine, const tfx_instruction *instructions, size_t count,
                      int32_t first, int32_t end);

// The widest step of a coarse grid. So many floats on both sides of a lane may be overwritten.
enum { tfx_widest_step = 8 };

// Fills a lane from `count` cells of a coarse grid, `down` of the way from one row to the next.
void tfx_enlarge(float *lane, const float *upper, const float *lower, float down, int32_t step,
                 int32_t count);

typedef enum __attribute__((enum_extensibility(closed))) {
  tfx_particle_dot,
  tfx_particle_square,
  tfx_particle_star,
} tfx_particle;

// The longest side of a particle, before the map.
enum { tfx_largest_particle = 256 };

// Lengths are those before the target's map, and colours are premultiplied, from 0 to 1.
typedef struct {
  const float *xs;
  const float *ys;
  const float *widths;
  const float *heights;
  const float *degrees;
  const float *channels[4];
} tfx_particle_lanes;

// Draws each particle over the last. The target's top left is the pixel (`left`, `top`) of its map.
void tfx_scatter(const tfx_surface *target, int32_t left, int32_t top, tfx_particle shape,
                 const tfx_particle_lanes *particles, size_t count);
