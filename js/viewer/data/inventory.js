// Learns about every array of a file in the background: first its header, and on request its figures.
/** @import { Stats } from '../../index.js' */
/** @import { Catalogue, Info } from '../internal.js' */
import { messageOf } from '../messages.js';
import { isNumeric } from './kinds.js';
import { pause } from './pause.js';

const READERS = 3;
/** A larger pickle is searched for arrays only once it is shown. */
const MAX_UNASKED_PICKLE = 16 << 20;

/** The bytes that an array's values take up. @param {Info} info */
export const bytesOf = (info) => (info.quantization && info.storedBytes) || info.bytes;

export class Inventory {
  /** Each header, or why it cannot be read. @type {Map<string, Info | string | undefined>} */
  infos = new Map();
  /** Each array's statistics, or why it has none. @type {Map<string, Stats | string | undefined>} */
  figures = new Map();
  /** The names whose headers are wanted first. @type {string[]} */
  urgent = [];
  /** Called often, as news arrives. */
  onChange = () => {};
  /** The pickled members that have been searched for arrays. @type {Set<string>} */
  #searched = new Set();
  /** What is listed only to show other arrays together, and so is not counted. */
  #wholes;
  #unread;
  #signal;
  /** @type {AbortController | undefined} */
  #measuring;

  /**
   * @param {Catalogue} catalogue
   * @param {AbortSignal} signal ends its work
   */
  constructor(catalogue, signal) {
    this.catalogue = catalogue;
    /** It is replaced whenever it grows. */
    this.names = catalogue.names;
    this.members = new Set(catalogue.members);
    this.#wholes = new Set(this.names.filter((name) => !this.members.has(name)));
    this.#unread = this.names.values();
    this.#signal = signal;
    for (let i = 0; i < READERS; i++) this.#readHeaders().catch(() => {});
  }

  /** @param {string} name */
  isCounted(name) {
    return !this.#wholes.has(name);
  }

  /** @param {string[]} names */
  totalsOf(names) {
    const totals = { arrays: 0, values: 0, bytes: 0, bad: 0, waiting: 0, nan: 0, inf: 0 };
    for (const name of names) {
      if (!this.isCounted(name)) continue;
      const [info, figures] = [this.infos.get(name), this.figures.get(name)];
      totals.arrays++;
      if (typeof info !== 'object') {
        totals[info ? 'bad' : 'waiting']++;
        continue;
      }
      totals.values += info.size;
      totals.bytes += bytesOf(info);
      if (typeof figures !== 'object') continue;
      totals.nan += figures.nan;
      totals.inf += figures.inf;
    }
    return totals;
  }

  #nextUnread() {
    for (const name of this.#unread) if (!this.infos.has(name)) return name;
  }

  async #readHeaders() {
    for (;;) {
      await pause({ signal: this.#signal });
      const name = this.urgent.find((other) => !this.infos.has(other)) ?? this.#nextUnread();
      if (name === undefined) return;
      this.infos.set(name, undefined);
      const info = await this.catalogue.info(name).catch(messageOf);
      const isPickle = typeof info === 'object' && info.kind === 'object';
      if (isPickle && info.bytes <= MAX_UNASKED_PICKLE) await this.listParts(name);
      this.infos.set(name, info);
      this.onChange();
    }
  }

  /** Lists the arrays inside a pickled member after it. @param {string} member */
  async listParts(member) {
    if (this.#searched.has(member) || !this.members.has(member)) return;
    this.#searched.add(member);
    const parts = [];
    try {
      for await (const { name, info, error } of this.catalogue.listArrays?.(member) ?? []) {
        if (this.members.has(name)) continue;
        parts.push(name);
        this.infos.set(name, info ?? messageOf(error));
      }
    } catch {
      // A pickle that cannot be read says why when it is shown.
      return;
    }
    if (!parts.length) return;
    this.#wholes.add(member);
    const end = this.names.indexOf(member) + 1;
    this.names = this.names.slice(0, end).concat(parts, this.names.slice(end));
    this.onChange();
  }

  get isMeasuring() {
    return !!this.#measuring;
  }

  /** Reads every array that has no figures yet. */
  async measure() {
    if (this.#measuring) return;
    const stop = (this.#measuring = new AbortController());
    const signal = AbortSignal.any([stop.signal, this.#signal]);
    for (let names; names !== this.names;) {
      const unread = (names = this.names).values();
      const work = async () => {
        for (const name of unread) if (!signal.aborted) await this.#measureOne(name, signal);
      };
      await Promise.all(Array.from({ length: READERS }, work));
    }
    if (this.#measuring === stop) this.stopMeasuring();
  }

  stopMeasuring() {
    this.#measuring?.abort();
    this.#measuring = undefined;
    this.onChange();
  }

  /** @type {(name: string, signal: AbortSignal) => Promise<void>} */
  async #measureOne(name, signal) {
    if (this.figures.has(name) || !this.isCounted(name)) return;
    try {
      await pause({ signal });
      const hasNumbers = isNumeric(await this.catalogue.info(name));
      this.figures.set(name, hasNumbers ? await this.catalogue.stats(name, { signal }) : undefined);
    } catch (error) {
      if (!signal.aborted) this.figures.set(name, messageOf(error));
    }
    this.onChange();
  }
}
