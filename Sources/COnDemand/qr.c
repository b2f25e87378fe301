#include <qrencode.h>

#include "qr.h"

#define LIBRARY "libqrencode.so.4"
#define FUNCTIONS(X)     \
  X(QRcode_encodeString) \
  X(QRcode_free)
#include "loading.h"

bool tfx_qr_is_available(void) { return is_loaded(); }

int tfx_qr_encode(const char *text, uint8_t *modules) {
  const int smallest_version = 0, keeps_case = 1;
  QRcode *code =
    library.QRcode_encodeString(text, smallest_version, QR_ECLEVEL_M, QR_MODE_8, keeps_case);
  if (!code) return 0;
  int side = code->width;
  for (int index = 0; index < side * side; index++) modules[index] = code->data[index] & 1;
  library.QRcode_free(code);
  return side;
}
