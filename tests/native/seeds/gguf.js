import { gguf } from '../../support/models.js';
import { seeded } from '../../support/random.js';

const entries = [
  ['general.alignment', 'u32', 8],
  ['n', 'i64', -1],
  [
    'a',
    'array',
    [
      'array',
      [
        ['string', ['é']],
        ['f32', [1]],
      ],
    ],
  ],
];

/** One file for each type id. */
export default Array.from({ length: 44 }, (_, type) =>
  gguf({
    entries: type % 4 ? entries.slice(0, 1) : entries,
    alignment: 8,
    bigEndian: type === 4,
    tensors: [
      { name: 'b', shape: [], type: 0, data: Float32Array.of(1) },
      { name: 'w', shape: [1, 256], type, data: seeded(type).bytes(300) },
    ],
  }),
);
