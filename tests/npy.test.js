import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { runInNewContext } from 'node:vm';
import { encode, parse, parseAll, toList } from 'npy-wasm';
import { counting, dict, npy, pack } from './support/build.js';
import { fixture, npyError } from './support/helpers.js';

const six = Float64Array.of(0, 1, 2, 3, 4, 5);

describe('headers', () => {
  for (const header of [
    "{'descr': '<f8', 'fortran_order': False, 'shape': (2L, 3L), }\n",
    "{'descr':'<f8','fortran_order':False,'shape':(2,3)}",
    "{'descr': '=f8', 'fortran_order': False, 'shape': (2,3,)}\n      ",
    "{'descr': 'float64', 'fortran_order': False, 'shape': (2, 3, )} \0\0\0\n",
    '{"shape": [2, 3], "fortran_order": False, "descr": "d"}',
    "\t{\r\n 'shape' : ( +2 ,\n0x3 ) , # rows, columns\n u'descr': '\\x3c' 'f\\70', r'fortran_order': (False)}",
    "{'descr': '<i4', 'fortran_order': False, 'shape': (0b10, 0o3), '\\u0064escr': '\\U0000003cf\\\n8'}",
  ]) {
    test(JSON.stringify(header), () => {
      for (const version of [1, 2, 3]) {
        assert.deepEqual(parse(npy(header, six, version)), {
          data: six,
          shape: [2, 3],
          dtype: 'float64',
          order: 'C',
          strides: [3, 1],
        });
      }
    });
  }

  test('spellings of types', () => {
    const names = {
      '<i1': 'int8',
      '>u1': 'uint8',
      '?': 'bool',
      b: 'int8',
      H: 'uint16',
      q: 'int64',
      e: 'float16',
      D: 'complex128',
      a3: 'S3',
      '<U0': 'U0',
      '<V2': 'bfloat16',
      '|V2': 'V2',
      '<V1': 'V1',
      '<f1': 'float8_e5m2',
      M8: 'datetime64',
      'timedelta64[1ns]': 'timedelta64[ns]',
      single: 'float32',
    };
    for (const [descr, name] of Object.entries(names))
      assert.equal(parse(npy(dict(descr, '(0,)'))).dtype, name, descr);
  });

  test('versions 1 and 2 are true Latin-1, and version 3 is UTF-8', () => {
    for (const version of [1, 2, 3])
      assert.equal(
        parse(npy(dict("[('\x80é', 'u1')]", '(0,)'), undefined, version)).fields[0].name,
        '\x80é',
      );
  });

  test("old NumPy's field metadata is ignored, and nested subarrays join", () => {
    const { fields } = parse(
      npy(dict("[('a', ('|u1', {'enum': {'X': 1.5e3}})), ('b', ('<i2', (2,)), 3)]", '(0,)')),
    );
    assert.deepEqual(
      fields.map(({ dtype, shape }) => [dtype, shape]),
      [
        ['uint8', []],
        ['int16', [3, 2]],
      ],
    );
  });

  for (const [header, code, message] of [
    ['[1]', 'format', /not a dict/],
    ["{'descr': '<f8', 'shape': ()}", 'format', /no 'fortran_order'/],
    [dict('<f8', "(), 'scale': 2"), 'format', /key other than/],
    [dict('<f8', '()', '1'), 'format', /neither True nor False/],
    [dict('<f8', '()', 'false'), 'format', /malformed at byte 34/],
    [dict('<f8', '(2, -3)'), 'format', /negative dimension, -3/],
    [dict('<f8', '(2.0,)'), 'format', /not a tuple of integers/],
    [dict('<f8', '(True,)'), 'format', /not a tuple of integers/],
    [dict('<f8', '(010,)'), 'format', /leading zero/],
    [dict('<f8', '(2 3)'), 'format', /expected a comma/],
    [dict('<f8', '(2*3,)'), 'format', /malformed/],
    [dict('<f8', '(4294967296, 4294967296)'), 'format', /overflows/],
    [dict('<f8', '(18446744073709551617,)'), 'format', /overflows/],
    [dict('<f8', '(0, 4294967296, 4294967296)'), 'format', /overflows/],
    [
      dict('<f8', '(1000000000000,)'),
      'truncated',
      /needs 8000000000000 bytes of data, and there are 48/,
    ],
    [dict('<f8', `(${'1,'.repeat(65)})`), 'limit', /65 dimensions/],
    [dict('<f3', '()'), 'unsupported', /unknown dtype "<f3"/],
    [dict('<M8[xs]', '()'), 'unsupported', /unknown dtype/],
    [dict('\x1b[2J', '()'), 'unsupported', /"\\u001b\[2J"/],
    [dict("[('a', 'u1'), ('a', 'u1')]", '()'), 'format', /"a" occurs twice/],
    [dict("[('a', 'V2000000000'), ('b', 'V2000000000')]", '()'), 'format', /too large/],
    [dict("[('a',)]", '()'), 'format', /a field is not/],
    [`${dict('<f8', '()')} 1`, 'format', /expected the end/],
    ["{'descr': __import__('os')}", 'format', /malformed/],
    ["{'descr': '<f8", 'format', /closing quote/],
  ]) {
    test(`refuses ${JSON.stringify(header).slice(0, 90)}`, () =>
      assert.throws(() => parse(npy(header, six)), npyError(code, message)));
  }

  test('refuses a version from the future', () => {
    assert.throws(
      () => parse(npy(dict('<f8', '()'), six, 4)),
      npyError('unsupported', /version 4.0/),
    );
  });
});

describe('data', () => {
  test('is a view when the bytes are already right, unless a copy is asked for', () => {
    const bytes = fixture('matrix.npy');
    assert.equal(parse(bytes).data.buffer, bytes.buffer);
    assert.equal(parse(bytes, { slice: '1:' }).data.buffer, bytes.buffer);
    assert.equal(parse(bytes, { copy: true }).data.buffer.byteLength, 48);
  });

  test('comes from any buffer, of any realm', () => {
    const bytes = fixture('matrix.npy');
    const buffers = [
      new ArrayBuffer(bytes.length),
      new SharedArrayBuffer(bytes.length),
      runInNewContext(`new ArrayBuffer(${bytes.length})`),
    ];
    for (const buffer of buffers) {
      new Uint8Array(buffer).set(bytes);
      assert.deepEqual(toList(parse(buffer))[2], [8, 9, 10, 11]);
    }
  });

  test('float16 widens to its values', () => {
    assert.deepEqual(
      parse(fixture('float16.npy')).data,
      Float32Array.of(1, -2.5, 65504, 2 ** -24, Infinity, NaN),
    );
  });

  test("Fortran order is kept only with order: 'keep'", () => {
    const { data, order, strides } = parse(fixture('fortran.npy'), { order: 'keep' });
    assert.deepEqual([order, strides, [...data.subarray(0, 3)]], ['F', [1, 2, 6], [0, 12, 4]]);
    assert.equal(parse(npy(dict('<f8', '(6,)', 'True'), six), { order: 'keep' }).order, 'C');
  });

  test('transposes every item size across several tiles', () => {
    const [rows, columns] = [1031, 301];
    for (const size of [1, 2, 3, 4, 8, 16]) {
      const stored = new Uint8Array(rows * columns * size).map(
        (_, i) => Math.imul(i, 0x9e3779b1) >>> 24,
      );
      const expected = stored.map((_, i) => {
        const item = Math.floor(i / size);
        return stored[((item % columns) * rows + Math.floor(item / columns)) * size + (i % size)];
      });
      const { data } = parse(npy(dict(`|V${size}`, `(${rows}, ${columns})`, 'True'), stored));
      assert.ok(Buffer.from(data).equals(expected), `items of ${size} bytes`);
    }
  });

  test('any non-zero bool byte is true', () => {
    const bytes = npy(dict('|b1', '(3,)'), Uint8Array.of(0, 2, 255));
    assert.deepEqual(toList(parse(bytes)), [false, true, true]);
    assert.deepEqual(parse(bytes, { dtype: 'float32' }).data, Float32Array.of(0, 1, 1));
  });

  test('results survive the growth of wasm memory, and later calls', () => {
    const first = parse(fixture('float16.npy'));
    const before = structuredClone(first);
    parse(npy(dict('<f8', '()') + ' '.repeat(7e6), six, 2));
    parse(fixture('fortran.npy'));
    assert.deepEqual(first, before);
  });

  test('arrays that follow one another are all read, and other trailing bytes are not', () => {
    const bytes = pack(
      fixture('ragged.npy'),
      fixture('scalar.npy'),
      fixture('weights.npy'),
      fixture('bytes.npy'),
      'junk',
    );
    assert.deepEqual(
      [...parseAll(bytes)].map(([name, { dtype }]) => `${name} ${dtype}`),
      ['arr_0 object', 'arr_1 int64', 'arr_2 object', 'arr_3 S3'],
    );
    assert.equal(parse(bytes).shape[0], 3);
    assert.equal(parse(bytes, { name: 'arr_1' }).data[0], -(2n ** 62n));
    assert.throws(() => parseAll(bytes.subarray(0, -6)), npyError('truncated', /"arr_3"/));
  });
});

test("np.save's own spelling of a header reads as any other spelling does", () => {
  const outcome = (header) => {
    try {
      return parse(npy(header, new Uint8Array(96).fill(1)));
    } catch (error) {
      return error.code;
    }
  };
  const shapes = [
    '()',
    '(6,)',
    '(6)',
    '(2, 3)',
    '(2,3,)',
    '(0, 3)',
    '(03,)',
    '(2 3)',
    '(2,,)',
    '(,)',
  ];
  shapes.push(
    '(2L,)',
    '(1_0,)',
    `(0, ${2 ** 53})`,
    `(${'1, '.repeat(64)})`,
    `(${'1, '.repeat(65)})`,
  );
  for (const descr of ['<f4', '>i2', '|S3', '<M8[15ms]', '<f\\x34', '<f3', '']) {
    for (const shape of shapes) {
      for (const end of ['', `${' '.repeat(20)}\n`, `${' '.repeat(20)}x\n`]) {
        const header = dict(descr, shape) + end;
        assert.deepEqual(outcome(header), outcome(header.replace('{', '{ ')), header);
      }
    }
  }
});

describe('gzip', () => {
  const array = counting(3000, 100);
  const zipped = gzipSync(encode(array));

  test('is seen through, in one piece or several', () => {
    assert.deepEqual(parse(zipped).data, array.data);
    assert.deepEqual(toList(parse(zipped, { slice: '-1, :2' })), [299900, 299901]);
    const pieces = [encode(array).subarray(0, 999), encode(array).subarray(999)].map((piece) =>
      gzipSync(piece),
    );
    assert.deepEqual(parse(pack(...pieces, '\0\0')).data, array.data);
    for (const name of ['weights.npy', 'pair-deflated.npz', 'model.safetensors'])
      assert.deepEqual(parseAll(gzipSync(fixture(name))), parseAll(fixture(name)));
  });

  test('may have padding between its pieces, but no piece is passed over', () => {
    const [first, second] = [[1], [2]].map((values) => gzipSync(encode(values)));
    assert.deepEqual([...parseAll(pack(first, '\0\0\0', second)).values()].map(toList), [[1], [2]]);
    assert.deepEqual(toList(parse(pack(first, '\r\n'))), [1]);
    assert.throws(() => parseAll(pack(first, 'junk')), npyError('format', /gzip header/));
    assert.throws(() => parseAll(pack(first, second.subarray(0, 2))), npyError('truncated'));
    for (const at of [0, 1, 2, 3]) {
      const damaged = second.map((byte, i) => (i === at ? byte ^ 0x20 : byte));
      assert.throws(() => parseAll(pack(first, damaged)), npyError('format', /gzip header/));
    }
  });

  test('has its checksum checked behind trailing bytes, and may have a name', () => {
    const plain = gzipSync(pack(encode([1]), new Uint8Array(400_000)));
    const named = pack(
      plain.subarray(0, 3),
      [4 | 8, 1],
      plain.subarray(4, 10),
      [2, 2],
      'xxa.npy\0',
      plain.subarray(10),
    );
    assert.equal(parse(named).data[0], 1);
    named[named.length - 6] ^= 1;
    assert.throws(() => parse(named), npyError('checksum'));
  });

  test('has its checksum checked', () => {
    const damaged = Buffer.from(zipped);
    damaged[damaged.length - 6] ^= 1;
    assert.throws(() => parse(damaged), npyError('checksum'));
    assert.throws(() => parse(zipped.subarray(0, -4)), npyError('truncated'));
  });
});

describe('other things that people pass', () => {
  for (const [input, code, message] of [
    ['', 'truncated', /empty/],
    ['\xef\xbb\xbf\n <!DOCTYPE html><title>404</title>', 'format', /HTML/],
    ['version https://git-lfs.github.com/spec/v1\noid sha256:0', 'format', /Git LFS pointer/],
    ['\x80\x04\x95pickle', 'unsupported', /a pickle file; use load/],
    ['\xef\xbf\xbdNUMPY\x01\x00', 'format', /handled as text/],
    ['\x89HDF\r\n', 'format', /HDF5/],
    ['1,2\n3,4\n', 'format', /parseText/],
  ]) {
    test(String(message), () => assert.throws(() => parse(pack(input)), npyError(code, message)));
  }

  test('a wrong argument or option is named', () => {
    const bytes = fixture('matrix.npy');
    assert.throws(() => parse('a.npy'), npyError('argument', /use load/));
    assert.throws(
      () => parse(bytes, { dytpe: 'f4' }),
      npyError('argument', /unknown option "dytpe"/),
    );
    assert.throws(() => parse(bytes, { order: 'F' }), npyError('argument', /"C" or "keep"/));
    assert.throws(
      () => parse(bytes, { dtype: 'float' + 24 }),
      npyError('argument', /unknown dtype/),
    );
    assert.throws(() => parse(bytes, { format: 'npz' }), npyError('format', /is npy, not npz/));
    assert.throws(() => parse(bytes, { shape: [12] }), npyError('argument', /reshape/));
    assert.throws(() => parse(bytes, 'x'), npyError('argument', /options must be an object/));
    assert.throws(() => parse(bytes, null), npyError('argument'));
    assert.throws(() => parseAll(bytes, { name: 'x' }), npyError('argument'));
  });
});

test('an error from another copy of the library is an NpyError too', async () => {
  const { NpyError: Copy } = await import('../js/base/errors.js?copy');
  assert.throws(
    () => parse(pack('?')),
    (error) => error instanceof Copy && error.constructor !== Copy,
  );
  assert.ok(!(new Error() instanceof Copy));
  assert.ok(!(new Copy('io', '') instanceof class extends Copy {}));
});
