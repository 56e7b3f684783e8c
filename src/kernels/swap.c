/* Changes byte order. */
#include "base/simd.h"
#include "kernels/kernels.h"

/* Flipping the low bits of a byte's index reverses each group of `width`. */
#define REVERSED(v, m)                                                                           \
  SHUFFLE(v, v, 0 ^ (m), 1 ^ (m), 2 ^ (m), 3 ^ (m), 4 ^ (m), 5 ^ (m), 6 ^ (m), 7 ^ (m), 8 ^ (m), \
          9 ^ (m), 10 ^ (m), 11 ^ (m), 12 ^ (m), 13 ^ (m), 14 ^ (m), 15 ^ (m))

#define SWAP_ALL(width) \
  for (size_t i = 0; i < size / VECTOR_BYTES; i++) out[i] = REVERSED(in[i], (width) - 1)

void swap_bytes(void *to, const void *from, size_t size, u32 width) {
  u8x16 *out = to;
  const u8x16 *in = from;
  switch (width) {
    case 2: SWAP_ALL(2); break;
    case 4: SWAP_ALL(4); break;
    case 8: SWAP_ALL(8); break;
    default: SWAP_ALL(16);
  }
}
