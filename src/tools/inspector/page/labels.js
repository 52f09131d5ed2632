/** @file Painting text on the map. What matters most is placed first, and what finds no room is left out. */
/** @import { Shape } from './types.js' */
import { across, camera, down, isInView } from './camera.js';
import { clamp, css, spaced } from './format.js';
import { TERRAIN, cellAt, terrainAt } from './level.js';
import { isInPicture, radiusOf } from './shapes.js';
import { state } from './state.js';
import { FONT, fitted } from './surface.js';

/** A side with more members than this in view is a crowd, and goes unnamed. */
const CROWD = 8;
const MOST_BUBBLES = 12;
const MOST_NOTES = 60;
const MOST_OF_A_VERDICT = 6;
const WIDEST = 280;
/** Pixels per metre from which even the least important notes are shown. */
const ROOMY = 17;
const USABLE = ['valid', 'unchecked'];
/** Notes, by what comes first; a game's own come before them all. */
const NOTES = ['belief', 'tactic', 'noise', 'verdict', 'mark', 'place'];

/** @typedef {{x: number, y: number, width: number, height: number}} Box by its middle */

/** @type {Box[]} */
let taken = [];

/**
 * Takes the first of the spots that is free.
 * @param {number} width
 * @param {number} height
 * @param {number[][]} spots
 * @param {boolean} force takes the first spot if none is free
 * @returns {Box | undefined}
 */
function place(width, height, spots, force = false) {
  const boxes = spots.map(([x, y]) => ({ x: clamp(x, width / 2 + 2, camera.width - width / 2 - 2), y, width, height }));
  const free = boxes.find(
    (box) =>
      box.y > height / 2 &&
      !taken.some(
        (other) =>
          2 * Math.abs(other.x - box.x) < other.width + width && 2 * Math.abs(other.y - box.y) < other.height + height,
      ),
  );
  const box = free ?? (force ? boxes[0] : undefined);
  if (box) taken.push(box);
  return box;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Box} box
 * @param {string} color
 */
function paintPlate(pen, { x, y, width, height }, color) {
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, 5);
  pen.fillStyle = color;
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} speech
 */
function paintBubble(pen, speech) {
  pen.font = `12px ${FONT}`;
  const text = fitted(pen, speech.text, WIDEST);
  const [x, y, radius] = [across(speech.x), down(speech.y), radiusOf(state.bodies.get(speech.object))];
  const width = pen.measureText(text).width + 18;
  const [above, askew, beside] = [y - radius - 31, width / 2 - 14, radius + 18 + width / 2];
  const spots = [
    [x, above],
    [x + askew, above],
    [x - askew, above],
    [x + beside, y],
    [x - beside, y],
    [x, above - 26],
  ];
  const box = /** @type {Box} */ (place(width, 24, spots, true));
  const side = Math.sign(box.x - x);
  const edge = box.x - side * (width / 2 - 1);
  const tail =
    box.y === y
      ? [edge, y - 5, x + side * (radius + 11), y, edge, y + 5]
      : [x - 5, box.y + 11, x, y - radius - 12, x + 5, box.y + 11];
  paintPlate(pen, box, '#f2f5fa');
  pen.beginPath();
  for (let i = 0; i < tail.length; i += 2) pen.lineTo(tail[i], tail[i + 1]);
  pen.fill();
  pen.fillStyle = '#10161f';
  pen.fillText(text, box.x, box.y + 0.5);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} name
 * @param {string} doing
 */
function paintName(pen, name, doing) {
  pen.font = `11px ${FONT}`;
  const second = fitted(pen, doing, WIDEST);
  const secondWidth = pen.measureText(second).width;
  pen.font = `600 12px ${FONT}`;
  const first = fitted(pen, name.text, WIDEST);
  const width = Math.max(pen.measureText(first).width, secondWidth) + 12;
  const height = second ? 31 : 18;
  const [x, y, gap] = [across(name.x), down(name.y), radiusOf(state.bodies.get(name.object)) + 10];
  const [dx, dy] = [gap + width / 2, gap + height / 2];
  const box = place(
    width,
    height,
    [
      [x, y + dy],
      [x + dx, y],
      [x - dx, y],
      [x, y - dy - 4],
      [x + dx, y + dy],
      [x - dx, y + dy],
    ],
    name.object === state.selected,
  );
  if (!box) return;
  paintPlate(pen, box, '#0a0e14c0');
  pen.fillStyle = css(name.color);
  pen.fillText(first, box.x, box.y - (second ? 6 : -0.5));
  pen.font = `11px ${FONT}`;
  pen.fillStyle = '#c9d3e0';
  pen.fillText(second, box.x, box.y + 7.5);
}

/**
 * @param {Shape} shape
 * @returns {boolean}
 */
function isWallBelow({ x, y }) {
  const { level } = state;
  return level !== undefined && terrainAt(level, ...cellAt(level, { x, y: y + level.size })) === TERRAIN.wall;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} note
 */
function paintNote(pen, note) {
  const rank = NOTES.indexOf(note.what);
  const isSlight = rank >= NOTES.indexOf('verdict');
  pen.font = `${isSlight ? 10 : 11}px ${FONT}`;
  const text = fitted(pen, note.what === 'verdict' ? spaced(note.text) : note.text, WIDEST);
  const width = pen.measureText(text).width + (isSlight ? 6 : 12);
  const [x, y] = [across(note.x), down(note.y)];
  const gap = 0.65 * camera.scale + 10;
  const [dx, dy] = (note.what === 'verdict' &&
    state.shapes.find(({ object, type }) => object === note.object && type === 'marker')?.rest) || [0, 0];
  const spots = {
    verdict: [[x - dx * (width / 2 - camera.scale / 5), y - dy * 2]],
    tactic: [
      [x, y],
      [x, y - 22],
      [x, y + 22],
    ],
    place: [[x, y + (isWallBelow(note) ? -1 : 1) * (camera.scale / 5 + 8)]],
  }[note.what] ?? [
    [x, y - gap],
    [x, y + gap],
    [x + gap + width / 2, y],
  ];
  const box = place(width, isSlight ? 12 : 18, spots);
  if (!box) return;
  if (!isSlight) paintPlate(pen, box, css(0x0a0e1400, (0.75 * (note.color & 255)) / 255));
  pen.fillStyle = note.what === 'verdict' ? '#ffa8a8' : css(note.color);
  pen.fillText(text, box.x, box.y + 0.5);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape[]} texts
 */
function paintNames(pen, texts) {
  const names = texts.filter(({ what }) => what === 'name');
  /** @type {Map<number, number>} */
  const sides = new Map();
  for (const { color } of names) sides.set(color, (sides.get(color) ?? 0) + 1);
  /** @type {(name: Shape) => number} */
  const weight = ({ object }) => Number(object === state.selected || object === state.hovered);
  const shown = names.filter(
    (name) => weight(name) || ((sides.get(name.color) ?? 0) <= CROWD && state.bodies.get(name.object)?.what !== 'body'),
  );
  for (const name of shown.sort((a, b) => weight(b) - weight(a))) {
    const doing = ['action', 'role', 'stance'].flatMap(
      (what) => texts.find((text) => text.object === name.object && text.what === what)?.text ?? [],
    );
    paintName(pen, name, doing.join(' · '));
  }
}

/**
 * @param {Shape} shape
 * @returns {string}
 */
const spotOf = ({ x, y }) => `${x} ${y}`;

/**
 * The reasons against cover are given for the spots nearest to the selected agent. The rest show under the mouse.
 * @param {Shape[]} texts
 * @returns {Shape[]}
 */
function chooseNotes(texts) {
  const { x, y } = state.bodies.get(state.selected) ?? camera;
  /** @type {(note: Shape) => number} */
  const cost = (note) => Math.hypot(note.x - x, note.y - y);
  const least = camera.scale >= ROOMY ? NOTES.length : NOTES.indexOf('verdict');
  const usable = new Set(texts.filter(({ what, text }) => what === 'verdict' && USABLE.includes(text)).map(spotOf));
  const verdicts = new Set(
    texts
      .filter((note) => note.what === 'verdict' && !usable.has(spotOf(note)))
      .sort((a, b) => cost(a) - cost(b))
      .filter(
        ({ text }, i, all) => all.slice(0, i).filter((nearer) => nearer.text === text).length < MOST_OF_A_VERDICT,
      ),
  );
  return texts
    .filter(
      (note) => !['name', 'action', 'role', 'stance', 'speech'].includes(note.what) && NOTES.indexOf(note.what) < least,
    )
    .filter((note) => (note.what === 'verdict' ? verdicts.has(note) : note.what !== 'place' || !isInPicture(note)))
    .sort((a, b) => NOTES.indexOf(a.what) - NOTES.indexOf(b.what) || cost(a) - cost(b))
    .slice(0, MOST_NOTES);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape[]} all
 */
export function paintLabels(pen, all) {
  const texts = all.filter((text) => isInView(text, 0));
  const bodies = [...state.bodies.values()].filter((body) => body.what !== 'body' && isInView(body, 0));
  taken =
    bodies.length > MOST_NOTES
      ? []
      : bodies.map((body) => ({
          x: across(body.x),
          y: down(body.y),
          width: 2 * radiusOf(body) + 8,
          height: 2 * radiusOf(body) + 8,
        }));
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  paintNames(pen, texts);
  for (const speech of texts.filter(({ what }) => what === 'speech').slice(0, MOST_BUBBLES)) paintBubble(pen, speech);
  for (const note of chooseNotes(texts)) paintNote(pen, note);
}
