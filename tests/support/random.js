/** A seeded generator of numbers in [0, 1), with helpers. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  const random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (Math.imul(state, 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
  random.below = (limit) => Math.floor(random() * limit);
  random.pick = (items) => items[random.below(items.length)];
  random.bytes = (length) => new Uint8Array(length).map(() => random.below(256));
  return random;
}
