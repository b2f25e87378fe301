// What Swift cannot reach in libc: signal handlers, GNU extensions and macros.
#include <stdbool.h>
#include <sys/types.h>

// Makes SIGINT, SIGTERM and SIGHUP end the process with 128 + the signal, except while deferred.
void tfx_catch_interruptions(void);
// While deferred, a signal is only noted, so that the work in hand can clean up.
void tfx_defer_interruptions(bool deferred);
// The signal that was noted, or 0.
int tfx_interruption(void);

// The number of processors that this process may run on.
int tfx_allowed_processors(void);
// The machine's memory in bytes, or a ulimit if that is less.
size_t tfx_allowed_memory(void);

// Opens a pipe that is closed on exec.
int tfx_open_pipe(int ends[2]);
// Gives a pipe 1 MiB, if it is one and the system allows it.
void tfx_enlarge_pipe(int descriptor);
// Starts a program in a process group of its own, with default signal handling. Returns 0 or an
// errno value. `lifeline` is the reading end of a pipe. When its other end closes, even by SIGKILL,
// the kernel kills that group.
int tfx_spawn(pid_t *process, const char *path, char *const arguments[], int input, int output,
              int errors, int lifeline);
// Waits for a child. Returns its exit code, or 128 + the signal that ended it. An interruption
// kills its group.
int tfx_wait(pid_t process);

// The terminal's width in columns, or 0 if `descriptor` is no terminal.
int tfx_terminal_width(int descriptor);

// Whether `text` occurs in the bytes.
bool tfx_contains(const unsigned char *bytes, size_t count, const char *text);
