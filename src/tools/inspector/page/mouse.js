/** @file The mouse on the map: selecting, panning, zooming, dragging, placing and aiming. */
/** @import { Shape } from './types.js' */
import { camera, pan, pointAt, zoom } from './camera.js';
import { byId, tip } from './dom.js';
import { spaced } from './format.js';
import { controlFor, press, release, sendInput } from './playing.js';
import { describeCandidate } from './queries.js';
import { radiusOf } from './shapes.js';
import { isPlaying, select, state } from './state.js';

/** Pixels. */
const SLACK = 7;
const DRAG_FROM = 4;

const canvas = byId('map');

/** @type {{object: number, x: number, y: number, hasMoved: boolean} | undefined} */
let grip;
/** In pixels; nothing while the mouse is elsewhere. @type {{x: number, y: number} | undefined} */
let spot;

/**
 * @param {Shape} shape
 * @returns {number} pixels from the mouse
 */
function distanceTo({ x, y }) {
  return Math.hypot(x - state.pointer.x, y - state.pointer.y) * camera.scale;
}

/** @returns {number} the object under the mouse, or 0. A body comes before a place. */
function pick() {
  let [found, nearest] = [0, Infinity];
  for (const shape of state.shapes) {
    if (shape.type !== 'marker' || shape.what === 'cover' || distanceTo(shape) > radiusOf(shape) + SLACK) continue;
    const distance = distanceTo(shape) + (shape.what === 'place' ? 1000 : 0);
    if (distance < nearest) [found, nearest] = [shape.object, distance];
  }
  return found;
}

/** @returns {string} what there is to say of the ground under the mouse */
function describeGround() {
  const near = state.shapes.filter((shape) => shape.type === 'text' && distanceTo(shape) < 0.45 * camera.scale);
  const verdicts = new Set(near.filter(({ what }) => what === 'verdict').map(({ text }) => spaced(text)));
  return verdicts.size > 0
    ? `Cover\n${[...verdicts].join(', ')}`
    : (near.find(({ what }) => what === 'place')?.text ?? '');
}

/** The world moves under a mouse that does not, so this is called for every frame too. */
export function trackMouse() {
  if (!spot) return;
  const before = state.pointer;
  state.pointer = pointAt(spot.x, spot.y);
  state.hovered = grip?.object ?? pick();
  canvas.style.cursor =
    state.tool || isPlaying() ? 'crosshair' : grip?.hasMoved ? 'grabbing' : state.hovered ? 'pointer' : '';
  if (isPlaying() && (before.x !== state.pointer.x || before.y !== state.pointer.y))
    sendInput('aim', {}, { stream: 'aim', isQuiet: true });
}

/** @param {MouseEvent} event */
function locate(event) {
  const { left, top } = canvas.getBoundingClientRect();
  spot = { x: event.clientX - left, y: event.clientY - top };
  trackMouse();
}

/**
 * @param {MouseEvent} event
 * @returns {string} as a control names it
 */
const keyOf = (event) => ({ 0: 'mouse1', 2: 'mouse2' })[event.button] ?? '';

canvas.addEventListener('mousedown', (event) => {
  locate(event);
  if (state.tool && event.button === 0) sendInput('press', { control: state.tool });
  else if (!press(keyOf(event))) grip = { object: state.hovered, x: event.clientX, y: event.clientY, hasMoved: false };
});

addEventListener('mousemove', (event) => {
  if (event.target !== canvas && !grip) return;
  locate(event);
  tip(event, grip || controlFor('mouse1') ? '' : describeCandidate() || describeGround());
  if (!grip || !(grip.hasMoved ||= Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > DRAG_FROM)) return;
  if (grip.object && state.offer.drags && state.moment.mode === 'live') {
    sendInput(event.shiftKey ? 'turn' : 'drag', {}, { stream: 'drag', isQuiet: true });
  } else {
    pan(event.clientX - grip.x, event.clientY - grip.y);
  }
  Object.assign(grip, { x: event.clientX, y: event.clientY });
});

addEventListener('mouseup', (event) => {
  release(keyOf(event));
  if (grip?.object && !grip.hasMoved) select(grip.object);
  grip = undefined;
});

canvas.addEventListener('mouseleave', (event) => {
  tip(event, '');
  spot = undefined;
  state.hovered = 0;
});
canvas.addEventListener('contextmenu', (event) => event.preventDefault());
canvas.addEventListener(
  'wheel',
  (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), event.offsetX, event.offsetY);
  },
  { passive: false },
);
