// What a spreadsheet's number formats need to know of a locale.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// Turns a Windows language number, such as 0x407, into a locale. False if there is none.
bool tfx_locale_for_lcid(uint32_t lcid, char *locale, int32_t capacity);

// Writes a moment, in milliseconds since 1970, by an ICU pattern. Returns the length, or -1.
int32_t tfx_calendar_text(const char *locale, const uint16_t *pattern, double moment,
                          uint16_t *text, int32_t capacity);

// The locale's pattern for a time or a date of that length. Returns the length, or -1.
int32_t tfx_calendar_pattern(const char *locale, int32_t time, int32_t date, uint16_t *pattern,
                             int32_t capacity);

// One of the locale's signs in numbers. Returns the length, or -1.
int32_t tfx_number_symbol(const char *locale, int32_t symbol, uint16_t *text, int32_t capacity);

// The digits in each group but the last: 2 in India, and else 3.
int32_t tfx_upper_group_size(const char *locale);
