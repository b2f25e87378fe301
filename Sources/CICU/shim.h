// ICU adds its version to every function name with a macro, which Swift cannot follow, so each
// call is wrapped.
#include <stdbool.h>
#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ucurr.h>
#include <unicode/uloc.h>
#include <unicode/unumberformatter.h>
#include <unicode/ures.h>
#include <unicode/uscript.h>
#include <unicode/ustring.h>

static const char *const tfx_icu_version = U_ICU_VERSION;

// MARK: Boundaries

static inline UBreakIterator *tfx_breaks_open(UBreakIteratorType type, const char *locale) {
  UErrorCode status = U_ZERO_ERROR;
  return ubrk_open(type, locale, NULL, 0, &status);
}

// Sets marks[i] for each boundary i of the text. `marks` has length + 1 elements.
static inline void tfx_breaks_mark(UBreakIterator *iterator, const UChar *text, int32_t length,
                                   bool *marks) {
  UErrorCode status = U_ZERO_ERROR;
  ubrk_setText(iterator, text, length, &status);
  for (int32_t at = ubrk_first(iterator); at != UBRK_DONE; at = ubrk_next(iterator)) {
    marks[at] = true;
  }
}

// MARK: Bidirectional text

// Resolves one paragraph's levels and returns its own level, or -1. A `base` of -1 follows the
// first strong letter.
static inline int tfx_bidi_levels(const UChar *text, int32_t length, int base, uint8_t *levels) {
  UErrorCode status = U_ZERO_ERROR;
  UBiDi *bidi = ubidi_open();
  UBiDiLevel requested = base < 0 ? UBIDI_DEFAULT_LTR : (UBiDiLevel)base;
  ubidi_setPara(bidi, text, length, requested, NULL, &status);
  int level = -1;
  if (U_SUCCESS(status)) {
    level = ubidi_getParaLevel(bidi);
    for (int32_t at = 0; at < length; at++) {
      levels[at] = ubidi_getLevelAt(bidi, at);
    }
  }
  ubidi_close(bidi);
  return level;
}

static inline void tfx_bidi_reorder(const uint8_t *levels, int32_t count,
                                    int32_t *logical_of_visual) {
  ubidi_reorderVisual(levels, count, logical_of_visual);
}

// MARK: Characters and scripts

static inline int32_t tfx_char_property(UChar32 scalar, UProperty property) {
  return u_getIntPropertyValue(scalar, property);
}

static inline UChar32 tfx_paired_bracket(UChar32 scalar) { return u_getBidiPairedBracket(scalar); }

static inline bool tfx_has_script(UChar32 scalar, UScriptCode script) {
  return uscript_hasScript(scalar, script);
}

static inline const char *tfx_script_name(UScriptCode script) { return uscript_getName(script); }

static inline const char *tfx_script_tag(UScriptCode script) {
  return uscript_getShortName(script);
}

// MARK: Languages

// Turns a BCP 47 tag into a locale with its likely script and region, such as zh_Hant_TW. False
// if it is no tag.
static inline bool tfx_locale_for_tag(const char *tag, int32_t tag_length, char *locale,
                                      int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  char plain[ULOC_FULLNAME_CAPACITY];
  int32_t parsed = 0;
  uloc_forLanguageTag(tag, plain, sizeof plain, &parsed, &status);
  if (status != U_ZERO_ERROR || parsed != tag_length) return false;
  uloc_addLikelySubtags(plain, locale, capacity, &status);
  return status == U_ZERO_ERROR;
}

// ICU answers with U_USING_DEFAULT_WARNING when it has no name for a language.
static inline bool tfx_is_known_language(const char *locale) {
  UErrorCode status = U_ZERO_ERROR;
  UChar name[128];
  uloc_getDisplayLanguage(locale, "en", name, sizeof name / sizeof *name, &status);
  return U_SUCCESS(status) && status != U_USING_DEFAULT_WARNING;
}

// The code of the language that has this name in English, in any case. NULL if none has.
static inline const char *tfx_language_named(const UChar *wanted, int32_t length) {
  for (const char *const *code = uloc_getISOLanguages(); *code; code++) {
    UErrorCode status = U_ZERO_ERROR;
    UChar name[128];
    int32_t count = uloc_getDisplayLanguage(*code, "en", name, sizeof name / sizeof *name, &status);
    if (U_SUCCESS(status) && u_strCaseCompare(name, count, wanted, length, 0, &status) == 0) {
      return *code;
    }
  }
  return NULL;
}

static inline bool tfx_is_right_to_left(const char *locale) { return uloc_isRightToLeft(locale); }

// MARK: Numbers

// For a language without data, ICU would turn to the locale of the environment.
static inline const char *tfx_locale_or_english(const char *locale) {
  UErrorCode status = U_ZERO_ERROR;
  ures_close(ures_open(NULL, locale, &status));
  return status == U_USING_DEFAULT_WARNING ? "en" : locale;
}

static inline bool tfx_is_currency(const UChar *code) {
  UErrorCode status = U_ZERO_ERROR;
  return ucurr_isAvailable(code, U_DATE_MIN, U_DATE_MAX, &status);
}

// MARK: Encodings

// Returns the number of units, -1 for an unknown encoding, or -2 for bytes that the encoding does
// not have.
static inline int32_t tfx_decode(const char *encoding, const uint8_t *bytes, int32_t count,
                                 UChar *units, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  UConverter *converter = ucnv_open(encoding, &status);
  if (U_FAILURE(status)) return -1;
  ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
  int32_t length = ucnv_toUChars(converter, units, capacity, (const char *)bytes, count, &status);
  ucnv_close(converter);
  return U_FAILURE(status) ? -2 : length;
}
