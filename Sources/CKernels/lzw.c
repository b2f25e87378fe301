// GIF's variant of LZW, as in appendix F of GIF89a.
#include "kernel.h"

enum {
  widest_code = 12,
  code_limit = 1 << widest_code,
  // No string of more than one index has this code.
  no_code = 0,
  // A full table is judged after so many codes.
  trial_codes = 256,
  // A string counts as no longer than this, or empty rows would hide how well the table fits.
  longest_counted = 16,
  // How many strings a lossy search may look at, besides those of the exact match.
  search_steps = 256,
  // A string must be so many pixels longer to be worth one that is off by the whole loss.
  pixels_per_full_error = 3,
};

struct tfx_lzw {
  // For each code: the string that it extends, and by which index.
  uint16_t parent[code_limit];
  uint8_t last_index[code_limit];
  // The strings that extend a string, as a list.
  uint16_t first_child[code_limit];
  uint16_t sibling[code_limit];
  // For each index, the longest run of it that has a code.
  uint16_t longest_run[256];
  // Two tables of codes: by next index and string, and by index and length of run. The index comes
  // first, so that the entries of the few common ones stay in the cache.
  uint16_t tables[];
};

// One image while it is coded.
typedef struct {
  tfx_lzw *coder;
  uint16_t *children;
  uint16_t *runs;
  int32_t bits;
  int32_t next_code;
  int32_t code_width;
  const uint8_t *first;
  const uint8_t *second;
  size_t count;
  const tfx_palette *palette;
  int32_t loss;
  uint8_t *target;
  uint64_t unwritten;
  int32_t unwritten_bits;
} Coding;

// A string of the table, and the pixel after those that it stands for.
typedef struct {
  uint32_t code;
  size_t end;
} Match;

size_t tfx_lzw_size(int32_t bits) {
  return sizeof(tfx_lzw) + 2 * sizeof(uint16_t) * (code_limit << bits);
}

size_t tfx_lzw_bound(size_t count) { return 2 * count + 16; }

// MARK: The table

INLINE uint32_t clear_code(const Coding *coding) { return 1u << coding->bits; }
INLINE uint32_t end_code(const Coding *coding) { return clear_code(coding) + 1; }

INLINE uint16_t *child(const Coding *coding, uint32_t code, uint8_t index) {
  return &coding->children[index * code_limit + code];
}

INLINE uint16_t *run(const Coding *coding, uint8_t index, size_t length) {
  return &coding->runs[index * code_limit + length];
}

// Undoing the entries is far quicker than zeroing the table.
INLINE void empty_table(Coding *coding) {
  tfx_lzw *coder = coding->coder;
  for (int32_t code = end_code(coding) + 1; code < coding->next_code; code++) {
    *child(coding, coder->parent[code], coder->last_index[code]) = no_code;
  }
  if (coding->loss > 0) memset(coder->first_child, 0, sizeof coder->first_child);
  for (uint32_t index = 0; index < clear_code(coding); index++) {
    coder->longest_run[index] = 1;
    *run(coding, index, 1) = index;
  }
  coding->next_code = end_code(coding) + 1;
  coding->code_width = coding->bits + 1;
}

INLINE void add_string(Coding *coding, uint32_t parent, uint8_t index) {
  tfx_lzw *coder = coding->coder;
  int32_t code = coding->next_code++;
  if (code == 1 << coding->code_width) coding->code_width++;
  *child(coding, parent, index) = code;
  coder->parent[code] = parent;
  coder->last_index[code] = index;
  if (coding->loss > 0) {
    coder->sibling[code] = coder->first_child[parent];
    coder->first_child[parent] = code;
  }
  if (parent == *run(coding, index, coder->longest_run[index])) {
    *run(coding, index, ++coder->longest_run[index]) = code;
  }
}

// MARK: Exact matches

// How often the first index is repeated, itself included, up to `limit`.
INLINE size_t run_length(const uint8_t *indices, size_t limit) {
  uint64_t repeated = indices[0] * UINT64_C(0x0101010101010101);
  size_t length = 0;
  for (; length + sizeof repeated <= limit; length += sizeof repeated) {
    uint64_t word;
    memcpy(&word, indices + length, sizeof word);
    if (word != repeated) return length + __builtin_ctzll(word ^ repeated) / 8;
  }
  while (length < limit && indices[length] == indices[0]) length++;
  return length;
}

// Most pixels lie in runs, which are crossed in one step.
INLINE Match opening_run(const Coding *coding, size_t start) {
  uint8_t index = coding->first[start];
  size_t known = coding->coder->longest_run[index];
  size_t left = coding->count - start;
  size_t length = run_length(coding->first + start, known < left ? known : left);
  return (Match){*run(coding, index, length), start + length};
}

INLINE Match extended(const Coding *coding, Match match) {
  for (; match.end < coding->count; match.end++) {
    uint32_t longer = *child(coding, match.code, coding->first[match.end]);
    if (longer == no_code) break;
    match.code = longer;
  }
  return match;
}

// MARK: Lossy matches

// What a string has got wrong so far.
typedef struct {
  // The recent errors, fading. Later pixels must make up for them, or there would be streaks.
  int32_t red, green, blue;
  // The sum of the squared errors.
  int32_t total;
} Error;

typedef struct {
  const Coding *coding;
  int32_t squared_loss;
  int32_t steps_left;
  Match best;
  int32_t best_error;
} Search;

// False if showing `shown` for `wanted` is too far off.
INLINE bool add_error(const Search *search, Error *error, uint8_t wanted, uint8_t shown) {
  const tfx_palette *palette = search->coding->palette;
  if (shown == palette->count) return false;
  int32_t red = palette->red[shown] - palette->red[wanted];
  int32_t green = palette->green[shown] - palette->green[wanted];
  int32_t blue = palette->blue[shown] - palette->blue[wanted];
  int32_t own = red * red + green * green + blue * blue;
  error->red += red;
  error->green += green;
  error->blue += blue;
  error->total += own;
  int32_t recent =
      error->red * error->red + error->green * error->green + error->blue * error->blue;
  return own <= search->squared_loss && recent <= search->squared_loss;
}

// Looks depth first for the best string that extends `match`.
static void search_from(Search *search, Match match, Error error) {
  const Coding *coding = search->coding;
  // A longer string is worth some error, but not any.
  int64_t longer_by = (int64_t)match.end - (int64_t)search->best.end;
  int64_t gain = longer_by * search->squared_loss / pixels_per_full_error;
  if (gain > error.total - search->best_error) {
    search->best = match;
    search->best_error = error.total;
  }
  if (match.end == coding->count || search->steps_left-- <= 0) return;

  error.red = error.red * 3 / 4;
  error.green = error.green * 3 / 4;
  error.blue = error.blue * 3 / 4;
  uint8_t wanted = coding->first[match.end];
  uint8_t other = coding->second[match.end];
  uint32_t code = *child(coding, match.code, wanted);
  if (code != no_code) search_from(search, (Match){code, match.end + 1}, error);
  if (other != wanted) {
    // The pixel is on screen already. A new error in it would flicker.
    code = *child(coding, match.code, other);
    if (code != no_code) search_from(search, (Match){code, match.end + 1}, error);
    return;
  }
  if (wanted < coding->palette->exact_count || wanted == coding->palette->count) return;

  const tfx_lzw *coder = coding->coder;
  for (code = coder->first_child[match.code]; code != no_code; code = coder->sibling[code]) {
    uint8_t shown = coder->last_index[code];
    Error grown = error;
    if (shown == wanted || !add_error(search, &grown, wanted, shown)) continue;
    search_from(search, (Match){code, match.end + 1}, grown);
  }
}

INLINE Match best_match(const Coding *coding, size_t start) {
  Match opening = opening_run(coding, start);
  Match exact = extended(coding, opening);
  if (coding->loss == 0) return exact;
  Search search = {coding, coding->loss * coding->loss, search_steps, exact, 0};
  search_from(&search, opening, (Error){0});
  return search.best;
}

// MARK: Coding

INLINE void put(Coding *coding, uint32_t code) {
  coding->unwritten |= (uint64_t)code << coding->unwritten_bits;
  coding->unwritten_bits += coding->code_width;
  // Writing a whole word needs no loop. The bound leaves room for it.
  memcpy(coding->target, &coding->unwritten, sizeof coding->unwritten);
  coding->target += coding->unwritten_bits / 8;
  coding->unwritten >>= coding->unwritten_bits & ~7;
  coding->unwritten_bits &= 7;
}

// How far some codes got, and what they cost.
typedef struct {
  uint64_t pixels;
  uint64_t bits;
} Yield;

INLINE size_t code_image(Coding coding) {
  const uint8_t *start_of_target = coding.target;
  empty_table(&coding);
  put(&coding, clear_code(&coding));

  // A full table is kept while it does better than it did as it filled.
  Yield filling = {0};
  Yield trial = {0};
  for (size_t start = 0;;) {
    Match match = best_match(&coding, start);
    put(&coding, match.code);
    if (match.end == coding.count) break;

    bool is_full = coding.next_code == code_limit;
    Yield *yield = is_full ? &trial : &filling;
    size_t length = match.end - start;
    yield->pixels += length < longest_counted ? length : longest_counted;
    yield->bits += coding.code_width;
    start = match.end;
    if (!is_full) {
      add_string(&coding, match.code, coding.first[start]);
    } else if (trial.bits == trial_codes * widest_code) {
      if (trial.pixels * filling.bits < filling.pixels * trial.bits) {
        put(&coding, clear_code(&coding));
        empty_table(&coding);
        filling = (Yield){0};
      }
      trial = (Yield){0};
    }
  }

  // The decoder adds a string after the last code too, which may widen the next.
  bool widens = coding.next_code == 1 << coding.code_width && coding.code_width < widest_code;
  if (widens) coding.code_width++;
  put(&coding, end_code(&coding));
  empty_table(&coding);
  return coding.target - start_of_target + (coding.unwritten_bits > 0);
}

size_t tfx_lzw_code(tfx_lzw *coder, int32_t bits, uint8_t *target, const uint8_t *first,
                    const uint8_t *second, size_t count, const tfx_palette *palette, int32_t loss) {
  Coding coding = {
      .coder = coder,
      .children = coder->tables,
      .runs = coder->tables + (code_limit << bits),
      .bits = bits,
      .first = first,
      .second = second,
      .count = count,
      .palette = palette,
      .target = target,
  };
  // Without a loss the compiler knows that there is none, and keeps all of `coding` in registers.
  if (loss == 0) return code_image(coding);
  coding.loss = loss;
  return code_image(coding);
}
