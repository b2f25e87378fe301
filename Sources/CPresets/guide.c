#include "CPresets.h"

const char *tfx_guide(void) {
  static const unsigned char text[] = {
#embed "../../docs/guide.md"
  , 0};
  return (const char *)text;
}
