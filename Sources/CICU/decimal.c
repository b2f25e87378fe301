#include "CICU.h"

#include <unicode/unumberformatter.h>

int32_t tfx_write_decimal(const char *decimal, bool groups_thousands, uint16_t *text,
                          int32_t capacity) {
  const UChar *skeleton =
      groups_thousands ? u"precision-unlimited" : u"precision-unlimited group-off";
  UErrorCode status = U_ZERO_ERROR;
  UNumberFormatter *formatter = unumf_openForSkeletonAndLocale(skeleton, -1, "en", &status);
  UFormattedNumber *result = unumf_openResult(&status);
  unumf_formatDecimal(formatter, decimal, -1, result, &status);
  int32_t length = unumf_resultToString(result, text, capacity, &status);
  unumf_closeResult(result);
  unumf_close(formatter);
  return U_SUCCESS(status) ? length : -1;
}
