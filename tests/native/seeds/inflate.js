import { constants, deflateRawSync } from 'node:zlib';
import { pack } from '../../support/build.js';
import { seeded } from '../../support/random.js';

const random = seeded(1);
const data = Uint8Array.from({ length: 3000 }, () => 20 * random() ** 3);
const index = Buffer.alloc(70);
index.write('PK\x03\x04');
[1, 8, 1 << 15, 8, 3000, 0, 70, 0, 0x31435243].forEach((word, i) =>
  index.writeUInt32LE(word, 30 + 4 * i),
);

export default [
  index,
  ...[{ level: 0 }, { memLevel: 1 }, { strategy: constants.Z_FIXED }, {}].map((options) =>
    deflateRawSync(data, options),
  ),
].map((bytes) => pack(Uint8Array.of(3000 % 256, 3000 >> 8, 0), bytes));
