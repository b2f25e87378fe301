#include <stddef.h>

// MARK: The page

// The text of a file in page/, or NULL.
const char *_Nullable tfx_page_file(const char *_Nonnull name);

// MARK: The server

// The strings live as long as the handler runs.
typedef struct {
  void *_Nonnull connection;
  const char *_Nonnull method;
  const char *_Nonnull path;
  const char *_Nullable query;
  const char *_Nullable host;
  // What If-None-Match says.
  const char *_Nullable known_tag;
} TfxRequest;

typedef void (*TfxHandler)(TfxRequest request, void *_Nonnull context);

enum { tfx_server_lacks_library = -1, tfx_server_cannot_listen = -2 };

// Serves on HOST:PORT for as long as the process lives. A port of 0 is any free one.
// Returns the port, or one of the errors above. Call it once.
int tfx_serve(const char *_Nonnull address, int connections, TfxHandler _Nonnull handler,
              void *_Nonnull context);

// Returns how many bytes of the request's body it has read, or 0 at its end.
int tfx_read_body(TfxRequest request, void *_Nonnull buffer, size_t capacity);

// `headers` are names and values in turn, and end on NULL.
void tfx_respond(TfxRequest request, int status, const char *_Nullable const *_Nonnull headers,
                 const void *_Nullable body, size_t length);
