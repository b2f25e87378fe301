#include <string.h>

#include "CKernels.h"

// Builds a function for AVX2 and for the baseline. The loader chooses before the thread sanitizer
// has started, so under it there is only the baseline.
#if defined(__x86_64__) && !__has_feature(thread_sanitizer)
#define KERNEL __attribute__((target_clones("avx2", "default")))
// Formulas are all arithmetic, so they gain from AVX-512 too.
#define WIDE_KERNEL __attribute__((target_clones("avx512dq", "avx2", "default")))
#else
#define WIDE_KERNEL
#define KERNEL
#endif

#define INLINE static inline __attribute__((always_inline))

// What is not a number becomes `low`.
INLINE float clamp(float value, float low, float high) {
  value = value > low ? value : low;
  return value < high ? value : high;
}
