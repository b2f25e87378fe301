#include "kernel.h"

// A stretch of a row. It is empty while `left` is beyond `right`.
typedef struct {
  double left;
  double right;
} Chord;

// A line from (0, 0) to (dx, dy), and the unit vector across it.
typedef struct {
  double dx;
  double dy;
  double across_x;
  double across_y;
  // dx / dy, or 0 for a level line.
  double slope;
} Segment;

INLINE void include(Chord *chord, double x) {
  chord->left = x < chord->left ? x : chord->left;
  chord->right = x > chord->right ? x : chord->right;
}

INLINE void include_disc(Chord *chord, double center_x, double y, double radius) {
  double squared = radius * radius - y * y;
  if (squared < 0) return;
  double half = __builtin_sqrt(squared);
  include(chord, center_x - half);
  include(chord, center_x + half);
}

INLINE void include_side(Chord *chord, Segment line, double y, double offset) {
  double down = y - line.across_y * offset;
  if (down * (down - line.dy) < 0) include(chord, line.across_x * offset + down * line.slope);
}

INLINE int32_t clamped(double value, int32_t width) {
  value = value > 0 ? value : 0;
  return (int32_t)(value < width ? value : width);
}

// The pixels of a row whose centres are within `radius` of the line; the first is at (x, y). The
// shape is convex, so they reach from the first to the last crossing of its ends and sides.
INLINE tfx_run pixels_within(Segment line, double radius, double x, double y, int32_t width) {
  Chord chord = {1e300, -1e300};
  include_disc(&chord, 0, y, radius);
  include_disc(&chord, line.dx, y - line.dy, radius);
  include_side(&chord, line, y, radius);
  include_side(&chord, line, y, -radius);
  return (tfx_run){clamped(chord.left - x + 1, width), clamped(chord.right - x + 1, width)};
}

INLINE int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }
INLINE int32_t most(int32_t a, int32_t b) { return a > b ? a : b; }

INLINE void cover(uint8_t *row, tfx_run run, Segment line, double x, double y, double radius) {
  if (run.start >= run.end) return;
  tfx_cover_segment(row + run.start, run.end - run.start, x + run.start, y, line.dx, line.dy,
                    radius);
}

void tfx_cover_wide_segment(uint8_t *coverage, int32_t width, int32_t height, tfx_run *solid,
                            double x, double y, double dx, double dy, double radius) {
  Segment line = {.dx = dx, .dy = dy, .slope = dy != 0 ? dx / dy : 0};
  double length = __builtin_sqrt(dx * dx + dy * dy);
  if (length > 0) {
    line.across_x = -dy / length;
    line.across_y = dx / length;
  }
  for (int32_t row = 0; row < height; row++) {
    tfx_run touched = pixels_within(line, radius + 0.5, x, y + row, width);
    tfx_run known = solid[row];
    if (touched.start >= known.start && touched.end <= known.end) continue;

    uint8_t *pixels = coverage + (size_t)row * width;
    tfx_run before = {touched.start, least(touched.end, known.start)};
    tfx_run after = {most(touched.start, known.end), touched.end};
    cover(pixels, before, line, x, y + row, radius);
    cover(pixels, after, line, x, y + row, radius);

    if (radius <= 0.5) continue;
    tfx_run full = pixels_within(line, radius - 0.5, x, y + row, width);
    if (full.start >= full.end) continue;
    if (full.start <= known.end && known.start <= full.end) {
      full = (tfx_run){least(full.start, known.start), most(full.end, known.end)};
    }
    solid[row] = full;
  }
}
