/** @file Reloads and script errors, as banners under the panel. */
/** @import { Leaf } from './dom.js' */
/** @import { Span } from './tracks.js' */
/** @import { Change, Fault, Notice } from './types.js' */
import { AFTERMATH, changedPlans } from './aftermath.js';
import { button, el, having, on, show } from './dom.js';
import { clock } from './format.js';
import { state } from './state.js';
import { viewTraceback, where } from './widgets.js';

/** Game seconds for which a successful reload is shown. */
const SHOWN_FOR = 12;
const MOST_LISTED = 6;
/** Of each type. */
const MOST_BANNERS = 2;

/** By id, and the game's own news by its negated id. @type {Set<number>} */
const dismissed = new Set();

on('dismiss', (id) => dismissed.add(Number(id)));

/**
 * @param {number} id
 * @returns {HTMLElement}
 */
const dismissal = (id) => having(button('.plain', 'dismiss', id, '×'), { 'aria-label': 'Dismiss' });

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
    viewTraceback(fault.traceback),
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
function viewReload(notice) {
  const { changes = {} } = notice;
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
    ...some(changedPlans(notice), ({ track, before, after }) =>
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
    el('h3', title, el('span', `at ${clock(notice.time)}${aside}`), isBanner && dismissal(notice.id)),
    notice.faults ? some(notice.faults, viewFault) : viewReload(notice),
  );
}

/**
 * @param {Notice} reload
 * @param {number} time
 * @returns {boolean} whether it, or a plan that it changed, is recent
 */
function isRecent(reload, time) {
  const age = time - reload.time;
  return (
    age < SHOWN_FOR ||
    (age < AFTERMATH + SHOWN_FOR && changedPlans(reload).some(({ after }) => time - after.from < SHOWN_FOR))
  );
}

/**
 * A script error stands until the next reload, and a refused reload until the next attempt. Looking at a game's past
 * hides neither, since a designer may save at any time.
 * @returns {Notice[]} the latest first
 */
function standingNotices() {
  const time = state.moment.mode === 'recording' ? state.moment.time : state.moment.to;
  const past = state.notices.filter((notice) => notice.time <= time);
  const reload = past.findLast(({ type }) => type === 'reload');
  const since = past.filter(({ id }) => id > (reload?.id ?? 0));
  const refusal = since.findLast(({ type }) => type === 'refused');
  /** @type {(notices: Notice[]) => Notice[]} */
  const latest = (notices) =>
    notices
      .filter(({ id }) => !dismissed.has(id))
      .slice(-MOST_BANNERS)
      .reverse();
  return [
    ...latest(refusal ? [refusal] : []),
    ...latest(since.filter(({ type }) => type === 'error')),
    ...latest(
      past.filter((each) => !refusal && each.type === 'reload' && each.time === reload?.time && isRecent(each, time)),
    ),
  ];
}

/** @returns {Leaf} */
function viewNews() {
  const { news } = state.offer;
  const age = state.moment.to - (news?.time ?? 0);
  return (
    news &&
    Math.abs(age) < SHOWN_FOR &&
    !dismissed.has(-news.id) &&
    el('div.notice.news', el('h3', 'The game', el('span'), dismissal(-news.id)), el('p', news.text))
  );
}

export function showNotices() {
  // The next game to answer at this address numbers its notices afresh.
  if (!state.isConnected) dismissed.clear();
  const { complaint } = state.offer;
  show(
    'notices',
    complaint && el('div.notice.fault', el('h3', 'The game reports'), el('p', complaint)),
    viewNews(),
    state.moment.astray &&
      el(
        'div.notice.fault',
        el('h3', 'The replay has gone astray'),
        el('p', 'It did not do what was recorded, so the map and the panel stand still until its next snapshot.'),
      ),
    standingNotices().map((notice) => viewNotice(notice, true)),
  );
}
