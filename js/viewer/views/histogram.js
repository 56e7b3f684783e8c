// The distribution of the whole array, with its statistics.
/** @import { Summary } from '../data/summary.js' */
/** @import { Context, Dataset } from '../internal.js' */
import { scaleLinear } from '../built/libraries.js';
import { isComplex } from '../data/kinds.js';
import { costOf, isSample, stages } from '../data/sampling.js';
import { knownSurvey } from '../data/scan.js';
import { everything } from '../data/selection.js';
import { summarise } from '../data/summary.js';
import { formatFigures } from '../figures.js';
import { SERIES_COLOURS, scaleFor, ticksOf } from '../scales.js';
import { counted, describeSample, digitsFor, formatBrief, formatCount } from '../text.js';
import { ARROWS, clamp, h, onKeys } from '../ui/dom.js';
import { Figure, widthOfTicks } from '../ui/figure.js';

/** The last summary of an array for each part and trimming, which outlasts the view. @type {WeakMap<Dataset, Record<string, Summary>>} */
const summaries = new WeakMap();

export class Histogram {
  #figure = new Figure();
  #list = h('dl', { className: 'statistics', 'aria-label': 'Statistics' });
  element = h('div', 'histogram', this.#list, this.#figure.element);
  #context;
  /** @type {Summary | undefined} */
  #summary;
  #cursor = -1;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const figure = this.#figure;
    figure.canvas.onpointermove = (event) =>
      this.#point(Math.floor((figure.pointOf(event)[0] / figure.frame.width) * this.#bins));
    figure.canvas.onpointerleave = () => (figure.outline(), context.readout(''));
    onKeys(figure.element, ({ key }) => {
      const [across] = ARROWS[key] ?? [];
      if (across) this.#point(this.#cursor + across);
      return !!across;
    });
  }

  get #bins() {
    return (this.#summary?.edges.length ?? 1) - 1;
  }

  selection() {
    return everything(this.#context.dataset.info.shape);
  }

  refresh(readsAll = false) {
    const { dataset, settings, activity } = this.#context;
    const key = `${settings.part} ${settings.trim}`;
    // Whoever has read every value once is not given a sample afterwards.
    readsAll ||= !!knownSurvey(dataset, settings.part);
    const selection = this.selection().map((item) => ({ ...item, cells: Infinity }));
    activity.run(async (task) => {
      let summary = summaries.get(dataset)?.[key];
      if (summary && !(readsAll && summary.sampleSize)) return this.#show(summary);
      for (const plan of stages(dataset, selection, readsAll)) {
        if (isSample(plan) && (readsAll || dataset.isInMemory)) continue;
        const budget = isSample(plan) ? costOf(dataset.info, plan) : undefined;
        this.#show((summary = await summarise(dataset, settings, task, budget)));
      }
      if (summary) summaries.set(dataset, { ...summaries.get(dataset), [key]: summary });
    });
  }

  /** @param {Summary} summary */
  #show(summary) {
    const { counts, sampleSize } = (this.#summary = summary);
    this.#listFigures(summary);
    this.#draw(summary);
    const outside = counts[0] + counts[counts.length - 1];
    const notes = [
      sampleSize && describeSample(sampleSize, this.#context.dataset.info.size),
      outside && `The bars leave out ${counted(outside, 'outlier')}.`,
    ];
    this.#context.drawn(notes.filter(Boolean).join(' '), !!sampleSize);
  }

  /** @param {Summary} summary */
  #listFigures({ figures, hidden, isWhole, sampleSize }) {
    const rows = {
      ...formatFigures(figures, this.#context.dataset.info),
      count: formatCount(figures.count),
      zeros: formatCount(figures.zeros),
      ...(!isWhole && { NaN: formatCount(figures.nan), Inf: formatCount(figures.inf) }),
      ...(hidden && { masked: formatCount(hidden) }),
    };
    this.#list.replaceChildren(
      ...Object.entries(rows).map(([name, text]) =>
        h('div', {}, h('dt', {}, sampleSize ? `${name} in sample` : name), h('dd', {}, text)),
      ),
    );
  }

  /** @param {Summary} summary */
  #draw({ edges, counts, isWhole, sampleSize }) {
    const { dataset, settings } = this.#context;
    const figure = this.#figure;
    const bars = counts.subarray(1, -1);
    const y = scaleFor(0, Math.max(1, ...bars), settings.log ? 0.5 : undefined);
    const ticks = ticksOf(y, figure.element.clientHeight / 60, true);
    const { width, height } = figure.layout({ left: Math.max(48, widthOfTicks(ticks)) });
    y.range([height, 8]);
    const pen = figure.clear();
    const step = width / bars.length;
    pen.fillStyle = SERIES_COLOURS[0];
    bars.forEach((count, bin) => {
      const top = Math.min(y(count), height - 1);
      if (count) pen.fillRect(bin * step, top, step > 4 ? step - 1 : step, height - top);
    });
    const x = scaleLinear([edges[0], edges[bars.length]], [0, width]);
    figure.xAxis(x, isComplex(dataset.info) ? settings.part : 'value', isWhole);
    figure.yAxis(y, sampleSize ? 'count in sample' : 'count', ticks);
  }

  /** @param {number} bin */
  #point(bin) {
    if (!this.#summary) return;
    const { edges, counts, isWhole } = this.#summary;
    const { width, height } = this.#figure.frame;
    bin = this.#cursor = clamp(bin, 0, this.#bins - 1);
    const [from, to] = edges.subarray(bin);
    const digits = digitsFor(from, [10 * (to - from)]);
    const [low, high] = isWhole
      ? [from + 0.5, to - 0.5].map(Math.round)
      : [from, to].map((edge) => formatBrief(edge, digits));
    this.#figure.outline([(bin * width) / this.#bins, 0, width / this.#bins, height]);
    this.#context.readout(
      `${low === high ? low : `${low} to ${high}`}: ${counted(counts[bin + 1], 'value')}`,
    );
  }
}
