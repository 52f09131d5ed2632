/** @file One spatial query's candidates: listed in the panel, and drawn on the map from red to green. */
/** @import { Child } from './dom.js' */
/** @import { Candidate, Definition, Described, QueryReport, WhyNot } from './types.js' */
import { across, camera, down, isInView } from './camera.js';
import { button, el, having, on, perform } from './dom.js';
import { clamp, short } from './format.js';
import { getJson } from './link.js';
import { state } from './state.js';
import { FONT, fitted } from './surface.js';
import { capitalised, heading, tag, where, written } from './widgets.js';

const MOST_LISTED = 60;
const REJECTED = '#6f8fd8';
const WAITING = '#c9d3e0';
/** Pixels: the room that a label needs. */
const LABEL = { width: 84, height: 13 };

/** The name of a query, or of an action whose `choose` runs some. */
let asked = '';
/** @type {QueryReport[]} */
let reports = [];

on('query', (name) => {
  asked = name;
  perform('tab', 'Queries');
});

/** @param {QueryReport[]} fresh */
export function showReports(fresh) {
  if (JSON.stringify(fresh) === JSON.stringify(reports)) return;
  reports = fresh;
  dispatchEvent(new Event('repaint'));
}

/**
 * @param {Described} agent
 * @returns {Promise<WhyNot | undefined>}
 */
export async function askQuery(agent) {
  return asked ? await getJson('why-not', { id: agent.id['#'], action: asked, candidates: 1 }) : undefined;
}

/**
 * @param {QueryReport} report
 * @returns {(candidate: Candidate) => string} red for the lowest score that passed, and green for the highest
 */
function colorsOf({ candidates }) {
  const scores = candidates.flatMap(({ score }) => score ?? []);
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  return ({ score, status }) => {
    if (score === undefined) return status === 'waiting' ? WAITING : REJECTED;
    return `hsl(${high > low ? (125 * (score - low)) / (high - low) : 125} 75% 55%)`;
  };
}

/**
 * @param {Candidate} candidate
 * @param {string} color
 * @returns {HTMLElement}
 */
function viewCandidate({ id, position, status, score, assumed, factors = [], text }, color) {
  return el(
    'div.item',
    el(
      'div.line',
      having(el('span.swatch'), { '--tone': color }),
      el('span.name', written(id ?? position)),
      status === 'chosen' && tag('good', status),
      assumed && having(tag('wary', 'assumed'), { title: text }),
      score !== undefined && el('span.figure', short(score)),
    ),
    score === undefined && el('p.why', capitalised(text.slice(text.indexOf('): ') + 3))),
    factors.length > 0 &&
      el(
        'div.factors',
        factors.map(({ name, input, value }) =>
          el('span.factor', `${name} `, el('b', short(value)), input !== undefined && ` from ${short(input)}`),
        ),
      ),
  );
}

/**
 * @param {QueryReport} report
 * @returns {Child[]}
 */
function viewReport(report) {
  const { name, text, candidates } = report;
  const colorOf = colorsOf(report);
  return [
    heading(name, where(report)),
    el('p.why', capitalised(text)),
    candidates.slice(0, MOST_LISTED).map((candidate) => viewCandidate(candidate, colorOf(candidate))),
    candidates.length > MOST_LISTED && el('p.empty', `${candidates.length - MOST_LISTED} more are on the map.`),
  ];
}

/**
 * @param {Definition[]} queries
 * @param {WhyNot | undefined} answer
 * @returns {Child[]}
 */
export function viewQueries(queries, answer) {
  if (queries.length === 0) return [el('p.empty', 'The scripts have no wits.query.')];
  const shown = answer?.queries ?? [];
  /** @type {(query: Definition) => boolean} */
  const isShown = ({ name }) => name === asked || shown.some((report) => report.name === name);
  return [
    el(
      'div.factors.choices',
      queries.map((query) => having(button('', 'query', query.name, query.name), { 'aria-pressed': isShown(query) })),
    ),
    shown.length === 0 && el('p.empty', answer?.text ?? 'Click a query to see how it rates each candidate.'),
    shown.map((report) => el('div', ...viewReport(report))),
  ];
}

/** @returns {number} pixels */
const dotRadius = () => clamp(camera.scale * 0.3, 2.5, 9);

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Candidate} candidate
 * @param {string} color
 */
function paintDot(pen, { x, y, status, score, assumed }, color) {
  const radius = dotRadius() * (score === undefined ? 0.6 : 1);
  Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth: 1.5 });
  pen.beginPath();
  pen.arc(across(x), down(y), radius, 0, 2 * Math.PI);
  pen.stroke();
  pen.globalAlpha = score === undefined || assumed ? 0.35 : 1;
  pen.fill();
  pen.globalAlpha = 1;
  if (status !== 'chosen') return;
  pen.strokeStyle = '#ffffff';
  pen.beginPath();
  pen.arc(across(x), down(y), radius + 3.5, 0, 2 * Math.PI);
  pen.stroke();
}

/**
 * The best candidates come first, so theirs are the labels that get the room.
 * @param {CanvasRenderingContext2D} pen
 * @param {Candidate[]} candidates
 * @param {(candidate: Candidate) => string} colorOf
 */
function paintScores(pen, candidates, colorOf) {
  Object.assign(pen, { font: `11px ${FONT}`, textAlign: 'center', textBaseline: 'top', lineJoin: 'round' });
  Object.assign(pen, { strokeStyle: '#0b0f16', lineWidth: 3 });
  /** @type {{x: number, y: number, width: number}[]} */
  const taken = [];
  for (const candidate of candidates) {
    const { score, reason = '', test = '' } = candidate;
    const cause = /^\w+$/u.test(reason) ? reason : `× ${test}`;
    const words = score === undefined ? fitted(pen, cause, LABEL.width) : short(score);
    const [x, y, { width }] = [across(candidate.x), down(candidate.y) + dotRadius() + 4, pen.measureText(words)];
    /** @type {(other: {x: number, y: number, width: number}) => boolean} */
    const overlaps = (other) =>
      Math.abs(other.y - y) < LABEL.height && Math.abs(other.x - x) < (other.width + width) / 2 + 4;
    if (taken.some(overlaps)) continue;
    taken.push({ x, y, width });
    pen.fillStyle = colorOf(candidate);
    pen.strokeText(words, x, y);
    pen.fillText(words, x, y);
  }
}

/** @param {CanvasRenderingContext2D} pen */
export function paintCandidates(pen) {
  pen.save();
  for (const report of reports) {
    const colorOf = colorsOf(report);
    const inView = report.candidates.filter((candidate) => isInView(candidate, LABEL.width));
    for (const candidate of inView.toReversed()) paintDot(pen, candidate, colorOf(candidate));
    paintScores(pen, inView, colorOf);
  }
  pen.restore();
}

/** @returns {boolean} */
export const showsCandidates = () => reports.some(({ candidates }) => candidates.length > 0);

/** @returns {string} the whole verdict on the candidate under the mouse, or "" */
export function describeCandidate() {
  /** @type {(candidate: Candidate) => number} */
  const pixelsTo = ({ x, y }) => Math.hypot(x - state.pointer.x, y - state.pointer.y) * camera.scale;
  const near = reports.flatMap(({ candidates }) => candidates).filter((each) => pixelsTo(each) <= dotRadius() + 3);
  return near.sort((a, b) => pixelsTo(a) - pixelsTo(b))[0]?.text ?? '';
}
