#include "http.h"

unsigned char *SHA256(const unsigned char *bytes, size_t count, unsigned char *digest);

const void *EVP_sha256(void);
unsigned char *HMAC(const void *hash, const void *key, int key_count, const unsigned char *bytes,
                    size_t count, unsigned char *digest, unsigned int *digest_count);

#define LIBRARY "libcrypto.so.3"
#define FUNCTIONS(X) X(SHA256) X(EVP_sha256) X(HMAC)
#include "loading.h"

bool tfx_sha256(const void *bytes, size_t count, uint8_t *digest) {
  return is_loaded() && library.SHA256(bytes, count, digest);
}

bool tfx_hmac_sha256(const uint8_t *key, size_t key_count, const uint8_t *bytes, size_t count,
                     uint8_t *digest) {
  return is_loaded() &&
         library.HMAC(library.EVP_sha256(), key, (int)key_count, bytes, count, digest, NULL);
}
