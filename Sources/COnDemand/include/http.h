// One request at a time through libcurl, which follows no redirect here.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Keeps its connections open for the next request. It serves one thread at a time.
typedef struct tfx_http_client tfx_http_client;

typedef struct {
  const char *_Nonnull url;
  /// "HOST:PORT:ADDRESS,...": the only addresses that the host may have. Empty to look it up.
  const char *_Nonnull pin;
  /// A header that asks whether the file has changed. It may be empty.
  const char *_Nonnull condition;
  const char *_Nonnull agent;
  int32_t connect_seconds;
  int32_t stall_seconds;
  int32_t total_seconds;
  void *_Nonnull context;
  void (*_Nonnull take_header)(void *_Nonnull context, const char *_Nonnull line, size_t count);
  /// This and `goes_on` end the transfer with false.
  bool (*_Nonnull take_body)(void *_Nonnull context, const void *_Nonnull bytes, size_t count);
  bool (*_Nonnull goes_on)(void *_Nonnull context);
} tfx_http_request;

typedef enum __attribute__((enum_extensibility(closed))) {
  tfx_http_answered,
  tfx_http_dropped,
  tfx_http_unreachable,
  tfx_http_untrusted,
  tfx_http_failed,
} tfx_http_ending;

typedef struct {
  tfx_http_ending ending;
  /// It names no part of the URL.
  const char *_Nonnull reason;
  /// Where a redirect leads. It lasts until the client's next request.
  const char *_Nullable location;
  int64_t retry_seconds;
} tfx_http_reply;

bool tfx_http_is_available(void);
tfx_http_client *_Nullable tfx_http_open(void);
void tfx_http_close(tfx_http_client *_Nonnull client);
tfx_http_reply tfx_http_get(tfx_http_client *_Nonnull client, tfx_http_request request);

/// Finds the host as libcurl will, and returns the port. 0 if the URL is malformed.
int32_t tfx_http_endpoint(const char *_Nonnull url, char *_Nonnull host, size_t capacity);

/// Writes 32 bytes. False if libcrypto is not there.
bool tfx_sha256(const void *_Nonnull bytes, size_t count, uint8_t *_Nonnull digest);

/// The same with a key, as RFC 2104 has it.
bool tfx_hmac_sha256(const uint8_t *_Nonnull key, size_t key_count, const uint8_t *_Nonnull bytes,
                     size_t count, uint8_t *_Nonnull digest);
