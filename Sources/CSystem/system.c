#define _GNU_SOURCE
#include "CSystem.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/statfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ending.h"

// As in a shell, a process that a signal ends has this exit code plus the signal's number.
enum { signal_exit_base = 128 };

static atomic_int noted_signal;
static atomic_int deferrals;

static void note_signal(int number) {
  if (deferrals == 0) _exit(signal_exit_base + number);
  noted_signal = number;
  tfx_end_soon(signal_exit_base + number);
}

void tfx_catch_interruptions(void) {
  // No SA_RESTART: a write that is blocked on a full pipe must return.
  struct sigaction action = {.sa_handler = note_signal};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  // nohup asks for SIGHUP to be ignored.
  struct sigaction hangup;
  sigaction(SIGHUP, NULL, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, NULL);
  // A closed pipe and a file size limit become errors from write().
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

void tfx_defer_interruptions(bool deferred) { deferrals += deferred ? 1 : -1; }

int tfx_interruption(void) { return noted_signal; }

static sigset_t held_signals;

void tfx_hold_interruptions(void) {
  sigemptyset(&held_signals);
  sigaddset(&held_signals, SIGINT);
  sigaddset(&held_signals, SIGTERM);
  struct sigaction hangup;
  sigaction(SIGHUP, NULL, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaddset(&held_signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &held_signals, NULL);
}

void tfx_wait_for_interruption(void) {
  int number;
  sigwait(&held_signals, &number);
}

int tfx_allowed_processors(void) {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

// `bytes`, or what a ulimit leaves beside `used` if that is less.
static size_t within_ulimit(size_t bytes, int resource, size_t used) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) return bytes;
  size_t left = limit.rlim_cur > used ? limit.rlim_cur - used : 0;
  return left < bytes ? left : bytes;
}

size_t tfx_spare_memory(void) {
  size_t mapped_pages = 0;
  size_t data_pages = 0;
  FILE *usage = fopen("/proc/self/statm", "re");
  if (usage != NULL) {
    (void)!fscanf(usage, "%zu %*u %*u %*u %*u %zu", &mapped_pages, &data_pages);
    fclose(usage);
  }
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  size_t spare = (size_t)sysconf(_SC_PHYS_PAGES) * page;
  spare = within_ulimit(spare, RLIMIT_AS, mapped_pages * page);
  return within_ulimit(spare, RLIMIT_DATA, data_pages * page);
}

size_t tfx_thread_stack_size(void) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  size_t size = 0;
  pthread_attr_getstacksize(&attributes, &size);
  pthread_attr_destroy(&attributes);
  return size;
}

int tfx_open_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC); }

void tfx_enlarge_pipe(int descriptor) { fcntl(descriptor, F_SETPIPE_SZ, 1 << 20); }

// Asks for a new process group, in which no signal is blocked, caught or ignored.
static void init_attributes(posix_spawnattr_t *attributes) {
  sigset_t none;
  sigemptyset(&none);
  sigset_t all;
  sigfillset(&all);
  short flags = POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
  posix_spawnattr_init(attributes);
  posix_spawnattr_setsigmask(attributes, &none);
  posix_spawnattr_setsigdefault(attributes, &all);
  posix_spawnattr_setflags(attributes, flags);
}

// Has the kernel kill `group` when the pipe's other end closes. PR_SET_PDEATHSIG would fire when
// the starting thread ends, and would miss the children of a wrapper script.
static void tie_to_lifeline(pid_t group, int lifeline) {
  if (fcntl(lifeline, F_SETOWN, -group) != 0) return;
  if (fcntl(lifeline, F_SETSIG, SIGKILL) != 0) return;
  fcntl(lifeline, F_SETFL, O_ASYNC);
}

int tfx_spawn(pid_t *process, const char *path, char *const arguments[], int input, int output,
              int errors, int lifeline) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  // Duplicating a descriptor onto itself keeps it open across exec.
  posix_spawn_file_actions_adddup2(&actions, lifeline, lifeline);

  posix_spawnattr_t attributes;
  init_attributes(&attributes);

  int result = posix_spawn(process, path, &actions, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (result == 0) tie_to_lifeline(*process, lifeline);
  return result;
}

int tfx_wait(pid_t process) {
  int status = 0;
  do {
    if (noted_signal != 0) kill(-process, SIGKILL);
  } while (waitpid(process, &status, 0) < 0 && errno == EINTR);
  return WIFSIGNALED(status) ? signal_exit_base + WTERMSIG(status) : WEXITSTATUS(status);
}

int tfx_terminal_width(int descriptor) {
  enum { usual_width = 80 };
  if (!isatty(descriptor)) return 0;
  struct winsize size;
  bool is_known = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return is_known ? size.ws_col : usual_width;
}

bool tfx_contains(const unsigned char *bytes, size_t count, const char *text) {
  return memmem(bytes, count, text, strlen(text)) != NULL;
}

int tfx_open_nameless(const char *folder) {
  return open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
}

unsigned long long tfx_room_for_file(int descriptor) {
  struct statfs disk;
  struct rlimit limit;
  if (fstatfs(descriptor, &disk) != 0 || getrlimit(RLIMIT_FSIZE, &limit) != 0) return 0;
  if (disk.f_type == TMPFS_MAGIC) return 0;
  unsigned long long room = (unsigned long long)disk.f_bavail * disk.f_bsize;
  return room < limit.rlim_cur ? room : limit.rlim_cur;
}

int tfx_open_in_memory(void) { return memfd_create("textfx", MFD_CLOEXEC); }
