#include "CICU.h"

#include <unicode/udat.h>
#include <unicode/uloc.h>
#include <unicode/unum.h>

bool tfx_locale_for_lcid(uint32_t lcid, char *locale, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = uloc_getLocaleForLCID(lcid, locale, capacity, &status);
  return U_SUCCESS(status) && length > 0 && length < capacity;
}

int32_t tfx_calendar_text(const char *locale, const uint16_t *pattern, double moment,
                          uint16_t *text, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  UDateFormat *format =
      udat_open(UDAT_PATTERN, UDAT_PATTERN, locale, u"UTC", -1, pattern, -1, &status);
  if (U_FAILURE(status)) return -1;
  int32_t length = udat_format(format, moment, text, capacity, NULL, &status);
  udat_close(format);
  return U_SUCCESS(status) ? length : -1;
}

int32_t tfx_calendar_pattern(const char *locale, int32_t time, int32_t date, uint16_t *pattern,
                             int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  UDateFormat *format = udat_open(time, date, locale, u"UTC", -1, NULL, 0, &status);
  if (U_FAILURE(status)) return -1;
  int32_t length = udat_toPattern(format, false, pattern, capacity, &status);
  udat_close(format);
  return U_SUCCESS(status) ? length : -1;
}

int32_t tfx_number_symbol(const char *locale, int32_t symbol, uint16_t *text, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  UNumberFormat *format = unum_open(UNUM_DECIMAL, NULL, 0, locale, NULL, &status);
  if (U_FAILURE(status)) return -1;
  int32_t length = unum_getSymbol(format, symbol, text, capacity, &status);
  unum_close(format);
  return U_SUCCESS(status) ? length : -1;
}

int32_t tfx_upper_group_size(const char *locale) {
  UErrorCode status = U_ZERO_ERROR;
  UNumberFormat *format = unum_open(UNUM_DECIMAL, NULL, 0, locale, NULL, &status);
  if (U_FAILURE(status)) return 3;
  int32_t size = unum_getAttribute(format, UNUM_SECONDARY_GROUPING_SIZE);
  unum_close(format);
  return size > 0 ? size : 3;
}
