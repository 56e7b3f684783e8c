// The class behind each tab.
/** @import { Context, View, ViewName } from '../internal.js' */
import { Gallery } from './gallery.js';
import { Heatmap } from './heatmap.js';
import { Histogram } from './histogram.js';
import { Line } from './line.js';
import { Pattern } from './pattern.js';
import { Table } from './table.js';
import { Tree } from './tree.js';
import { Value } from './value.js';

/** @type {Record<ViewName, new (context: Context) => View>} */
export const VIEWS = {
  value: Value,
  line: Line,
  heatmap: Heatmap,
  image: Heatmap,
  grid: Gallery,
  pattern: Pattern,
  entries: Table,
  table: Table,
  histogram: Histogram,
  tree: Tree,
};
