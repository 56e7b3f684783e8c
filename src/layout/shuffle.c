/* A Feistel network permutes the numbers of some even count of bits. Applying it again whenever
 * the result is out of range permutes the numbers below `length`. */
#include "layout/shuffle.h"

/* With fewer bits or rounds, some orders would be much likelier than others. */
constexpr int MIN_HALF_BITS = 4;
constexpr int ROUNDS = 8;

/* SplitMix64's mixing function. */
static u64 mix(u64 bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

u64 shuffled_row(u64 place, u64 length, u64 seed) {
  u32 half_bits = MIN_HALF_BITS;
  while ((length - 1) >> 2 * half_bits) half_bits++;
  u64 mask = (1ULL << half_bits) - 1, key = mix(seed + 1);
  do {
    u64 high = place >> half_bits, low = place & mask;
    for (u64 round = 0; round < ROUNDS; round++) {
      u64 mixed = high ^ (mix(key + (round << 32 | low)) & mask);
      high = low;
      low = mixed;
    }
    place = high << half_bits | low;
  } while (place >= length);
  return place;
}
