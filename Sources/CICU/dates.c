#include "CICU.h"

#include <unicode/udat.h>
#include <unicode/udatpg.h>

void *tfx_date_format_open(int32_t date, int32_t time, const uint16_t *pattern, int32_t length,
                           const char *locale) {
  UErrorCode status = U_ZERO_ERROR;
  UDateFormat *format = udat_open(time, date, locale, u"UTC", -1, pattern, length, &status);
  if (U_FAILURE(status)) return NULL;
  // There is no 30 February, but a month may be written out or cut short.
  udat_setLenient(format, false);
  udat_setBooleanAttribute(format, UDAT_PARSE_ALLOW_WHITESPACE, true, &status);
  // Years of two digits run from 1969, as in POSIX. ICU would count back from today.
  udat_set2DigitYearStart(format, -365.0 * U_MILLIS_PER_DAY, &status);
  return format;
}

void tfx_date_format_close(void *format) { udat_close(format); }

int32_t tfx_format_date(void *format, double date, uint16_t *text, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = udat_format(format, date, text, capacity, NULL, &status);
  return U_SUCCESS(status) ? length : -1;
}

bool tfx_parse_date(void *format, const uint16_t *text, int32_t length, double *date) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t position = 0;
  *date = udat_parse(format, text, length, &position, &status);
  return U_SUCCESS(status) && position == length;
}

int32_t tfx_date_pattern(void *format, uint16_t *pattern, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = udat_toPattern(format, false, pattern, capacity, &status);
  return U_SUCCESS(status) ? length : -1;
}

int32_t tfx_pattern_of_skeleton(const uint16_t *skeleton, int32_t length, const char *locale,
                                uint16_t *pattern, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  UDateTimePatternGenerator *generator = udatpg_open(locale, &status);
  if (U_FAILURE(status)) return -1;
  int32_t written = udatpg_getBestPattern(generator, skeleton, length, pattern, capacity, &status);
  udatpg_close(generator);
  return U_SUCCESS(status) ? written : -1;
}
