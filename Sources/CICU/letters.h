// ICU's mappings of text to text. Each returns the length that it wrote, or -1.
#include <unicode/ubrk.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

// Normalization form C.
static inline int32_t tfx_compose(const UChar *text, int32_t length, UChar *result,
                                  int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2 *composer = unorm2_getNFCInstance(&status);
  int32_t written = unorm2_normalize(composer, text, length, result, capacity, &status);
  return U_SUCCESS(status) ? written : -1;
}

// NFKC with case folding, as for searching.
static inline int32_t tfx_fold(const UChar *text, int32_t length, UChar *result, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2 *folder = unorm2_getNFKCCasefoldInstance(&status);
  int32_t written = unorm2_normalize(folder, text, length, result, capacity, &status);
  return U_SUCCESS(status) ? written : -1;
}

static inline int32_t tfx_to_upper(const char *locale, const UChar *text, int32_t length,
                                   UChar *result, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t written = u_strToUpper(result, capacity, text, length, locale, &status);
  return U_SUCCESS(status) ? written : -1;
}

static inline int32_t tfx_to_lower(const char *locale, const UChar *text, int32_t length,
                                   UChar *result, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t written = u_strToLower(result, capacity, text, length, locale, &status);
  return U_SUCCESS(status) ? written : -1;
}

// `words` is an iterator over the boundaries of words.
static inline int32_t tfx_to_title(const char *locale, UBreakIterator *words, const UChar *text,
                                   int32_t length, UChar *result, int32_t capacity) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t written = u_strToTitle(result, capacity, text, length, words, locale, &status);
  return U_SUCCESS(status) ? written : -1;
}
