// Loaded with LD_PRELOAD, this gives a program a machine of 64 cores, control groups from the
// folder FAKE_ROOT, and a disk that is full after FREE_BYTES. Making the real ones takes privileges
// that a test may not have.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int sched_getaffinity(pid_t process, size_t size, cpu_set_t *allowed) {
  memset(allowed, 0, size);
  memset(allowed, 0xFF, 8);
  return 0;
}

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
  va_end(rest);
  char moved[4096];
  if (getenv("FAKE_ROOT") && strstr(path, "/cgroup")) {
    snprintf(moved, sizeof moved, "%s%s", getenv("FAKE_ROOT"), path);
    path = moved;
  }
  return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
  static atomic_long used;
  struct stat status;
  if (getenv("FREE_BYTES") && descriptor > 2 && fstat(descriptor, &status) == 0 &&
      S_ISREG(status.st_mode) &&
      (used += count) > atol(getenv("FREE_BYTES"))) {
    errno = ENOSPC;
    return -1;
  }
  return syscall(SYS_write, descriptor, bytes, count);
}
