/** @file Reloads and script errors, as banners over the map. */
/** @import { Leaf } from './dom.js' */
/** @import { Span } from './tracks.js' */
/** @import { Change, Fault, Notice } from './types.js' */
import { button, el, having, on, show } from './dom.js';
import { clock } from './format.js';
import { state } from './state.js';
import { changedPlans } from './tracks.js';
import { where } from './widgets.js';

/** Game seconds for which a successful reload is shown. */
const SHOWN_FOR = 12;
const MOST_LISTED = 6;
const MOST_BANNERS = 2;

/** @type {Set<string>} */
const dismissed = new Set();

/**
 * @param {Notice} notice
 * @returns {string}
 */
const keyOf = ({ time, type, faults }) => `${state.moment.edition} ${time} ${type} ${faults?.[0]?.message}`;

on('dismiss', (key) => dismissed.add(key));

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Leaf} view
 * @returns {Leaf[]}
 */
function some(items, view) {
  return [
    ...items.slice(0, MOST_LISTED).map(view),
    items.length > MOST_LISTED && el('p.muted', `and ${items.length - MOST_LISTED} more`),
  ];
}

/**
 * @param {Fault} fault
 * @returns {HTMLElement}
 */
function viewFault(fault) {
  return el(
    'div',
    el('p', fault.file && [where(fault), ' '], fault.message),
    fault.source && el('pre', el('i', fault.line), fault.source.trim()),
  );
}

/**
 * @param {Span | undefined} plan
 * @returns {string}
 */
const written = (plan) => (plan ? `${plan.name}: ${plan.detail.split('\n').join(', ')}` : 'nothing');

/**
 * @param {Notice} notice
 * @returns {Leaf[]}
 */
function viewReload({ time, changes = {} }) {
  /** @type {[string, Change[] | undefined][]} */
  const lists = [
    ['Changed', changes.changed],
    ['Added', changes.added],
    ['Removed', changes.removed],
  ];
  const edits = lists.flatMap(([verb, list = []]) => list.map((change) => ({ verb, change })));
  return [
    edits.length === 0 && el('p.muted', 'No definition differs.'),
    ...some(edits, ({ verb, change }) =>
      el(
        'p',
        el('span.muted', `${verb} ${change.kind} `),
        el('span.name', change.name),
        ' ',
        verb !== 'Removed' && where(change),
      ),
    ),
    ...some(changedPlans(time), ({ track, before, after }) =>
      el(
        'p.replanned',
        button('.link', 'select', track.id, track.name),
        el('span.muted', ' now plans '),
        el('span.name', written(after)),
        el('span.muted', ` in place of ${written(before)}`),
      ),
    ),
  ];
}

/**
 * @param {Notice} notice
 * @param {boolean} isBanner
 * @returns {HTMLElement}
 */
export function viewNotice(notice, isBanner = false) {
  const [title, aside] = {
    reload: ['Reloaded', ''],
    refused: ['Not reloaded', ', so the old scripts play on'],
    error: ['Script error', ''],
  }[notice.type];
  return el(
    notice.faults ? 'div.notice.fault' : 'div.notice',
    el(
      'h3',
      title,
      el('span', `at ${clock(notice.time)}${aside}`),
      isBanner && having(button('.plain', 'dismiss', keyOf(notice), '×'), { 'aria-label': 'Dismiss' }),
    ),
    notice.faults ? some(notice.faults, viewFault) : viewReload(notice),
  );
}

/** A script error is shown until the next reload, and a refused reload until the next attempt. */
export function showNotices() {
  const { time } = state.moment;
  const past = state.notices.filter((notice) => notice.time <= time);
  const standing = past
    .slice(
      Math.max(
        past.findLastIndex(({ type }) => type === 'reload'),
        0,
      ),
    )
    .filter((notice, i, all) => notice.type === 'error' || !all.slice(i + 1).some(({ type }) => type === 'refused'))
    .filter((notice) => (notice.faults || time - notice.time < SHOWN_FOR) && !dismissed.has(keyOf(notice)));
  const { complaint } = state.offer;
  show(
    'notices',
    complaint && el('div.notice.fault', el('h3', 'The game reports'), el('p', complaint)),
    state.moment.astray &&
      el(
        'div.notice.fault',
        el('h3', 'The replay has gone astray'),
        el('p', 'It did not do what was recorded, so the map and the panel stand still until its next snapshot.'),
      ),
    standing.slice(-MOST_BANNERS).map((notice) => viewNotice(notice, true)),
  );
}
