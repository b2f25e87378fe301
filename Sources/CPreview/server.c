// CivetWeb, loaded only when a server starts, so that no other command pays for it.
#include <civetweb.h>
#include <dlfcn.h>
#include <stdio.h>

#include "CPreview.h"

#define FUNCTIONS(X)          \
  X(mg_start)                 \
  X(mg_get_server_ports)      \
  X(mg_get_request_info)      \
  X(mg_get_header)            \
  X(mg_read)                  \
  X(mg_write)                 \
  X(mg_response_header_start) \
  X(mg_response_header_add)   \
  X(mg_response_header_send)  \
  X(mg_set_request_handler)

static struct {
#define DECLARE(name) __typeof__(name) *name;
  FUNCTIONS(DECLARE)
} library;

static TfxHandler own_handler;

static bool load(void) {
  void *handle = dlopen("libcivetweb.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!handle) return false;
#define LOAD(name) \
  if (!(library.name = dlsym(handle, #name))) return false;
  FUNCTIONS(LOAD)
  return true;
}

static int answer(struct mg_connection *connection, void *context) {
  const struct mg_request_info *info = library.mg_get_request_info(connection);
  TfxRequest request = {
    .connection = connection,
    .method = info->request_method,
    .path = info->local_uri ? info->local_uri : "",
    .query = info->query_string,
    .host = library.mg_get_header(connection, "Host"),
    .known_tag = library.mg_get_header(connection, "If-None-Match"),
  };
  own_handler(request, context);
  return 1;
}

int tfx_serve(const char *address, int connections, TfxHandler handler, void *context) {
  if (!load()) return tfx_server_lacks_library;
  own_handler = handler;
  char threads[16];
  snprintf(threads, sizeof threads, "%d", connections);
  // Without a document root, it serves no file of its own accord.
  const char *options[] = {
    "listening_ports", address, "num_threads", threads, "enable_keep_alive", "yes",
    "keep_alive_timeout_ms", "500", "tcp_nodelay", "1",
    // A client has this long for its whole request, and for each part of the answer.
    "request_timeout_ms", "5000",
    // A signature covers the address as it was sent.
    "decode_url", "no", NULL,
  };
  struct mg_callbacks callbacks = {};
  struct mg_context *server = library.mg_start(&callbacks, NULL, options);
  struct mg_server_port listening;
  if (!server || library.mg_get_server_ports(server, 1, &listening) != 1) {
    return tfx_server_cannot_listen;
  }
  library.mg_set_request_handler(server, "**", answer, context);
  return listening.port;
}

int tfx_read_body(TfxRequest request, void *buffer, size_t capacity) {
  int count = library.mg_read(request.connection, buffer, capacity);
  return count > 0 ? count : 0;
}

void tfx_respond(TfxRequest request, int status, const char *const *headers, const void *body,
                 size_t length) {
  library.mg_response_header_start(request.connection, status);
  for (; *headers; headers += 2) {
    library.mg_response_header_add(request.connection, headers[0], headers[1], -1);
  }
  library.mg_response_header_send(request.connection);
  if (length > 0) library.mg_write(request.connection, body, length);
}
