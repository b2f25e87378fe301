#include "errors.h"

enum {
  profile_marker = JPEG_APP0 + 2,
  // Each scan is a pass over the whole picture. Encoders write about ten.
  most_scans = 100,
  // The decoder reads ahead by up to half of this many bytes.
  slack = 16,
};

// libjpeg skips what lies between the end of a scan and the next marker. That is the rest of a
// damaged scan, unless it is very little or a webcam's padding: zeros that start with the gap.
static bool skipped_only_padding(j_decompress_ptr codec, size_t skipped) {
  if (codec->input_scan_number == 0 || skipped <= slack / 2) return true;
  const uint8_t *file = codec->client_data;
  size_t marker_size = 2;
  if (codec->err->msg_parm.i[1] != JPEG_EOI || codec->src->bytes_in_buffer == 0) return false;
  // The source still stands at the marker's first byte.
  const uint8_t *gap_end = codec->src->next_input_byte;
  size_t zeros = 0;
  while (gap_end - zeros > file + marker_size && gap_end[-1 - (ptrdiff_t)zeros] == 0) zeros++;
  return zeros + slack >= skipped && zeros <= skipped + slack;
}

// Whether a warning is of a flaw that leaves every pixel right.
static bool is_harmless(j_decompress_ptr codec) {
  switch (codec->err->msg_code) {
  case JWRN_JFIF_MAJOR:
  case JWRN_ADOBE_XFORM:
  case JWRN_NOT_SEQUENTIAL:
  case JWRN_BOGUS_ICC:
    return true;
  case JWRN_EXTRANEOUS_DATA:
    return skipped_only_padding(codec, (unsigned)codec->err->msg_parm.i[0]);
  case JWRN_JPEG_EOF:
    // If more than the end marker is missing from the only scan, another warning follows.
    return codec->output_scanline > 0 && !jpeg_has_multiple_scans(codec);
  default:
    return false;
  }
}

// libjpeg only warns of damage, and goes on with wrong pixels.
static void judge_message(j_common_ptr codec, int level) {
  bool is_warning = level < 0;
  if (is_warning && !is_harmless((j_decompress_ptr)codec)) escape(codec);
}

static void limit_scans(j_common_ptr codec) {
  static const char *const messages[] = {"It has over 100 scans", NULL};
  if (((j_decompress_ptr)codec)->input_scan_number <= most_scans) return;
  codec->err->addon_message_table = messages;
  codec->err->first_addon_message = JMSG_LASTMSGCODE;
  codec->err->last_addon_message = JMSG_LASTMSGCODE;
  ERREXIT(codec, JMSG_LASTMSGCODE);
}

static void open_file(j_decompress_ptr codec, const uint8_t *file, size_t size) {
  codec->err->emit_message = judge_message;
  jpeg_create_decompress(codec);
  codec->client_data = (void *)file;
  jpeg_mem_src(codec, file, size);
}

tfx_jpeg_outcome tfx_jpeg_read_header(const uint8_t *file, size_t size, tfx_jpeg_header *header) {
  Errors errors;
  struct jpeg_decompress_struct codec = {.err = prepare(&errors)};
  if (setjmp(errors.escape)) return give_up((j_common_ptr)&codec);

  open_file(&codec, file, size);
  jpeg_save_markers(&codec, profile_marker, UINT16_MAX);
  jpeg_read_header(&codec, TRUE);
  header->width = (int)codec.image_width;
  header->height = (int)codec.image_height;
  header->components = codec.num_components;
  unsigned profile_size = 0;
  jpeg_read_icc_profile(&codec, &header->profile.start, &profile_size);
  header->profile.count = profile_size;
  return conclude((j_common_ptr)&codec);
}

tfx_jpeg_outcome tfx_jpeg_decode(const uint8_t *file, size_t size, int shrink, uint8_t *pixels) {
  Errors errors;
  struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
  struct jpeg_decompress_struct codec = {.err = prepare(&errors)};
  if (setjmp(errors.escape)) return give_up((j_common_ptr)&codec);

  open_file(&codec, file, size);
  codec.progress = &progress;
  jpeg_read_header(&codec, TRUE);
  // Inks stay as they are stored, which is inverted in every program since Photoshop.
  codec.out_color_space = codec.num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
  codec.scale_num = 1;
  codec.scale_denom = (unsigned)shrink;
  jpeg_start_decompress(&codec);
  while (codec.output_scanline < codec.output_height) {
    JSAMPROW row = pixels + (size_t)codec.output_scanline * codec.output_width * 4;
    jpeg_read_scanlines(&codec, &row, 1);
  }
  jpeg_finish_decompress(&codec);
  return conclude((j_common_ptr)&codec);
}

void tfx_jpeg_free(tfx_jpeg_bytes bytes) { free(bytes.start); }
