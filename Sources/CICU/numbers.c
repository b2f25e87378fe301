#include "CICU.h"

#include <unicode/ucurr.h>
#include <unicode/unum.h>
#include <unicode/unumberformatter.h>
#include <unicode/upluralrules.h>

tfx_number_format tfx_number_format_open(const uint16_t *skeleton, int32_t length,
                                         const char *locale, const char *plural_locale) {
  UErrorCode status = U_ZERO_ERROR;
  tfx_number_format format;
  format.formatter = unumf_openForSkeletonAndLocale(skeleton, length, locale, &status);
  format.plurals = plural_locale ? uplrules_open(plural_locale, &status) : NULL;
  return format;
}

void tfx_number_format_close(tfx_number_format format) {
  if (format.plurals) uplrules_close(format.plurals);
  unumf_close(format.formatter);
}

int32_t tfx_format_number(tfx_number_format format, const char *decimal, double number,
                          uint16_t *text, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  UFormattedNumber *result = unumf_openResult(&status);
  if (decimal) {
    unumf_formatDecimal(format.formatter, decimal, -1, result, &status);
  } else {
    unumf_formatDouble(format.formatter, number, result, &status);
  }
  int32_t length = unumf_resultToString(result, text, capacity, &status);
  unumf_closeResult(result);
  return U_SUCCESS(status) ? length : -1;
}

int32_t tfx_plural_category(tfx_number_format format, const char *decimal, uint16_t *keyword,
                            int32_t capacity) {
  if (!format.plurals) return -1;
  UErrorCode status = U_ZERO_ERROR;
  UFormattedNumber *result = unumf_openResult(&status);
  unumf_formatDecimal(format.formatter, decimal, -1, result, &status);
  int32_t length = uplrules_selectFormatted(format.plurals, result, keyword, capacity, &status);
  unumf_closeResult(result);
  return U_SUCCESS(status) ? length : -1;
}

bool tfx_is_number(const char *locale, const uint16_t *text, int32_t length) {
  UErrorCode status = U_ZERO_ERROR;
  UNumberFormat *format = unum_open(UNUM_DECIMAL, NULL, 0, locale, NULL, &status);
  if (U_FAILURE(status)) return false;
  unum_setAttribute(format, UNUM_LENIENT_PARSE, false);
  int32_t position = 0;
  unum_parseDouble(format, text, length, &position, &status);
  unum_close(format);
  return U_SUCCESS(status) && position == length;
}

int32_t tfx_currency_digits(const uint16_t *code) {
  UErrorCode status = U_ZERO_ERROR;
  return ucurr_getDefaultFractionDigits(code, &status);
}

const uint16_t *tfx_currency_symbol(const uint16_t *code, int32_t *length) {
  UErrorCode status = U_ZERO_ERROR;
  const UChar *symbol = ucurr_getName(code, "en", UCURR_NARROW_SYMBOL_NAME, NULL, length, &status);
  return U_SUCCESS(status) ? symbol : NULL;
}

int32_t tfx_currency_codes(char *codes, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  UEnumeration *all = ucurr_openISOCurrencies(UCURR_COMMON | UCURR_NON_DEPRECATED, &status);
  int32_t length = 0;
  const char *code;
  while (length + 3 <= capacity && (code = uenum_next(all, NULL, &status))) {
    for (int letter = 0; letter < 3; letter++) codes[length++] = code[letter];
  }
  uenum_close(all);
  return length;
}
