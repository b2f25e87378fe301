#include "CICU.h"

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

const char *const tfx_icu_version = U_ICU_VERSION;

tfx_breaks *tfx_breaks_open(int32_t type, const char *locale) {
  UErrorCode status = U_ZERO_ERROR;
  return (tfx_breaks *)ubrk_open(type, locale, NULL, 0, &status);
}

void tfx_breaks_mark(tfx_breaks *breaks, const uint16_t *text, int32_t length, bool *marks) {
  UErrorCode status = U_ZERO_ERROR;
  UBreakIterator *iterator = (UBreakIterator *)breaks;
  ubrk_setText(iterator, text, length, &status);
  for (int32_t at = ubrk_first(iterator); at != UBRK_DONE; at = ubrk_next(iterator)) {
    marks[at] = true;
  }
}

int tfx_bidi_levels(const uint16_t *text, int32_t length, int base, uint8_t *levels) {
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

void tfx_bidi_reorder(const uint8_t *levels, int32_t count, int32_t *logical_of_visual) {
  ubidi_reorderVisual(levels, count, logical_of_visual);
}

int32_t tfx_char_property(int32_t scalar, int32_t property) {
  return u_getIntPropertyValue(scalar, property);
}

int32_t tfx_paired_bracket(int32_t scalar) { return u_getBidiPairedBracket(scalar); }

bool tfx_has_script(int32_t scalar, int32_t script) {
  return uscript_hasScript(scalar, script);
}

const char *tfx_script_name(int32_t script) { return uscript_getName(script); }

const char *tfx_script_tag(int32_t script) {
  return uscript_getShortName(script);
}

bool tfx_locale_for_tag(const char *tag, int32_t tag_length, char *locale, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  char plain[ULOC_FULLNAME_CAPACITY];
  int32_t parsed = 0;
  uloc_forLanguageTag(tag, plain, sizeof plain, &parsed, &status);
  if (status != U_ZERO_ERROR || parsed != tag_length) return false;
  uloc_addLikelySubtags(plain, locale, capacity, &status);
  return status == U_ZERO_ERROR;
}

bool tfx_is_known_language(const char *locale) {
  UErrorCode status = U_ZERO_ERROR;
  UChar name[128];
  uloc_getDisplayLanguage(locale, "en", name, sizeof name / sizeof *name, &status);
  return U_SUCCESS(status) && status != U_USING_DEFAULT_WARNING;
}

const char *tfx_language_named(const uint16_t *wanted, int32_t length) {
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

bool tfx_is_right_to_left(const char *locale) { return uloc_isRightToLeft(locale); }

const char *tfx_locale_or_english(const char *locale) {
  UErrorCode status = U_ZERO_ERROR;
  ures_close(ures_open(NULL, locale, &status));
  return status == U_USING_DEFAULT_WARNING ? "en" : locale;
}

bool tfx_is_currency(const uint16_t *code) {
  UErrorCode status = U_ZERO_ERROR;
  return ucurr_isAvailable(code, U_DATE_MIN, U_DATE_MAX, &status);
}

tfx_decoded tfx_decode(const char *encoding, const uint8_t *bytes, int32_t count, uint16_t *units,
                       int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  const char *marked = ucnv_detectUnicodeSignature((const char *)bytes, count, NULL, &status);
  // ICU also takes "+/v8" for a mark, of UTF-7, and that is plain ASCII.
  bool has_mark = marked != NULL && bytes[0] != '+';
  status = U_ZERO_ERROR;
  UConverter *converter = ucnv_open(has_mark ? marked : encoding, &status);
  if (U_FAILURE(status)) return (tfx_decoded){};
  ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
  int32_t length = ucnv_toUChars(converter, units, capacity, (const char *)bytes, count, &status);
  ucnv_close(converter);
  return (tfx_decoded){length, .is_known_encoding = true, .is_valid = U_SUCCESS(status)};
}
