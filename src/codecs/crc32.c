/* Wasm has no carry-less multiply, so this folds with XORs alone.
 *
 * x^300 + x^155 + x^117 + x^89 + 1 is a multiple of the CRC polynomial, and so is its 128th power,
 * in which every exponent counts 16-byte vectors. Dividing a message by that leaves a remainder
 * of 300 vectors with the same CRC, and the division is four XORs a vector. */
#include "codecs/crc32.h"

#include "base/simd.h"

#include <zlib.h>

constexpr int DEGREE = 300;
constexpr int LAG_A = 300 - 155;
constexpr int LAG_B = 300 - 117;
constexpr int LAG_C = 300 - 89;
constexpr int BATCH = 1024;

static const u32 POLYNOMIAL = 0xEDB88320;

/* What a byte adds to the CRC when 0 to 7 more follow it. */
static u32 effects[8][256];

static void fill_effects() {
#pragma clang loop vectorize(disable)
  for (u32 byte = 0; byte < 256; byte++) {
    for (u32 bit = 0, crc = byte; bit < 64; bit++)
      effects[bit / 8][byte] = crc = crc >> 1 ^ (crc & 1) * POLYNOMIAL;
  }
}

/* For short inputs and for the remainder. Unlike zlib's loop, it spends no time on alignment. */
[[gnu::noinline]] static u32 update_by_words(u32 crc, const u8 *at, size_t size) {
  if (!effects[0][1]) fill_effects();
  crc = ~crc;
  for (; size >= 8; size -= 8, at += 8) {
    u32 low = load_u32(at) ^ crc;
    crc = effects[3][at[4]] ^ effects[2][at[5]] ^ effects[1][at[6]] ^ effects[0][at[7]];
    crc ^= (effects[7][(u8)low] ^ effects[6][(u8)(low >> 8)]) ^
           (effects[5][(u8)(low >> 16)] ^ effects[4][low >> 24]);
  }
  for (; size > 0; size--) crc = crc >> 8 ^ effects[0][(u8)crc ^ *at++];
  return ~crc;
}

/* The last DEGREE vectors of the quotient, then room for a batch more. */
static u8x16 quotient[DEGREE + BATCH];

static void divide(const u8x16 *message, size_t count) {
  u8x16 *q = quotient;
#pragma clang loop unroll_count(4)
  for (size_t i = 0; i < count; i++, q++)
    q[DEGREE] = message[i] ^ q[DEGREE - LAG_A] ^ q[DEGREE - LAG_B] ^ q[DEGREE - LAG_C] ^ q[0];
}

u32 update_crc32(u32 crc, Bytes bytes) {
  size_t vectors = bytes.size / VECTOR_BYTES;
  if (vectors / 2 < DEGREE) return update_by_words(crc, bytes.data, bytes.size);

  /* The running CRC is XORed into the first bytes. This slot reaches the first vector only. */
  memset(quotient, 0, sizeof(u8x16) * DEGREE);
  quotient[0] = (u8x16)(u32x4){~crc};
  const u8x16 *message = (const u8x16 *)bytes.data;
  for (size_t left = vectors - DEGREE, count; left > 0; left -= count, message += count) {
    count = MIN(left, BATCH);
    divide(message, count);
    memmove(quotient, quotient + count, sizeof(u8x16) * DEGREE);
  }

  u8x16 last[DEGREE];
  memset(quotient + DEGREE, 0, sizeof last);
  for (size_t i = 0; i < DEGREE; i++)
    last[i] = message[i] ^ quotient[i + DEGREE - LAG_A] ^ quotient[i + DEGREE - LAG_B] ^
              quotient[i + DEGREE - LAG_C] ^ quotient[i];
  crc = update_by_words(UINT32_MAX, (const u8 *)last, sizeof last);
  return update_by_words(crc, (const u8 *)(message + DEGREE), bytes.size % VECTOR_BYTES);
}

void check_crc32(u32 found, i64 recorded) {
  if (found == recorded || recorded == NO_CRC) return;
  fail(ERROR_CHECKSUM, "the data is corrupt: its CRC-32 is %llu, but the archive records %llu",
       (u64)found, (u64)recorded);
}

u32 combine_crc32(u32 first, u32 second, u64 length) {
  constexpr int STEP = 1 << 30; /* zlib's lengths are 32 bits here */
  for (; length > STEP; length -= STEP) first = crc32_combine(first, 0, STEP);
  return crc32_combine(first, second, (z_off_t)length);
}
