#include "floats.h"

// One particle on the canvas.
typedef struct {
  float x;
  float y;
  float half_width;
  float half_height;
  float cosine;
  float sine;
  float color[4];
} Particle;

// `across` and `down` are the distances from its middle.
INLINE float coverage(const Particle *particle, tfx_particle shape, float across, float down) {
  float x = across / particle->half_width;
  float y = down / particle->half_height;
  switch (shape) {
    case tfx_particle_dot: {
      float radius = lesser(particle->half_width, particle->half_height);
      return clamp(0.5f + (1 - length_of(x, y)) * radius, 0, 1);
    }
    case tfx_particle_square:
      return clamp(particle->half_width + 0.5f - across, 0, 1) *
             clamp(particle->half_height + 0.5f - down, 0, 1);
    case tfx_particle_star: {
      // Four rays that taper to nothing, in a faint halo.
      float rays = (1 - __builtin_sqrtf(x) - __builtin_sqrtf(y)) * 4;
      float halo = clamp(1 - 1.6f * length_of(x, y), 0, 1);
      return clamp(greater(rays, 0) + 0.5f * halo * halo, 0, 1);
    }
  }
}

INLINE uint32_t laid_over(uint32_t behind, const float color[4], float covered) {
  float kept = 1 - color[3] * covered;
  uint32_t pixel = 0;
  for (int channel = 0; channel < 4; channel++) {
    float old = (int32_t)(behind >> 8 * channel & 255);
    pixel |= (uint32_t)(int32_t)(255 * color[channel] * covered + old * kept + 0.5f) << 8 * channel;
  }
  return pixel;
}

INLINE void draw(const tfx_surface *target, int32_t left, int32_t top, const Particle *particle,
                 tfx_particle shape) {
  float cosine = __builtin_fabsf(particle->cosine);
  float sine = __builtin_fabsf(particle->sine);
  float reach_x = cosine * particle->half_width + sine * particle->half_height + 0.75f;
  float reach_y = sine * particle->half_width + cosine * particle->half_height + 0.75f;
  int32_t first_x = __builtin_floorf(clamp(particle->x - reach_x, left, left + target->width));
  int32_t end_x = __builtin_ceilf(clamp(particle->x + reach_x, left, left + target->width));
  int32_t first_y = __builtin_floorf(clamp(particle->y - reach_y, top, top + target->height));
  int32_t end_y = __builtin_ceilf(clamp(particle->y + reach_y, top, top + target->height));
  for (int32_t y = first_y; y < end_y; y++) {
    uint32_t *row = target->pixels + (size_t)(y - top) * target->width;
    float dy = y + 0.5f - particle->y;
    for (int32_t x = first_x; x < end_x; x++) {
      float dx = x + 0.5f - particle->x;
      float across = __builtin_fabsf(dx * particle->cosine + dy * particle->sine);
      float down = __builtin_fabsf(dy * particle->cosine - dx * particle->sine);
      float covered = coverage(particle, shape, across, down);
      row[x - left] = laid_over(row[x - left], particle->color, covered);
    }
  }
}

KERNEL void tfx_scatter(const tfx_surface *target, int32_t left, int32_t top, tfx_particle shape,
                        const tfx_particle_lanes *lanes, size_t count) {
  const tfx_map *map = &target->map;
  float scale = __builtin_sqrtf(__builtin_fabsf(map->a * map->d - map->b * map->c));
  float turn = angle_of(map->b, map->a);
  for (size_t at = 0; at < count; at++) {
    float width = scale * clamp(__builtin_fabsf(lanes->widths[at]), 0, tfx_largest_particle);
    float height = scale * clamp(__builtin_fabsf(lanes->heights[at]), 0, tfx_largest_particle);
    // One that is thinner than a pixel is drawn as thick, and fainter.
    float strength = lesser(width, 1) * lesser(height, 1);
    float alpha = clamp(lanes->channels[3][at], 0, 1);
    if (alpha * strength < 1.0f / 512) continue;
    float angle = turn + clamp(lanes->degrees[at], -1e6f, 1e6f) * (pi / 180);
    Particle particle = {
        .x = mapped_x(map, lanes->xs[at], lanes->ys[at]),
        .y = mapped_y(map, lanes->xs[at], lanes->ys[at]),
        .half_width = greater(width, 1) / 2,
        .half_height = greater(height, 1) / 2,
        .cosine = cosine(angle),
        .sine = sine(angle),
    };
    for (int channel = 0; channel < 4; channel++) {
      particle.color[channel] = strength * clamp(lanes->channels[channel][at], 0, alpha);
    }
    draw(target, left, top, &particle, shape);
  }
}
