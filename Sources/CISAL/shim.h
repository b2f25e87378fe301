#include <stddef.h>

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

static const size_t tfx_deflate_scratch_size = ISAL_DEF_LVL1_DEFAULT;

// Deflates `input` alone and ends on a full flush, so that the result can be spliced into any
// deflate stream. Returns the size written, or -1 if it does not fit.
static inline long tfx_deflate_strip(uint8_t *input, size_t input_size, uint8_t *output,
                                     size_t capacity, uint8_t *scratch) {
  struct isal_zstream stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = scratch;
  stream.level_buf_size = tfx_deflate_scratch_size;
  stream.flush = FULL_FLUSH;
  stream.end_of_stream = 0;
  stream.next_in = input;
  stream.avail_in = input_size;
  stream.next_out = output;
  stream.avail_out = capacity;
  if (isal_deflate_stateless(&stream) != COMP_OK) return -1;
  return (long)stream.total_out;
}
