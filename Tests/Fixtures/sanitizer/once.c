// The thread sanitizer cannot see how Swift's runtime guards the first use of a global, so it is
// told to overlook that.
void __tsan_ignore_thread_begin(void);
void __tsan_ignore_thread_end(void);
void __real_swift_once(void *token, void (*initialize)(void *), void *context);

void __wrap_swift_once(void *token, void (*initialize)(void *), void *context) {
  __tsan_ignore_thread_begin();
  __real_swift_once(token, initialize, context);
  __tsan_ignore_thread_end();
}
