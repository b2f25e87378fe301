#include "errors.h"

tfx_jpeg_outcome tfx_jpeg_encode(const uint8_t *pixels, tfx_jpeg_settings settings,
                                 tfx_jpeg_bytes *file) {
  Errors errors;
  unsigned long size = 0;
  struct jpeg_compress_struct codec = {.err = prepare(&errors)};
  *file = (tfx_jpeg_bytes){0};
  if (setjmp(errors.escape)) {
    // libjpeg may have moved the bytes since it last told where they are.
    *file = (tfx_jpeg_bytes){0};
    return give_up((j_common_ptr)&codec);
  }

  jpeg_create_compress(&codec);
  jpeg_mem_dest(&codec, &file->start, &size);
  codec.image_width = (JDIMENSION)settings.width;
  codec.image_height = (JDIMENSION)settings.height;
  codec.input_components = 4;
  codec.in_color_space = JCS_EXT_RGBX;
  jpeg_set_defaults(&codec);
  jpeg_set_quality(&codec, settings.quality, TRUE);
  codec.optimize_coding = settings.is_optimized;
  // By default luma has twice the samples each way, which smears the edges of coloured letters.
  codec.comp_info[0].h_samp_factor = 1;
  codec.comp_info[0].v_samp_factor = 1;

  jpeg_start_compress(&codec, TRUE);
  jpeg_write_icc_profile(&codec, settings.profile, (unsigned)settings.profile_size);
  unsigned comment_size = (unsigned)strlen(settings.comment);
  if (comment_size > 0) {
    jpeg_write_marker(&codec, JPEG_COM, (const JOCTET *)settings.comment, comment_size);
  }
  while (codec.next_scanline < codec.image_height) {
    JSAMPROW row = (JSAMPROW)pixels + (size_t)codec.next_scanline * codec.image_width * 4;
    jpeg_write_scanlines(&codec, &row, 1);
  }
  jpeg_finish_compress(&codec);
  file->count = size;
  return conclude((j_common_ptr)&codec);
}
