// Gives the process a quarter of a second to end by itself, and then ends it with `code`, after
// the same clean-up. A signal handler may call it.
void tfx_end_soon(int code);
