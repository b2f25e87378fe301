#include <lcms2.h>

// Little CMS has these as macros that Swift cannot import. Each pixel has four bytes.
static const cmsUInt32Number tfx_cms_rgba = TYPE_RGBA_8;
static const cmsUInt32Number tfx_cms_inverted_cmyk = TYPE_CMYK_8_REV;
static const cmsUInt32Number tfx_cms_padded_gray = TYPE_GRAY_8 | EXTRA_SH(3);
