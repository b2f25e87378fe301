#include "kernel.h"

enum { chunk = 32 };

tfx_stretch tfx_find_changes(const uint8_t *before, const uint8_t *after, size_t count) {
  size_t start = 0;
  while (start + chunk <= count && memcmp(before + start, after + start, chunk) == 0) {
    start += chunk;
  }
  while (start < count && before[start] == after[start]) start++;
  size_t end = count;
  while (end >= start + chunk && memcmp(before + end - chunk, after + end - chunk, chunk) == 0) {
    end -= chunk;
  }
  while (end > start && before[end - 1] == after[end - 1]) end--;
  return (tfx_stretch){start, end};
}

tfx_stretch tfx_find_vanishing(const uint8_t *before, const uint8_t *after, size_t count,
                               uint8_t clear) {
  size_t start = 0;
  while (start < count && (after[start] != clear || before[start] == clear)) start++;
  size_t end = count;
  while (end > start && (after[end - 1] != clear || before[end - 1] == clear)) end--;
  return (tfx_stretch){start, end};
}

KERNEL void tfx_mark_unchanged(uint8_t *marked, const uint8_t *before, const uint8_t *after,
                               size_t count, uint8_t clear) {
  for (size_t i = 0; i < count; i++) marked[i] = before[i] == after[i] ? clear : after[i];
}

// How many indices differ from the one before.
INLINE size_t count_steps(const uint8_t *indices, size_t count) {
  // Sums that fit in a byte are taken a whole vector at a time.
  enum { span = 128 };
  size_t steps = 0;
  size_t i = 1;
  for (; i + span <= count; i += span) {
    uint8_t sum = 0;
    for (size_t k = 0; k < span; k++) sum += indices[i + k] != indices[i + k - 1];
    steps += sum;
  }
  for (; i < count; i++) steps += indices[i] != indices[i - 1];
  return steps;
}

KERNEL bool tfx_prefers_clear(const uint8_t *marked, const uint8_t *plain, size_t count) {
  return count_steps(marked, count) <= count_steps(plain, count);
}
