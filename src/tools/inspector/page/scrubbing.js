/** @file The mouse on the timeline: scrubbing, selecting, scrolling, zooming and resizing. */
/** @import { Span, Track } from './tracks.js' */
import { byId, on, tip } from './dom.js';
import { clamp, clock } from './format.js';
import { onSelect, select, state } from './state.js';
import { GOAL_HEIGHT, GUTTER, ROW, RULER, rowsTop, timeAt, view, xOf } from './timeline.js';
import { log, spanAt } from './tracks.js';
import { seek } from './transport.js';

const NOTICE_WORDS = { reload: 'The scripts were reloaded', refused: 'A reload was refused', error: 'A script failed' };

const canvas = byId('timeline');

/**
 * @param {number} y
 * @returns {Track | undefined}
 */
function trackAt(y) {
  return y < rowsTop() ? undefined : view.rows[Math.floor((y - rowsTop() + view.scroll) / ROW)];
}

/**
 * @param {Span | undefined} span
 * @returns {string}
 */
function describeSpan(span) {
  if (!span) return '';
  const end = span.to === Infinity ? 'now' : clock(span.to);
  const title = span.detail ? `${span.name} (${span.detail})` : span.name;
  return `${title}\n${clock(span.from)} to ${end}${span.ending && `, ${span.ending}`}`;
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {string}
 */
function describeAt(x, y) {
  /** @type {(time: number, right: number) => boolean} */
  const isUnder = (time, right) => x > xOf(time) - 4 && x < xOf(time) + right;
  const notice = state.notices.findLast(({ time }) => isUnder(time, 4));
  if (notice) return `${NOTICE_WORDS[notice.type]}\n${notice.faults?.[0]?.message ?? clock(notice.time)}`;
  if (x < GUTTER || y < RULER || timeAt(x) > state.moment.to) return '';
  const track = trackAt(y);
  if (!track) return y < rowsTop() ? describeSpan(spanAt(log.phases, timeAt(x))) : '';
  const depth = (y - rowsTop() + view.scroll) % ROW;
  const bark = depth < 10 && track.barks.findLast(({ from }) => isUnder(from, 11));
  if (bark) return `“${bark.detail}”\n${bark.name}, at ${clock(bark.from)}`;
  return describeSpan(spanAt(depth < GOAL_HEIGHT + 4 ? track.goals : track.actions, timeAt(x)));
}

/** @param {number} factor */
function zoom(factor) {
  view.span = clamp(view.span * factor, 2, 3600);
}

on('timeline-zoom', (factor) => zoom(Number(factor)));

onSelect(() => {
  const index = view.rows.findIndex(({ id }) => id === state.selected);
  if (index >= 0) view.scroll = clamp(view.scroll, (index + 1) * ROW - view.height + rowsTop(), index * ROW);
});

canvas.addEventListener('pointerdown', (event) => {
  const track = trackAt(event.offsetY);
  if (track) select(track.id);
  if (event.offsetX < GUTTER) return;
  view.isHeld = true;
  canvas.setPointerCapture(event.pointerId);
  seek(timeAt(event.offsetX));
});
canvas.addEventListener('pointermove', (event) => {
  canvas.style.cursor = event.offsetX < GUTTER ? 'pointer' : 'col-resize';
  tip(event, view.isHeld ? '' : describeAt(event.offsetX, event.offsetY));
  if (view.isHeld) seek(timeAt(event.offsetX));
});
canvas.addEventListener('lostpointercapture', () => {
  view.isHeld = false;
});
canvas.addEventListener('pointerleave', (event) => tip(event, ''));
canvas.addEventListener(
  'wheel',
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? ROW : 1);
    if (event.ctrlKey) zoom(Math.exp(pixels * 0.003));
    else view.scroll += pixels;
  },
  { passive: false },
);

const grip = byId('grip');
grip.addEventListener('pointerdown', (event) => grip.setPointerCapture(event.pointerId));
grip.addEventListener('pointermove', (event) => {
  if (!grip.hasPointerCapture(event.pointerId)) return;
  document.body.style.setProperty('--time-height', `${clamp(innerHeight - event.clientY, 40, innerHeight - 200)}px`);
});
