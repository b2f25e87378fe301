#include <png.h>

// libpng has these as macros that Swift cannot import.
static const png_uint_32 tfx_png_rgb = PNG_FORMAT_RGB;
static const png_uint_32 tfx_png_rgba = PNG_FORMAT_RGBA;
static inline size_t tfx_png_size_bound(png_image image) { return PNG_IMAGE_PNG_SIZE_MAX(image); }
