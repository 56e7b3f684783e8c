import {
  attribute,
  external,
  field,
  floatField,
  initializer,
  node,
  onnx,
  packed,
  tensor,
} from '../../support/models.js';

const sparse = [
  field(1, tensor('s', 22, [2], field(9, [0x21]))),
  field(2, tensor('', 7, [2, 2], packed(7, [0, 1, 1, 0]))),
  packed(3, [2, 2]),
];
const graphs = [
  initializer('f', 1, [3], floatField(4, 1), field(12, 'doc'), field(4, Float32Array.of(2, 3))),
  initializer('d', 11, [1], field(10, Float64Array.of(2))),
  initializer('i', 3, [9], field(5, -1), packed(5, [-1, -2, -3, -4, 5, 6, 7, 300])),
  initializer('two', 26, [5], packed(5, [228, 1])),
  initializer('words', 8, [2], field(6, 'é'), field(6, '')),
  initializer('out', 1, [1], external({ location: 'a', offset: 4, length: 4 })),
  field(15, ...sparse),
  node('Constant', 'c', attribute('sparse_value', field(22, ...sparse))),
  node('Constant', 'c', attribute('value', field(5, tensor('', 13, [], field(11, 1))))),
  node('Constant', 'c', attribute('value_ints', field(8, 1), packed(8, [300, 2]))),
  node('Constant', 'c', attribute('value_strings', field(9, 'a'))),
];

export default [
  ...graphs.map((graph) => onnx(graph)),
  Buffer.concat([
    onnx(node('If', 'x', attribute('g', field(6, graphs[0])))),
    field(25, field(7, field(4, 'Constant'), attribute('value_float', floatField(2, 1)))),
    field(14, field(1, 'key'), field(2, 'value')),
  ]),
];
