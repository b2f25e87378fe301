#include <hyphen.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// Sets breaks[i] if a word may break after its character i. Breaks that would change the spelling
// are left out.
//
// `patterns` is the text of a dictionary. `word` has `size` bytes and a closing zero, and `breaks`
// has an element for each of its `count` characters.
static inline void tfx_hyphenate(const unsigned char *patterns, size_t patterns_size,
                                 const unsigned char *word, int size, int count, bool *breaks) {
  FILE *file = fmemopen((void *)patterns, patterns_size, "r");
  if (!file) return;
  HyphenDict *dictionary = hnj_hyphen_load_file(file);
  fclose(file);

  // The library asks for five more bytes than the word has.
  char *levels = calloc(size + 5, 1);
  char **respellings = NULL;
  int *positions = NULL;
  int *cuts = NULL;
  hnj_hyphen_hyphenate2(dictionary, (const char *)word, size, levels, NULL, &respellings,
                        &positions, &cuts);
  for (int at = 0; at < count; at++) {
    breaks[at] = levels[at] % 2 == 1 && !(respellings && respellings[at]);
  }

  for (int at = 0; respellings && at < size; at++) free(respellings[at]);
  free(respellings);
  free(positions);
  free(cuts);
  free(levels);
  hnj_hyphen_free(dictionary);
}
