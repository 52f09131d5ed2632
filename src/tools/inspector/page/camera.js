/** @file Which part of the world the map shows. */
/** @import { Point } from './types.js' */
import { clamp } from './format.js';
import { isPlaying, state } from './state.js';

/** Pixels per metre. */
const SMALLEST = 0.02;
const LARGEST = 160;
const LARGEST_FITTED = 44;
const COMFORTABLE = 22;
const CRAMPED = 12;
const MARGIN = { side: 20, top: 48, bottom: 16, bottomInPlay: 76 };

export const camera = {
  /** The point in the middle, in metres. */
  x: 0,
  y: 0,
  scale: COMFORTABLE,
  width: 1,
  height: 1,
  /** @type {'unset' | 'whole' | 'follow' | 'free'} */
  mode: 'unset',
};

/**
 * @param {number} x metres
 * @returns {number} pixels
 */
export const across = (x) => (x - camera.x) * camera.scale + camera.width / 2;

/**
 * @param {number} y metres
 * @returns {number} pixels
 */
export const down = (y) => (y - camera.y) * camera.scale + camera.height / 2;

/**
 * @param {number} x pixels
 * @param {number} y
 * @returns {Point} in metres
 */
export function pointAt(x, y) {
  return { x: camera.x + (x - camera.width / 2) / camera.scale, y: camera.y + (y - camera.height / 2) / camera.scale };
}

/**
 * @param {Point} point
 * @param {number} reach pixels
 * @returns {boolean} whether anything that near to it is on the map
 */
export function isInView(point, reach) {
  return (
    Math.abs(point.x - camera.x) * camera.scale < camera.width / 2 + reach &&
    Math.abs(point.y - camera.y) * camera.scale < camera.height / 2 + reach
  );
}

/** @returns {number[] | undefined} the left, top, right and bottom of the level, or else of everyone */
function extent() {
  const { level, bodies } = state;
  if (level)
    return [level.left, level.top, level.left + level.width * level.size, level.top + level.height * level.size];
  if (bodies.size === 0) return undefined;
  let box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of bodies.values()) {
    box = [Math.min(box[0], x - 10), Math.min(box[1], y - 10), Math.max(box[2], x + 10), Math.max(box[3], y + 10)];
  }
  return box;
}

/** @param {number[]} box */
function fit([left, top, right, bottom]) {
  const under = isPlaying() ? MARGIN.bottomInPlay : MARGIN.bottom;
  const scale = Math.min(
    (camera.width - 2 * MARGIN.side) / (right - left),
    (camera.height - MARGIN.top - under) / (bottom - top),
  );
  camera.scale = clamp(scale, SMALLEST, LARGEST_FITTED);
  camera.x = (left + right) / 2;
  camera.y = (top + bottom) / 2 - (MARGIN.top - under) / 2 / camera.scale;
}

/**
 * Along one axis. It moves only when its subject leaves the middle, and shows as little beyond the level as it can.
 * @param {number} middle
 * @param {number} subject
 * @param {number} pixels
 * @param {number} levelSize metres, or 0
 * @returns {number}
 */
function trail(middle, subject, pixels, levelSize) {
  const half = pixels / 2 / camera.scale;
  const near = clamp(middle, subject - half / 4, subject + half / 4);
  const edge = half - MARGIN.top / camera.scale;
  if (levelSize === 0) return near;
  return levelSize < 2 * edge ? levelSize / 2 : clamp(near, edge, levelSize - edge);
}

function follow() {
  const { level, bodies, offer, selected } = state;
  const subject = bodies.get(isPlaying() ? (offer.player?.['#'] ?? 0) : selected);
  if (!subject) return;
  const { left, top } = level ?? { left: 0, top: 0 };
  camera.x = left + trail(camera.x - left, subject.x - left, camera.width, level ? level.width * level.size : 0);
  camera.y = top + trail(camera.y - top, subject.y - top, camera.height, level ? level.height * level.size : 0);
}

export function startFollowing() {
  camera.mode = 'follow';
  camera.scale = Math.max(camera.scale, COMFORTABLE);
}

/**
 * @param {number} width of the map
 * @param {number} height
 */
export function updateCamera(width, height) {
  Object.assign(camera, { width, height });
  const box = camera.mode === 'unset' || camera.mode === 'whole' ? extent() : undefined;
  if (box) fit(box);
  if (box && camera.mode === 'unset') {
    camera.mode = state.level ? 'whole' : 'free';
    if (camera.scale < CRAMPED && state.selected) startFollowing();
  }
  if (camera.mode === 'follow') follow();
}

/**
 * @param {number} dx pixels
 * @param {number} dy
 */
export function pan(dx, dy) {
  camera.mode = 'free';
  camera.x -= dx / camera.scale;
  camera.y -= dy / camera.scale;
}

/**
 * @param {number} factor
 * @param {number} x of the pixel that stays where it is
 * @param {number} y
 */
export function zoom(factor, x, y) {
  const fixed = pointAt(x, y);
  camera.scale = clamp(camera.scale * factor, SMALLEST, LARGEST);
  if (camera.mode !== 'follow') pan(x - across(fixed.x), y - down(fixed.y));
}
