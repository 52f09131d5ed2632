/** @file Each agent's goals, actions, plans and lines over time, put together from the game's entries. */
/** @import { Entry } from './types.js' */

/** Seconds within which one thing counts as following another at once. */
export const AT_ONCE = 0.15;

/**
 * Its `to` is Infinity while it lasts. Its `value` is its entry's.
 * @typedef {{name: string, detail: string, from: number, to: number, ending: string, value: number}} Span
 */
/** @typedef {{id: number, name: string, goals: Span[], actions: Span[], plans: Span[], barks: Span[]}} Track */

export const log = {
  /** @type {Map<number, Track>} */
  tracks: new Map(),
  /** @type {Span[]} */
  phases: [],
  /** @type {{from: number, value: number}[]} */
  intensity: [],
};

export function clearLog() {
  Object.assign(log, { tracks: new Map(), phases: [], intensity: [] });
}

/**
 * @param {Span[]} spans
 * @param {Entry} entry
 * @param {string} ending
 */
function close(spans, entry, ending) {
  const last = spans.at(-1);
  if (last && last.to > entry.time) Object.assign(last, { to: entry.time, ending });
}

/**
 * @param {Span[]} spans
 * @param {Entry} entry
 * @param {number} seconds
 */
function open(spans, entry, seconds = Infinity) {
  close(spans, entry, '');
  const { name, detail, time, value } = entry;
  spans.push({ name, detail, from: time, to: time + seconds, ending: '', value });
}

/**
 * A goal that is met and at once taken up again is one stretch of time.
 * @param {Span[]} goals
 * @param {Entry} entry
 */
function takeUp(goals, entry) {
  const last = goals.at(-1);
  const goesOn =
    last?.name === entry.name &&
    last.detail === entry.detail &&
    last.ending === 'done' &&
    entry.time - last.to < AT_ONCE;
  if (goesOn) Object.assign(last, { to: Infinity, ending: '' });
  else open(goals, entry);
}

/** @param {Entry} entry */
function addToTrack(entry) {
  const track = log.tracks.get(entry.agent) ?? {
    id: entry.agent,
    name: '',
    goals: [],
    actions: [],
    plans: [],
    barks: [],
  };
  log.tracks.set(entry.agent, track);
  track.name = entry.who || track.name;
  if (entry.type === 'goal') takeUp(track.goals, entry);
  else if (entry.type === 'goal_stop') close(track.goals, entry, entry.detail);
  else if (entry.type === 'action_start') open(track.actions, entry);
  else if (entry.type === 'action_stop') close(track.actions, entry, entry.detail);
  else if (entry.type === 'plan') open(track.plans, entry);
  else if (entry.type === 'bark') open(track.barks, entry, entry.value);
}

/** @param {Entry[]} entries */
export function addEntries(entries) {
  for (const entry of entries) {
    if (entry.type === 'intensity') log.intensity.push({ from: entry.time, value: entry.value });
    else if (entry.type === 'phase') open(log.phases, entry);
    else addToTrack(entry);
  }
}

/**
 * @param {{from: number}[]} items in order
 * @param {number} time
 * @returns {number} the index of the last that began by then, or -1
 */
export function lastBy(items, time) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].from <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * @param {Span[]} spans
 * @param {number} time
 * @returns {Span | undefined}
 */
export function spanAt(spans, time) {
  const span = spans[lastBy(spans, time)];
  return span?.to > time ? span : undefined;
}

/** @param {number} time before which all is forgotten, but what was still going on */
export function trimLog(time) {
  for (const track of log.tracks.values()) {
    const lists = [track.goals, track.actions, track.plans, track.barks];
    for (const spans of lists) spans.splice(0, lastBy(spans, time));
    if (!track.goals.some(({ to }) => to > time) && !track.barks.some(({ to }) => to > time))
      log.tracks.delete(track.id);
  }
  for (const list of [log.phases, log.intensity]) list.splice(0, lastBy(list, time));
}
