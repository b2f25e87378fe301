// Reads numbers, and says what a locale or a currency does with them.
#include <stdbool.h>
#include <unicode/ucurr.h>
#include <unicode/udatpg.h>
#include <unicode/unum.h>

// Whether all of the text is one number in the locale, with its groups of the right sizes.
static inline bool tfx_is_number(const char *locale, const UChar *text, int32_t length) {
  UErrorCode status = U_ZERO_ERROR;
  UNumberFormat *format = unum_open(UNUM_DECIMAL, NULL, 0, locale, NULL, &status);
  if (U_FAILURE(status)) return false;
  unum_setAttribute(format, UNUM_LENIENT_PARSE, false);
  int32_t position = 0;
  unum_parseDouble(format, text, length, &position, &status);
  unum_close(format);
  return U_SUCCESS(status) && position == length;
}

// The digits after the decimal mark: 2 for USD, 0 for JPY.
static inline int32_t tfx_currency_digits(const UChar *code) {
  UErrorCode status = U_ZERO_ERROR;
  return ucurr_getDefaultFractionDigits(code, &status);
}

// The currency's shortest symbol, such as $ for CAD. The text is ICU's own.
static inline const UChar *tfx_currency_symbol(const UChar *code, int32_t *length) {
  UErrorCode status = U_ZERO_ERROR;
  const UChar *symbol = ucurr_getName(code, "en", UCURR_NARROW_SYMBOL_NAME, NULL, length, &status);
  return U_SUCCESS(status) ? symbol : NULL;
}

// Writes the three letters of each currency in use, one after another. Returns the length.
static inline int32_t tfx_currency_codes(char *codes, int32_t capacity) {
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

// The locale's pattern for minutes and seconds, such as mm:ss. Returns the length, or -1.
static inline int32_t tfx_clock_pattern(const char *locale, UChar *pattern, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  UDateTimePatternGenerator *generator = udatpg_open(locale, &status);
  if (U_FAILURE(status)) return -1;
  int32_t length = udatpg_getBestPattern(generator, u"mmss", -1, pattern, capacity, &status);
  udatpg_close(generator);
  return U_SUCCESS(status) ? length : -1;
}
