/* Deflate blocks with matches, which the libraries find. */
#pragma once

#include "base/memory.h"

constexpr int DEFLATE_HISTORY = 32 << 10;

enum {
  MAX_LEVEL = 12, /* the levels from 1 to this are libdeflate's */
  LEVEL_FAIR,     /* libdeflate, searching about half as deep as zlib does */
  LEVEL_DEEP,     /* and about as deep */
  LEVEL_ZLIB,     /* zlib at its default, as NumPy uses it */
  LEVEL_RUNS,     /* zlib, matching only runs of one byte */
};

/* Room for any way of deflating `size` bytes. */
u8 *deflate_scratch(size_t size);

/* Matches may refer back as far as `earliest`. Returns the end of the output, a byte boundary. */
u8 *write_matches(u8 *to, Bytes input, const u8 *earliest, int level, bool is_last);

size_t deflated_size(Bytes input, const u8 *earliest, int level);

/* The fastest level that comes within 1% of zlib's size on a sample of this input. */
int choose_level(Bytes input, const u8 *earliest);
