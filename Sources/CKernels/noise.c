// Deflate for noise (RFC 1951): one block of literals under a Huffman code, with no search for
// repeats. ISA-L has no such mode, and zlib's is ten times slower.
#include <stdlib.h>

#include "kernel.h"

enum {
  end_of_block = 256,
  symbol_count = 257,
  // Four codes and the bits left over from before fit in a word.
  longest_code = 14,
  // One byte in this many is counted. It has no factor in common with a pixel's size.
  sampling = 5,
};

// Below so many bits a byte, runs and repeats are worth looking for.
static const double least_noise = 2.5;

typedef struct {
  uint32_t count;
  int symbol;
} Leaf;

typedef struct {
  uint8_t lengths[symbol_count];
  uint16_t bits[symbol_count];
} Code;

typedef struct {
  uint8_t *next;
  uint64_t pending;
  unsigned count;
} BitWriter;

INLINE void put(BitWriter *writer, uint64_t bits, unsigned count) {
  writer->pending |= bits << writer->count;
  writer->count += count;
}

// Stores a whole word, of which only the complete bytes count.
INLINE void flush(BitWriter *writer) {
  memcpy(writer->next, &writer->pending, sizeof writer->pending);
  writer->next += writer->count / 8;
  writer->pending >>= writer->count & ~7u;
  writer->count &= 7;
}

// Huffman codes are sent from their highest bit, and all else from its lowest.
static uint16_t reversed(unsigned code, unsigned length) {
  return __builtin_bitreverse16((uint16_t)code) >> (16 - length);
}

static int by_count(const void *left, const void *right) {
  const Leaf *first = left;
  const Leaf *second = right;
  if (first->count != second->count) return first->count < second->count ? -1 : 1;
  return first->symbol - second->symbol;
}

// Huffman's algorithm on sorted leaves, each counted at least `least` times. Joined nodes come out
// sorted too, so two queues do. False if a code is too long.
static bool find_lengths(Code *code, const Leaf *leaves, uint32_t least) {
  enum { node_count = 2 * symbol_count - 1 };
  uint32_t weights[node_count] = {0};
  int parents[node_count];
  for (int at = 0; at < symbol_count; at++) weights[at] = leaves[at].count + least;

  int leaf = 0;
  int joined = symbol_count;
  for (int node = symbol_count; node < node_count; node++) {
    for (int side = 0; side < 2; side++) {
      bool takes_leaf = leaf < symbol_count && (joined == node || weights[leaf] <= weights[joined]);
      int child = takes_leaf ? leaf++ : joined++;
      weights[node] += weights[child];
      parents[child] = node;
    }
  }

  uint8_t depths[node_count] = {0};
  for (int node = node_count - 2; node >= 0; node--) {
    depths[node] = depths[parents[node]] + 1;
    if (depths[node] > longest_code) return false;
  }
  for (int at = 0; at < symbol_count; at++) code->lengths[leaves[at].symbol] = depths[at];
  return true;
}

// The canonical code of section 3.2.2.
static void assign_bits(Code *code) {
  unsigned next = 0;
  for (unsigned length = 1; length <= longest_code; length++) {
    for (int symbol = 0; symbol < symbol_count; symbol++) {
      if (code->lengths[symbol] == length) code->bits[symbol] = reversed(next++, length);
    }
    next <<= 1;
  }
}

// Returns the bits that a byte will take on average.
static double choose_code(Code *code, const uint8_t *input, size_t size) {
  Leaf leaves[symbol_count];
  for (int symbol = 0; symbol < symbol_count; symbol++) leaves[symbol] = (Leaf){.symbol = symbol};
  for (size_t at = 0; at < size; at += sampling) leaves[input[at]].count++;
  qsort(leaves, symbol_count, sizeof *leaves, by_count);
  for (uint32_t least = 1; !find_lengths(code, leaves, least); least *= 2) {}
  assign_bits(code);

  double bits = 0;
  for (int at = 0; at < symbol_count; at++) {
    bits += (double)leaves[at].count * code->lengths[leaves[at].symbol];
  }
  return bits * sampling / (double)size;
}

// Section 3.2.7. Each length is sent as four bits, so the three symbols for repeats get no code.
static void put_header(BitWriter *writer, const Code *code) {
  enum { dynamic_block = 2, length_symbols = 19, repeat_symbols = 3, length_bits = 4 };
  put(writer, dynamic_block << 1, 3);
  // The fewest symbols that there can be for literals and for distances, and all for lengths.
  put(writer, 0, 5 + 5);
  put(writer, length_symbols - 4, 4);
  for (int at = 0; at < length_symbols; at++) {
    put(writer, at < repeat_symbols ? 0 : length_bits, 3);
    flush(writer);
  }
  for (int symbol = 0; symbol < symbol_count; symbol++) {
    put(writer, reversed(code->lengths[symbol], length_bits), length_bits);
    flush(writer);
  }
  // The one distance is never used.
  put(writer, 0, length_bits);
  flush(writer);
}

KERNEL long tfx_deflate_noise(const uint8_t *restrict input, size_t size, uint8_t *restrict output) {
  Code code;
  if (choose_code(&code, input, size) < least_noise) return -1;
  BitWriter start = {.next = output};
  put_header(&start, &code);

  // A copy whose address is not taken stays in registers.
  BitWriter writer = start;
  size_t at = 0;
  for (; at + 4 <= size; at += 4) {
    // The four are joined first, so that they do not wait for the writer.
    BitWriter four = {0};
    for (size_t byte = at; byte < at + 4; byte++) {
      put(&four, code.bits[input[byte]], code.lengths[input[byte]]);
    }
    put(&writer, four.pending, four.count);
    flush(&writer);
  }
  for (; at < size; at++) put(&writer, code.bits[input[at]], code.lengths[input[at]]);
  put(&writer, code.bits[end_of_block], code.lengths[end_of_block]);
  flush(&writer);

  // An empty stored block ends on a whole byte: its type, padding, a length of 0 and its inverse.
  put(&writer, 0, 3);
  put(&writer, 0, -writer.count & 7);
  put(&writer, 0xFFFF0000, 32);
  flush(&writer);
  return writer.next - output;
}
