/** @file The panel of costs: a tick by system, and the most expensive script callbacks. */
/** @import { Child, Leaf } from './dom.js' */
/** @import { Located } from './types.js' */
import { traceLink } from './callbacks.js';
import { el } from './dom.js';
import { post } from './link.js';
import { capitalised, heading, meter, pairs, where } from './widgets.js';

/** Readings that are averaged. */
const KEPT = 12;
const MOST_CALLBACKS = 12;
const COUNTS = ['thinks', 'searches', 'expansions', 'looks', 'rays', 'script_rays', 'path_queries', 'noises'];

/**
 * @typedef {object} Reading
 * @property {object} profile
 * @property {number} profile.ticks
 * @property {number} profile.worst
 * @property {{name: string, seconds: number}[]} profile.systems
 * @property {(Located & {name: string, seconds: number})[]} profile.callbacks
 * @property {Record<string, number>} statistics
 * @property {number} polls
 * @property {number} polling seconds
 */

/** @type {Reading[]} */
const readings = [];
let refusal = '';

export async function askCosts() {
  const { ok, text } = await post('costs');
  refusal = ok ? '' : text;
  /** @type {Reading | undefined} */
  const reading = ok ? JSON.parse(text) : undefined;
  // The first of a series has timed nothing, and counts from another time.
  if (reading?.polls === 0) readings.length = 0;
  if (reading?.profile?.ticks && readings.push(reading) > KEPT) readings.shift();
}

/**
 * @param {number} seconds
 * @returns {string}
 */
function duration(seconds) {
  return seconds >= 1e-3 ? `${(seconds * 1e3).toFixed(2)} ms` : `${(seconds * 1e6).toFixed(seconds < 1e-5 ? 2 : 1)} µs`;
}

/**
 * @template {{seconds: number}} T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @returns {T[]} one for each key, with the total seconds, the most expensive first
 */
function summed(items, keyOf) {
  /** @type {Map<string, T>} */
  const sums = new Map();
  for (const item of items)
    sums.set(keyOf(item), { ...item, seconds: item.seconds + (sums.get(keyOf(item))?.seconds ?? 0) });
  return [...sums.values()].sort((a, b) => b.seconds - a.seconds);
}

/**
 * @param {(reading: Reading) => number} measure
 * @param {Reading[]} among
 * @returns {number}
 */
const total = (measure, among = readings) => among.reduce((sum, reading) => sum + measure(reading), 0);

/** @returns {Child[]} */
export function viewCosts() {
  if (refusal || readings.length < 2)
    return [el('p.empty', refusal ? `${capitalised(refusal)}.` : 'Timing the ticks as the game plays…')];
  const ticks = total(({ profile }) => profile.ticks);
  const systems = summed(
    readings.flatMap(({ profile }) => profile.systems),
    ({ name }) => name,
  );
  const callbacks = summed(
    readings.flatMap(({ profile }) => profile.callbacks),
    ({ name, file, line }) => `${name} ${file}:${line}`,
  );
  const [first, last] = [readings[0].statistics, readings[readings.length - 1].statistics];
  /** @type {(label: Leaf, tone: string, seconds: number, most: number) => HTMLElement} */
  const row = (label, tone, seconds, most) =>
    el('div.cost', el('span', label), meter(tone, seconds / most), el('span.figure', duration(seconds / ticks)));
  return [
    heading('A tick', `the mean of the last ${ticks}`),
    el(
      'div.card',
      el(
        'div.total',
        duration(systems.reduce((sum, { seconds }) => sum + seconds, 0) / ticks),
        el('small', ` with ${(last.memory / 2 ** 20).toFixed(1)} MiB in use`),
      ),
      el(
        'p.why',
        `The worst took ${duration(Math.max(...readings.map(({ profile }) => profile.worst)))}. `,
        `The inspector adds ${duration(total(({ polling }) => polling) / ticks)} between ticks.`,
      ),
    ),
    heading('By system', 'their callbacks included'),
    systems.map(({ name, seconds }) => row(name, 'accent', seconds, systems[0].seconds)),
    heading('The dearest callbacks'),
    callbacks.slice(0, MOST_CALLBACKS).map((each) => {
      const label = el('span', traceLink('.name', each.name, each.name, 0), ' ', where(each));
      return row(label, 'squad', each.seconds, callbacks[0].seconds);
    }),
    heading('Work in a tick'),
    pairs(Object.fromEntries(COUNTS.map((name) => [name, (last[name] - first[name]) / (last.ticks - first.ticks)]))),
  ];
}
