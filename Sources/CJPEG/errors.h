#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>

#include "CJPEG.h"

// libjpeg's error manager, with the place to which an error jumps.
typedef struct {
  struct jpeg_error_mgr manager;
  jmp_buf escape;
} Errors;

[[noreturn]] static void escape(j_common_ptr codec) { longjmp(((Errors *)codec->err)->escape, 1); }

static struct jpeg_error_mgr *prepare(Errors *errors) {
  jpeg_std_error(&errors->manager);
  errors->manager.error_exit = escape;
  return &errors->manager;
}

// Words the error that has jumped, and frees the codec.
static tfx_jpeg_outcome give_up(j_common_ptr codec) {
  int code = codec->err->msg_code;
  bool is_unsupported = code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED;
  tfx_jpeg_outcome outcome = {.status = is_unsupported ? tfx_jpeg_unsupported : tfx_jpeg_failed};
  static_assert(sizeof outcome.message >= JMSG_LENGTH_MAX);
  codec->err->format_message(codec, outcome.message);
  jpeg_destroy(codec);
  return outcome;
}

static tfx_jpeg_outcome conclude(j_common_ptr codec) {
  jpeg_destroy(codec);
  return (tfx_jpeg_outcome){.status = tfx_jpeg_done};
}
