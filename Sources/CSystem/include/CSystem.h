// What Swift cannot reach in libc: signal handlers, GNU extensions and macros.
#include <stdbool.h>
#include <sys/types.h>

// Makes SIGINT, SIGTERM and SIGHUP end the process with 128 + the signal, except while deferred.
void tfx_catch_interruptions(void);
// While deferred, a signal is noted, so that the work in hand can clean up. If it takes too long,
// the process is ended all the same, without its children, staged files and empty new folders.
void tfx_defer_interruptions(bool deferred);
// The signal that was noted, or 0.
int tfx_interruption(void);
// Holds SIGINT, SIGTERM and SIGHUP back from this thread and those that it starts, and waits for one.
void tfx_hold_interruptions(void);
void tfx_wait_for_interruption(void);
// Between these two, on one thread, the process is not ended.
void tfx_begin_commit(void);
void tfx_end_commit(void);
// A folder that is to go if the process is ended while it is empty, and the undoing of that.
void tfx_note_new_folder(const char *path);
void tfx_forget_new_folder(const char *path);

// Makes a failed allocation end the process in the same way, with `message` and the exit code 2.
void tfx_catch_memory_shortage(const char *message);
// Has a freed bitmap's memory serve the next, which fresh pages would cost more than painting.
void tfx_keep_freed_memory(void);
// malloc that never returns NULL.
void *tfx_allocate(size_t bytes);

// The number of processors that this process may run on.
int tfx_allowed_processors(void);
// The machine's memory in bytes, or what the ulimits leave of it now.
size_t tfx_spare_memory(void);
// The bytes that each new thread takes for its stack.
size_t tfx_thread_stack_size(void);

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

// Makes a file in `folder` that has no name, for reading and writing. Returns -1 if it cannot.
int tfx_open_nameless(const char *folder);

// How large an open file may grow, by the free space and the limits of the process. It is 0 on a
// file system that lies in memory.
unsigned long long tfx_room_for_file(int descriptor);

// Makes a file in memory, for reading and writing. Returns -1 if it cannot.
int tfx_open_in_memory(void);
