// Debian's expat salts its hashes with arc4random_buf, which glibc has only from 2.36 on. The
// packages carry an expat that is linked with this one.
#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>

void arc4random_buf(void *bytes, size_t count) {
  while (getrandom(bytes, count, 0) != (ssize_t)count) {
    if (errno != EINTR) abort();
  }
}
