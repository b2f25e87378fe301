// Writes numbers for messages and files: in English, whatever the environment's locale is.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// Writes a decimal such as "-15e-6" with every digit and no exponent. Returns the length, or -1.
int32_t tfx_write_decimal(const char *decimal, bool groups_thousands, uint16_t *text,
                          int32_t capacity);
