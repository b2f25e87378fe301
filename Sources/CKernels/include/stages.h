// The stages that compute pixels. Each goes over a run of one row, whose values lie in lanes of
// floats, one for each coordinate or channel. A result depends on the pixel's position alone, and
// not on where its run starts.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Long enough that calls cost nothing, and short enough that all lanes stay in the nearest cache.
enum { tfx_lane_length = 256 };

// Premultiplied channels from 0 to 255.
typedef struct {
  float *red;
  float *green;
  float *blue;
  float *alpha;
} tfx_color_lanes;

// A value that grows evenly along a row: `start` at the canvas's x = 0, and `step` for each pixel.
typedef struct {
  float start;
  float step;
} tfx_slope;

// lane[i] = the value at the centre of the pixel in column x + i.
void tfx_stage_slope(float *lane, tfx_slope slope, int32_t x, size_t count);

// Divides points by their depths, which are first raised to `least`.
void tfx_stage_project(float *xs, float *ys, const float *depths, float least, size_t count);

// xs[i] = the point's distance from the origin.
void tfx_stage_radius(float *xs, const float *ys, size_t count);

// A circle about the origin that grows and moves evenly with the position.
typedef struct {
  float radius;
  float growth;
  float drift_x;
  float drift_y;
} tfx_cone;

// xs[i] = the greatest position whose circle passes through the point. shown[i] is 1 if there is
// one, and otherwise 0.
void tfx_stage_cone(float *xs, const float *ys, float *shown, tfx_cone cone, size_t count);

// xs[i] = how far the point's angle lies from `start` to `end`, which are in whole turns.
void tfx_stage_sweep(float *xs, const float *ys, float start, float end, size_t count);

// Brings each position between `first` and `last`, by repeating that stretch or by mirroring it.
void tfx_stage_repeat(float *positions, float first, float last, bool mirrors, size_t count);

// Multiplies each colour by its factor.
void tfx_stage_fade(tfx_color_lanes colors, const float *factors, size_t count);

// A stretch of a gradient. It holds from `from` up to where the next one starts.
typedef struct {
  float from;
  float color[4];
  float slope[4];
} tfx_ramp;

// Colours each position by its ramp. The first ramp also takes all before it.
void tfx_stage_ramps(tfx_color_lanes colors, float *positions, const tfx_ramp *ramps,
                     size_t ramp_count, size_t count);

// Rounds colours to pixels, of which the first is at (x, y), with an ordered dither.
void tfx_stage_dither(uint32_t *pixels, tfx_color_lanes colors, int32_t x, int32_t y, size_t count);

// The same for channels from 0 to 1, which are first multiplied by `factor` and have their `offsets`
// added. What is no number counts as 0.
void tfx_stage_dither_shares(uint32_t *pixels, tfx_color_lanes shares, float factor,
                             const float offsets[4], int32_t x, int32_t y, size_t count);

// Coverage that rises by a smoothstep as each position goes from 0 to `width`, measured from `zero`.
void tfx_stage_smooth(uint8_t *coverage, const float *positions, float zero, float width,
                      size_t count);

// One side of a rectangle that starts at the origin.
typedef struct {
  float length;
  // The pixels of the canvas to one unit.
  float density;
} tfx_side;

// How much of each point's pixel the rectangle covers, when it is `bleed` pixels larger all round.
void tfx_stage_inside(uint8_t *coverage, const float *xs, const float *ys, tfx_side across,
                      tfx_side down, float bleed, size_t count);

// A point between two pixels is rounded to one of so many places.
enum { tfx_phase_count = 128 };

// A picture with the filter that reads it.
typedef struct {
  const uint8_t *pixels;
  size_t stride;
  int32_t width;
  int32_t height;
  // 4 or 8.
  int32_t taps;
  // For each phase, each tap's weight four times over, with 14 bits after its point.
  const int16_t *weights;
} tfx_texture;

// The filtered picture at each point. Beyond its edges it goes on as it ends.
void tfx_stage_sample(uint32_t *pixels, const tfx_texture *texture, const float *xs,
                      const float *ys, size_t count);
