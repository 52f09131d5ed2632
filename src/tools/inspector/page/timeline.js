/** @file Painting the timeline, and what lies where on it. */
/** @import { Span, Track } from './tracks.js' */
import { byId } from './dom.js';
import { clamp, countsTurns, css, tint } from './format.js';
import { playhead, state } from './state.js';
import { FONT, fitted, surfaceOf } from './surface.js';
import { lastBy, log } from './tracks.js';

/** Pixels. */
export const GUTTER = 116;
export const RULER = 18;
export const ROW = 34;
export const GOAL_HEIGHT = 15;
const DIRECTOR = 46;
const RIGHT = 14;
const PANEL = '#121821';

const canvas = /** @type {HTMLCanvasElement} */ (byId('timeline'));

/** What is shown: `span` seconds that end at `end`, and the rows from `scroll` pixels down. */
export const view = {
  span: 30,
  end: 0,
  scroll: 0,
  width: 0,
  height: 0,
  /** @type {Track[]} */ rows: [],
  isHeld: false,
};

/** @returns {number} pixels above the rows */
export const rowsTop = () => RULER + (log.intensity.length + log.phases.length > 0 ? DIRECTOR : 0);

/**
 * @param {number} time
 * @returns {number} pixels
 */
export const xOf = (time) => GUTTER + (1 + (time - view.end) / view.span) * (view.width - GUTTER - RIGHT);

/**
 * @param {number} x pixels
 * @returns {number}
 */
export const timeAt = (x) => view.end + ((x - GUTTER) / (view.width - GUTTER - RIGHT) - 1) * view.span;

/**
 * @param {Span[]} spans
 * @returns {{span: Span, left: number, width: number}[]} those in view
 */
function laidOut(spans) {
  const start = view.end - view.span;
  return spans
    .slice(Math.max(lastBy(spans, start), 0), lastBy(spans, view.end) + 1)
    .filter(({ to }) => to > start)
    .map((span) => {
      const left = xOf(Math.max(span.from, start));
      return { span, left, width: Math.max(xOf(Math.min(span.to, state.moment.to, view.end)) - left - 1, 1) };
    });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Span[]} spans
 * @param {number} top
 * @param {number} height
 * @param {(span: Span) => string[]} colorsOf its fill and its text
 */
function paintSpans(pen, spans, top, height, colorsOf) {
  /** Repeats in a row share one label. @type {ReturnType<typeof laidOut>} */
  const runs = [];
  for (const { span, left, width } of laidOut(spans)) {
    [pen.fillStyle] = colorsOf(span);
    pen.fillRect(left, top, width, height);
    const last = runs.at(-1);
    if (last?.span.name === span.name && left - last.left - last.width < 5) last.width = left + width - last.left;
    else runs.push({ span, left, width });
  }
  for (const { span, left, width } of runs) {
    [, pen.fillStyle] = colorsOf(span);
    if (width > 30) pen.fillText(fitted(pen, span.name, width - 7), left + 4, top + height / 2 + 0.5);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Track} track
 * @param {number} top
 */
function paintRow(pen, track, top) {
  const body = state.bodies.get(track.id);
  if (track.id === state.selected) {
    pen.fillStyle = '#5aa9ff17';
    pen.fillRect(0, top, view.width, ROW);
  }
  pen.beginPath();
  pen.arc(18, top + ROW / 2, 4, 0, 2 * Math.PI);
  pen.fillStyle = body?.what === 'agent' ? css(body.color) : '#3b4a62';
  pen.fill();
  pen.font = `12px ${FONT}`;
  pen.fillStyle = body?.what === 'agent' ? '#dbe3ee' : '#748198';
  pen.fillText(fitted(pen, track.name, GUTTER - 36), 29, top + ROW / 2 + 0.5);
  pen.font = `11px ${FONT}`;
  paintSpans(pen, track.goals, top + 3, GOAL_HEIGHT, ({ name }) => [tint(name, 33), tint(name, 90)]);
  pen.font = `10px ${FONT}`;
  paintSpans(pen, track.actions, top + GOAL_HEIGHT + 4, 12, ({ ending }) =>
    /^(?:failed|error)/u.test(ending) ? ['#5c2a30', '#ffc2c2'] : ['#263143', '#aab6c9'],
  );
  pen.fillStyle = '#f2f5fa';
  for (const { left } of laidOut(track.barks)) {
    pen.beginPath();
    pen.roundRect(left, top, 8, 6, [3, 3, 3, 0]);
    pen.fill();
  }
}

/** @param {CanvasRenderingContext2D} pen */
function paintDirector(pen) {
  const bottom = RULER + DIRECTOR - 4;
  pen.font = `12px ${FONT}`;
  pen.fillStyle = '#dbe3ee';
  pen.fillText('Director', 14, RULER + 15);
  pen.font = `10px ${FONT}`;
  pen.fillStyle = '#ff9152';
  pen.fillText('intensity', 14, RULER + 30);
  for (const { span, left, width } of laidOut(log.phases)) {
    pen.fillStyle = tint(span.name, 45, 0.2);
    pen.fillRect(left, RULER + 2, width, DIRECTOR - 6);
    pen.fillStyle = tint(span.name, 80);
    pen.fillText(fitted(pen, span.name, width - 7), left + 4, RULER + 11);
  }
  const samples = log.intensity.slice(
    lastBy(log.intensity, view.end - view.span) + 1,
    lastBy(log.intensity, view.end) + 1,
  );
  if (samples.length === 0) return;
  pen.beginPath();
  for (const { from, value } of samples) pen.lineTo(xOf(from), bottom - 1 - value * (DIRECTOR - 9));
  pen.strokeStyle = '#ff9152';
  pen.lineWidth = 1.5;
  pen.stroke();
  pen.lineTo(xOf(samples[samples.length - 1].from), bottom);
  pen.lineTo(xOf(samples[0].from), bottom);
  pen.fillStyle = '#ff915230';
  pen.fill();
}

/** @param {CanvasRenderingContext2D} pen */
function paintRuler(pen) {
  const gap =
    [0.5, 1, 2, 5, 10, 30, 60, 300].find((each) => each > view.span / 16 && (each >= 1 || !countsTurns())) ?? 600;
  pen.font = `10px ${FONT}`;
  for (let i = Math.max(Math.ceil((view.end - view.span) / gap), 0); i * gap < view.end - view.span / 50; i++) {
    pen.fillStyle = '#ffffff0d';
    pen.fillRect(Math.round(xOf(i * gap)), 2, 1, view.height);
    pen.fillStyle = '#748198';
    if (Math.abs(xOf(i * gap) + 14 - xOf(state.moment.time)) < 20) continue;
    pen.fillText(countsTurns() ? `${i * gap}` : `${i * gap} s`, xOf(i * gap) + 5, 8);
  }
}

/**
 * A line from top to bottom, with a head.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} time
 * @param {string} color
 */
function paintMoment(pen, time, color) {
  const x = Math.round(xOf(time)) + 0.5;
  if (x < GUTTER) return;
  pen.fillStyle = color;
  pen.globalAlpha = time === playhead() ? 1 : 0.55;
  pen.fillRect(x - 0.5, 6, 1, view.height);
  pen.globalAlpha = 1;
  pen.beginPath();
  for (const [dx, y] of [
    [-5, 3],
    [5, 3],
    [5, 9],
    [0, 14],
    [-5, 9],
  ])
    pen.lineTo(x + dx, y);
  pen.fill();
}

/** Keeps the moment that is shown in view, and lists those who did anything in that time. */
function arrange() {
  const { mode, time, from, to } = state.moment;
  const margin = view.span / 20;
  const end = mode === 'live' ? time : clamp(view.end, time + margin, time + view.span - margin);
  if (!view.isHeld) view.end = Math.max(Math.min(end, to), from + view.span);
  view.rows = [...log.tracks.values()]
    .filter(({ id, goals }) => id === state.selected || goals[lastBy(goals, view.end)]?.to > view.end - view.span)
    .sort((a, b) => a.id - b.id);
  view.scroll = clamp(view.scroll, 0, view.rows.length * ROW - (view.height - rowsTop()));
}

let lastPainted = '';

/** @param {boolean} force repaints at once, rather than when time has moved by a pixel */
export function paintTimeline(force) {
  const { time: now, paused, mode, edition, next, notices } = state.moment;
  const pixel = Math.round((now * view.width) / view.span);
  const outlook = [pixel, state.seeking?.time, mode, edition, notices, (paused || countsTurns()) && next].join();
  if (outlook === lastPainted && !force) return;
  lastPainted = outlook;
  const { pen, width, height } = surfaceOf(canvas);
  Object.assign(view, { width, height });
  arrange();
  const top = rowsTop();
  pen.textBaseline = 'middle';
  pen.fillStyle = PANEL;
  pen.fillRect(0, 0, width, height);
  for (let i = Math.floor(view.scroll / ROW); i < view.rows.length && top + i * ROW - view.scroll < height; i++) {
    paintRow(pen, view.rows[i], Math.round(top + i * ROW - view.scroll));
  }
  pen.fillStyle = PANEL;
  pen.fillRect(0, 0, width, top);
  paintRuler(pen);
  if (top > RULER) paintDirector(pen);
  const shown = (height - top) / (view.rows.length * ROW);
  if (shown < 1) {
    const thumb = Math.max(shown * (height - top), 14);
    pen.fillStyle = '#3b4a62';
    pen.fillRect(
      width - 7,
      top + ((height - top - thumb) * view.scroll) / (view.rows.length * ROW - height + top),
      4,
      thumb,
    );
  }
  for (const { time, type } of state.notices) paintMoment(pen, time, type === 'reload' ? '#5fd68b' : '#ff7575');
  paintMoment(pen, playhead(), state.seeking || state.moment.mode === 'past' ? '#ffc94d' : '#f2f5fa');
}
