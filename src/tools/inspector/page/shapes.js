/** @file Painting every shape but text and zones. */
/** @import { Shape } from './types.js' */
import { across, camera, down, isInView } from './camera.js';
import { clamp, css } from './format.js';
import { TERRAIN, cellAt, terrainAt } from './level.js';
import { state } from './state.js';

const TURN = 2 * Math.PI;
const INK = '#0a0e14';
/** Pixels of radius below which a body is a plain dot. */
const DOT = 4;
const MOST_DOTS = 256;

/**
 * @param {Shape | undefined} marker
 * @returns {number} pixels
 */
export function radiusOf(marker) {
  return Math.max((marker?.rest[2] ?? 0) * camera.scale, 2);
}

/**
 * @param {Shape} place
 * @returns {boolean} whether the level's picture shows it already, as it does a door
 */
export function isInPicture({ x, y }) {
  const { level } = state;
  return level !== undefined && terrainAt(level, ...cellAt(level, { x, y })) >= TERRAIN.window;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} shape whose path has been traced
 */
function finish(pen, shape) {
  if (shape.filled) {
    pen.fillStyle = css(shape.color);
    pen.fill();
    return;
  }
  pen.strokeStyle = css(shape.color);
  pen.lineWidth = shape.object === state.selected || shape.what === 'flash' ? 1.5 : 1;
  if (shape.dashed) pen.setLineDash([4, 4]);
  pen.stroke();
  if (shape.dashed) pen.setLineDash([]);
}

/** By colour and radius. A crowd is copied from these, which is quicker than filling a circle for each. */
const dots = { scale: 0, /** @type {Map<number, ImageBitmap>} */ images: new Map() };

/**
 * @param {number} color
 * @param {number} radius pixels, below DOT
 * @returns {ImageBitmap}
 */
function dotOf(color, radius) {
  const key = color * 64 + Math.round(radius * 8);
  const made = dots.images.get(key);
  if (made) return made;
  const side = Math.round(2 * DOT * dots.scale);
  const canvas = new OffscreenCanvas(side, side);
  const brush = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
  brush.arc(side / 2, side / 2, radius * dots.scale, 0, TURN);
  brush.fillStyle = css(color);
  brush.fill();
  const image = canvas.transferToImageBitmap();
  dots.images.set(key, image);
  return image;
}

/**
 * A disc with a point that shows the body's facing.
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} body
 */
function paintBody(pen, body) {
  const [x, y, radius] = [across(body.x), down(body.y), radiusOf(body)];
  const angle = Math.atan2(body.rest[1], body.rest[0]);
  pen.fillStyle = css(body.color);
  pen.arc(x, y, radius, angle + 0.85, angle - 0.85);
  pen.lineTo(x + body.rest[0] * radius * 1.55, y + body.rest[1] * radius * 1.55);
  pen.closePath();
  pen.strokeStyle = INK;
  pen.lineWidth = 3;
  pen.stroke();
  pen.fill();
  if (body.what === 'agent') return;
  pen.beginPath();
  pen.arc(x, y, radius * 0.42, 0, TURN);
  pen.fillStyle = INK;
  pen.fill();
}

/**
 * A bracket, on the side that it protects from.
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} cover
 */
function paintCover(pen, cover) {
  const angle = Math.atan2(cover.rest[1], cover.rest[0]);
  pen.arc(across(cover.x), down(cover.y), radiusOf(cover) * 1.3, angle - 0.7, angle + 0.7);
  pen.strokeStyle = css(cover.color);
  pen.lineWidth = clamp(camera.scale / (cover.filled ? 8 : 13), 1, 4);
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} marker
 */
function paintMarker(pen, marker) {
  const [x, y, radius] = [across(marker.x), down(marker.y), radiusOf(marker)];
  if (marker.what === 'cover') {
    paintCover(pen, marker);
  } else if (marker.what === 'body') {
    for (const side of [-0.7, 0.7]) {
      pen.moveTo(x - 0.7 * radius, y - side * radius);
      pen.lineTo(x + 0.7 * radius, y + side * radius);
    }
    pen.strokeStyle = css(marker.color);
    pen.lineWidth = Math.max(1, radius / 3);
    pen.stroke();
  } else if (marker.what === 'place' || marker.what === 'hazard') {
    const size = marker.filled ? radius * 1.6 : radius * 0.75;
    for (const [dx, dy] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ])
      pen.lineTo(x + dx * size, y + dy * size);
    pen.closePath();
    if (marker.filled || !isInPicture(marker)) finish(pen, marker);
  } else {
    paintBody(pen, marker);
  }
}

/**
 * Detection is a ring round its owner, and any other meter a bar above it.
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} meter
 */
function paintMeter(pen, meter) {
  const [x, y, radius] = [across(meter.x), down(meter.y), radiusOf(state.bodies.get(meter.object))];
  const share = clamp(meter.rest[0], 0, 1);
  if (meter.what === 'detection') {
    pen.arc(x, y, radius + 4, -TURN / 4, TURN * (share - 0.25));
    pen.strokeStyle = css(meter.color);
    pen.lineWidth = share < 1 ? 3 : 1.25;
    pen.stroke();
  } else if (radius >= DOT || !meter.object) {
    const width = Math.max(2.4 * radius, 16);
    pen.fillStyle = INK;
    pen.fillRect(x - width / 2 - 1, y - radius - 13, width + 2, 5);
    pen.fillStyle = css(meter.color);
    pen.fillRect(x - width / 2, y - radius - 12, width * share, 3);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} shape
 */
function paintOutline(pen, shape) {
  const { rest } = shape;
  const [x, y] = [across(shape.x), down(shape.y)];
  if (shape.type === 'circle') {
    pen.arc(x, y, Math.abs(rest[0]) * camera.scale, 0, TURN);
  } else if (shape.type === 'sector') {
    const [middle, half] = [Math.atan2(rest[1], rest[0]), (rest[3] * TURN) / 720];
    pen.moveTo(x, y);
    pen.arc(x, y, Math.abs(rest[2]) * camera.scale, middle - half, middle + half);
  } else {
    pen.moveTo(x, y);
    for (let i = 0; i < rest.length; i += 2) pen.lineTo(across(rest[i]), down(rest[i + 1]));
  }
  if (shape.type !== 'line') pen.closePath();
  finish(pen, shape);
}

/** @type {(shape: Shape) => boolean} */
const isAlive = ({ type, what }) => type === 'marker' && (what === 'agent' || what === 'entity');

/**
 * @param {Shape[]} shapes
 * @returns {Shape[]} the same, with the living on top: the smallest side last, so that a crowd hides nobody from it
 */
function stacked(shapes) {
  /** @type {Map<number, number>} */
  const sides = new Map();
  const living = shapes.filter(isAlive);
  for (const { color } of living) sides.set(color, (sides.get(color) ?? 0) + 1);
  return [
    ...shapes.filter((shape) => !isAlive(shape) && shape.type !== 'meter'),
    ...living.sort((a, b) => (sides.get(b.color) ?? 0) - (sides.get(a.color) ?? 0)),
    ...shapes.filter(({ type }) => type === 'meter'),
  ];
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape[]} shapes
 */
export function paintShapes(pen, shapes) {
  pen.lineJoin = 'round';
  if (dots.scale !== devicePixelRatio || dots.images.size > MOST_DOTS)
    Object.assign(dots, { scale: devicePixelRatio, images: new Map() });
  const seen = shapes.filter(
    (shape) => (shape.type !== 'marker' && shape.type !== 'meter') || isInView(shape, 2 * camera.scale),
  );
  for (const shape of stacked(seen)) {
    if (isAlive(shape) && radiusOf(shape) < DOT) {
      const image = dotOf(shape.color, radiusOf(shape));
      pen.drawImage(image, Math.round(across(shape.x)) - DOT, Math.round(down(shape.y)) - DOT, 2 * DOT, 2 * DOT);
      continue;
    }
    pen.beginPath();
    if (shape.type === 'marker') paintMarker(pen, shape);
    else if (shape.type === 'meter') paintMeter(pen, shape);
    else paintOutline(pen, shape);
  }
}

/**
 * Four corners round a body.
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape | undefined} body
 * @param {string} color
 */
export function paintFocus(pen, body, color) {
  if (!body) return;
  const [x, y, size] = [across(body.x), down(body.y), radiusOf(body) + 7];
  pen.beginPath();
  for (const [dx, dy] of [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ]) {
    pen.moveTo(x + dx * size, y + dy * size * 0.55);
    pen.lineTo(x + dx * size, y + dy * size);
    pen.lineTo(x + dx * size * 0.55, y + dy * size);
  }
  pen.strokeStyle = color;
  pen.lineWidth = 1.5;
  pen.stroke();
}
