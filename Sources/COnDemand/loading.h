// Declares `library`, which has a pointer for each of FUNCTIONS, and `is_loaded`, which fills it
// from the file LIBRARY and those that it depends on.
#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>

static struct {
#define DECLARE(name) __typeof__(name) *name;
  FUNCTIONS(DECLARE)
  bool is_whole;
} library;

// A package that runs anywhere carries its libraries under other names. A library of the system
// must then call the system's HarfBuzz and the like, and not those older ones.
static int binding(void) {
  return dlopen("libtextfx-harfbuzz.so.0", RTLD_LAZY | RTLD_NOLOAD) ? RTLD_DEEPBIND : 0;
}

static void load(void) {
  void *handle = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL | binding());
  if (!handle) return;
#define LOAD(name) \
  if (!(library.name = dlsym(handle, #name))) return;
  FUNCTIONS(LOAD)
#ifdef START
  START;
#endif
  library.is_whole = true;
}

static bool is_loaded(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return library.is_whole;
}
