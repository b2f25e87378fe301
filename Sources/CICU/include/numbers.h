// Reads and writes numbers, and says what a locale or a currency does with them.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// ICU's objects for one format in one locale. Any number of threads may use them at once.
typedef struct {
  void *formatter;
  void *plurals;
} tfx_number_format;

// The language of `plural_locale` may be one that has plural rules and no other data.
tfx_number_format tfx_number_format_open(const uint16_t *skeleton, int32_t length,
                                         const char *locale, const char *plural_locale);

void tfx_number_format_close(tfx_number_format format);

// Writes `decimal`, such as "-1.50", or `number` if that is null. Returns the length, or -1.
int32_t tfx_format_number(tfx_number_format format, const char *decimal, double number,
                          uint16_t *text, int32_t capacity);

// Writes the plural category of `decimal` as the format shows it. Returns the length, or -1.
int32_t tfx_plural_category(tfx_number_format format, const char *decimal, uint16_t *keyword,
                            int32_t capacity);

// Whether all of the text is one number in the locale, with its groups of the right sizes.
bool tfx_is_number(const char *locale, const uint16_t *text, int32_t length);

// The digits after the decimal mark: 2 for USD, 0 for JPY.
int32_t tfx_currency_digits(const uint16_t *code);

// The currency's shortest symbol, such as $ for CAD. The text is ICU's own.
const uint16_t *tfx_currency_symbol(const uint16_t *code, int32_t *length);

// Writes the three letters of each currency in use, one after another. Returns the length.
int32_t tfx_currency_codes(char *codes, int32_t capacity);
