// Boundaries, directions, characters, languages and encodings.
#pragma once
#include <stdbool.h>
#include <stdint.h>

extern const char *const tfx_icu_version;

// MARK: Boundaries

// A UBreakIterator.
typedef struct tfx_breaks tfx_breaks;

tfx_breaks *tfx_breaks_open(int32_t type, const char *locale);

// Sets marks[i] for each boundary i of the text. `marks` has length + 1 elements.
void tfx_breaks_mark(tfx_breaks *breaks, const uint16_t *text, int32_t length, bool *marks);

// MARK: Bidirectional text

// Resolves one paragraph's levels and returns its own level, or -1. A `base` of -1 follows the
// first strong letter.
int tfx_bidi_levels(const uint16_t *text, int32_t length, int base, uint8_t *levels);

void tfx_bidi_reorder(const uint8_t *levels, int32_t count, int32_t *logical_of_visual);

// MARK: Characters and scripts

int32_t tfx_char_property(int32_t scalar, int32_t property);

int32_t tfx_paired_bracket(int32_t scalar);

bool tfx_has_script(int32_t scalar, int32_t script);

const char *tfx_script_name(int32_t script);

const char *tfx_script_tag(int32_t script);

// MARK: Languages

// Turns a BCP 47 tag into a locale with its likely script and region, such as zh_Hant_TW. False
// if it is no tag.
bool tfx_locale_for_tag(const char *tag, int32_t tag_length, char *locale, int32_t capacity);

// ICU answers with U_USING_DEFAULT_WARNING when it has no name for a language.
bool tfx_is_known_language(const char *locale);

// The code of the language that has this name in English, in any case. NULL if none has.
const char *tfx_language_named(const uint16_t *wanted, int32_t length);

bool tfx_is_right_to_left(const char *locale);

// MARK: Numbers

// For a language without data, ICU would turn to the locale of the environment.
const char *tfx_locale_or_english(const char *locale);

bool tfx_is_currency(const uint16_t *code);

// MARK: Encodings

// What came of decoding. Where the bytes are not valid, `length` counts the units before that.
typedef struct {
  int32_t length;
  bool is_known_encoding;
  bool is_valid;
} tfx_decoded;

// Decodes by the byte order mark if there is one, and otherwise as `encoding`.
tfx_decoded tfx_decode(const char *encoding, const uint8_t *bytes, int32_t count, uint16_t *units,
                       int32_t capacity);
