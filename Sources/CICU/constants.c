#include "CICU.h"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/udat.h>
#include <unicode/unum.h>
#include <unicode/uscript.h>

#define DEFINE(name) const int32_t tfx_##name = name;
TFX_ICU_CONSTANTS(DEFINE)
