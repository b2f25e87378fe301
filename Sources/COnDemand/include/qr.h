// Makes QR codes through libqrencode.
#pragma once
#include <stdbool.h>
#include <stdint.h>

/// The modules along a side of the largest code.
#define TFX_QR_LONGEST_SIDE 177

bool tfx_qr_is_available(void);
/// Fills `modules` row by row with 1 for dark and 0 for light, at the medium level of correction.
/// Returns the modules along a side, or 0 if the text is too long.
int tfx_qr_encode(const char *_Nonnull text, uint8_t *_Nonnull modules);
