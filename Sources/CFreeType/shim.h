#include <ft2build.h>
#include <stdint.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H

// Fills an outline into 8-bit rows. The field types of FT_Outline differ between FreeType versions,
// which C absorbs.
static inline FT_Error tfx_fill_outline(FT_Library library, const FT_Vector *points,
                                        const uint8_t *tags, int point_count,
                                        const int16_t *contour_ends, int contour_count,
                                        uint8_t *rows, int width, int height) {
  FT_Outline outline = {.n_contours = contour_count,
                        .n_points = point_count,
                        .points = (FT_Vector *)points,
                        .tags = (void *)tags,
                        .contours = (void *)contour_ends};
  // A negative pitch puts y = 0 in the first row, so that y runs downwards.
  FT_Bitmap bitmap = {.rows = height,
                      .width = width,
                      .pitch = -width,
                      .buffer = rows,
                      .num_grays = 256,
                      .pixel_mode = FT_PIXEL_MODE_GRAY};
  return FT_Outline_Get_Bitmap(library, &outline, &bitmap);
}

// Macros that Swift cannot import.
static const FT_Int32 tfx_load_outline = FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP;
static const FT_Int32 tfx_load_color = FT_LOAD_COLOR;
static inline int tfx_is_scalable(FT_Face face) { return FT_IS_SCALABLE(face); }
static inline int tfx_is_sfnt(FT_Face face) { return FT_IS_SFNT(face); }
