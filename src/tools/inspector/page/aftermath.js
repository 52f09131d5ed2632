/** @file Which changes of plan a reload accounts for. A plan counts only if something ties it to what was edited. */
/** @import { Span, Track } from './tracks.js' */
/** @import { Notice } from './types.js' */
import { state } from './state.js';
import { AT_ONCE, log } from './tracks.js';

/** Game seconds after a reload within which a plan can be attributed to it. */
export const AFTERMATH = 60;
/** Kinds of definition that no plan depends on. */
const WORDS = ['barks', 'language'];

/**
 * What a reload did. Each set holds "action NAME" and "goal NAME".
 * @typedef {object} Edit
 * @property {number} time
 * @property {Set<string>} changed
 * @property {Set<string>} gained by a character
 * @property {Set<string>} lost
 * @property {boolean} isIndirect it changed something that any plan may depend on, such as a fact or a tuning value
 */

/**
 * @param {Notice} notice
 * @returns {Edit}
 */
function editOf({ time, changes = {}, gained = [], lost = [] }) {
  const { changed = [], added = [], removed = [] } = changes;
  const [changedSet, gainedSet, lostSet] = [changed, gained, lost].map(
    (list) => new Set(list.map(({ kind, name }) => `${kind} ${name}`)),
  );
  const direct = [
    'action',
    'goal',
    ...WORDS,
    ...(gained.length + lost.length > 0 ? ['character', 'action_set', 'goal_set'] : []),
  ];
  const isIndirect = [...changed, ...added, ...removed].some(({ kind }) => !direct.includes(kind));
  return { time, changed: changedSet, gained: gainedSet, lost: lostSet, isIndirect };
}

/**
 * @param {Span | undefined} plan
 * @returns {string[]} its goal and its actions, as an Edit names them
 */
const partsOf = (plan) =>
  plan ? [`goal ${plan.name}`, ...plan.detail.split('\n').map((name) => `action ${name}`)] : [];

/**
 * @param {Span | undefined} before
 * @param {Span} after
 * @returns {boolean} whether it is the same plan, or what is left of it
 */
const goesOn = (before, after) => before?.name === after.name && `\n${before.detail}`.endsWith(`\n${after.detail}`);

/**
 * @param {Edit} edit
 * @param {Span | undefined} before
 * @param {Span} after
 * @param {boolean} isFirst the agent has made no other plan since the reload
 * @returns {boolean}
 */
function accountsFor(edit, before, after, isFirst) {
  if (goesOn(before, after)) return false;
  const [old, fresh] = [partsOf(before), partsOf(after)];
  const [come, gone] = [fresh.filter((part) => !old.includes(part)), old.filter((part) => !fresh.includes(part))];
  if (come.some((part) => edit.gained.has(part)) || gone.some((part) => edit.lost.has(part))) return true;
  // A reload wakes every agent, but one that is in the middle of a step finishes it before it follows a new plan.
  const isPrompt = isFirst && after.from - edit.time <= Math.max(AT_ONCE, state.moment.step);
  if (isPrompt) return edit.isIndirect || [...old, ...fresh].some((part) => edit.changed.has(part));
  const isSwap = before?.name === after.name && come.length > 0 && gone.length > 0;
  return isSwap && ((isFirst && edit.isIndirect) || [...come, ...gone].some((part) => edit.changed.has(part)));
}

/**
 * Each goal's first new plan is compared with the plan that it replaces, and with that goal's last old plan.
 * @param {Span[]} plans of one agent
 * @param {Notice} notice
 * @param {Edit} edit
 * @param {number} end the id of the reload that takes over
 * @returns {{before?: Span, after: Span} | undefined}
 */
function findChange(plans, notice, edit, end) {
  const first = plans.findLastIndex(({ value }) => value < notice.id) + 1;
  const settled = new Set();
  for (let i = first; i < plans.length && plans[i].value < end && plans[i].from < edit.time + AFTERMATH; i++) {
    const after = plans[i];
    if (i === first && accountsFor(edit, plans[i - 1], after, true)) return { before: plans[i - 1], after };
    const isNew = partsOf(after).some((part) => edit.gained.has(part));
    if (settled.has(after.name) && !isNew) continue;
    const usual = plans.findLast(({ name, value }) => name === after.name && value < notice.id);
    if (accountsFor(edit, usual, after, false)) return { before: usual ?? plans[i - 1], after };
    if (i > first || !goesOn(plans[i - 1], after)) settled.add(after.name);
  }
  return undefined;
}

/**
 * @param {Notice} notice of a reload
 * @returns {{track: Track, before?: Span, after: Span}[]} at most one for each agent, up to the moment shown
 */
export function changedPlans(notice) {
  const edit = editOf(notice);
  const end = state.notices.find(({ type, time }) => type === 'reload' && time > notice.time)?.id ?? Infinity;
  return [...log.tracks.values()].flatMap((track) => {
    const change = findChange(track.plans, notice, edit, end);
    return change && change.after.from <= state.moment.time ? [{ track, ...change }] : [];
  });
}
