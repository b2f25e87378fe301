// Reads and writes JPEG files in memory, through libjpeg. Pixels have four bytes.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  tfx_jpeg_done,
  tfx_jpeg_failed,
  // A valid file of a kind that libjpeg does not read, such as one with 12 bits a sample.
  tfx_jpeg_unsupported,
} tfx_jpeg_status;

// How a call ended and, unless it is done, libjpeg's words for the cause.
typedef struct {
  tfx_jpeg_status status;
  char message[200];
} tfx_jpeg_outcome;

// Bytes that the caller gives back with tfx_jpeg_free. They may be none.
typedef struct {
  uint8_t *start;
  size_t count;
} tfx_jpeg_bytes;

void tfx_jpeg_free(tfx_jpeg_bytes bytes);

typedef struct {
  int width;
  int height;
  // 1 for grey, 3 for colour and 4 for inks.
  int components;
  tfx_jpeg_bytes profile;
} tfx_jpeg_header;

tfx_jpeg_outcome tfx_jpeg_read_header(const uint8_t *file, size_t size, tfx_jpeg_header *header);

// Decodes the picture with its sides divided by `shrink`, which is 1, 2, 4 or 8, and rounded up.
// Pixels are opaque RGBA, or CMYK in which 0 is full ink.
tfx_jpeg_outcome tfx_jpeg_decode(const uint8_t *file, size_t size, int shrink, uint8_t *pixels);

typedef struct {
  int width;
  int height;
  int quality;
  // Fits the Huffman tables to the picture, in a second pass.
  bool is_optimized;
  const uint8_t *profile;
  size_t profile_size;
  const char *comment;
} tfx_jpeg_settings;

// Encodes opaque RGBA pixels, with chroma at full resolution.
tfx_jpeg_outcome tfx_jpeg_encode(const uint8_t *pixels, tfx_jpeg_settings settings,
                                 tfx_jpeg_bytes *file);
