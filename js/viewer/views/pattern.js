// Where a sparse matrix has stored entries.
/** @import { SparseMatrix } from '../../index.js' */
/** @import { Context, Selection } from '../internal.js' */
import { cellsOf, range, sizeOf, sliceOf } from '../data/selection.js';
import { countEntries, sliceSparse } from '../data/sparse.js';
import { SERIES_COLOURS, paint, paletteOf } from '../scales.js';
import { counted, formatBrief } from '../text.js';
import { canvasOf } from '../ui/dom.js';
import { describeValue, prober } from './probe.js';
import { Raster } from './raster.js';

/** A lone entry is about this many pixels wide, so that it can be seen. */
const DOT = 3;

export class Pattern extends Raster {
  /** @param {Context} context */
  constructor(context) {
    super(context);
    this.probe = prober(context, (_, at, signal) => this.#describe(at, signal));
  }

  /** @type {Raster['load']} */
  async load(task) {
    const { dataset, drawn } = this.context;
    const sparse = /** @type {SparseMatrix} */ (dataset.sparse);
    const [x, y] = this.window(1 / DOT).map((item) => ({
      ...item,
      pool: Math.ceil((item.stop - item.start) / item.cells),
    }));
    const counts = await countEntries(sparse, [y, x], task);
    const colouring = {
      edges: Float64Array.of(1),
      palette: paletteOf(['transparent', SERIES_COLOURS[0]]),
    };
    const pixels = await paint({ mean: counts, channels: 1 }, colouring, task);
    this.bitmap = { canvas: canvasOf(pixels, cellsOf(x)), x, y };
    this.draw();
    const stored = dataset.entries?.info.size ?? 0;
    const share = formatBrief((100 * stored) / dataset.info.size, 2);
    drawn(
      `${sparse.format.toUpperCase()}, ${counted(stored, 'stored entry', 'stored entries')} (${share}%).`,
    );
  }

  /**
   * A cell's one entry, or how many it has.
   * @type {(at: Selection, signal: AbortSignal) => Promise<string>}
   */
  async #describe(at, signal) {
    if (!this.bitmap) return '';
    const cell = [this.bitmap.y, this.bitmap.x].map(({ start, pool }, i) => {
      const first = Math.max(0, start + pool * Math.floor((Number(at[i]) - start) / pool));
      return range(first, Math.min(first + pool, this.context.dataset.info.shape[i]));
    });
    const sparse = /** @type {SparseMatrix} */ (this.context.dataset.sparse);
    const { coords } = await sliceSparse(sparse, cell, { signal });
    const [count] = coords[0].shape;
    const isPoint = sizeOf(cell) === 1;
    if (count !== 1 && !(count && isPoint))
      return `[${sliceOf(isPoint ? at : cell)}]: ${counted(count, 'stored entry', 'stored entries')}`;
    const index = cell.map(({ start }, i) => start + Number(coords[i].data[0]));
    return describeValue(this.context, index, signal);
  }
}
