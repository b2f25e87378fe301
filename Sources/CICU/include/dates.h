// Reads and writes dates. All of it is in UTC, so that the environment's time zone has no say.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// A format of two styles, or of `pattern` if both are UDAT_PATTERN. Returns null on failure.
void *tfx_date_format_open(int32_t date, int32_t time, const uint16_t *pattern, int32_t length,
                           const char *locale);

void tfx_date_format_close(void *format);

// Returns the length written, or -1.
int32_t tfx_format_date(void *format, double date, uint16_t *text, int32_t capacity);

// Whether all of the text is a date in the format.
bool tfx_parse_date(void *format, const uint16_t *text, int32_t length, double *date);

// The format's pattern, such as dd.MM.yy. Returns the length, or -1.
int32_t tfx_date_pattern(void *format, uint16_t *pattern, int32_t capacity);

// The locale's pattern for the fields of a skeleton. Returns the length, or -1.
int32_t tfx_pattern_of_skeleton(const uint16_t *skeleton, int32_t length, const char *locale,
                                uint16_t *pattern, int32_t capacity);
