/** @file The page's loops. Each waits for its answer before it asks again, so a slow page only asks less often. */
/** @import { Frame } from './types.js' */
import './keys.js';
import './scrubbing.js';
import { camera, pointAt } from './camera.js';
import { layerBits, showLayers } from './layers.js';
import { readLevel } from './level.js';
import { get, getJson, keepInTouch } from './link.js';
import { paintMap, showCamera } from './map.js';
import { trackMouse } from './mouse.js';
import { showNotices } from './notices.js';
import { readPacket } from './packet.js';
import { updatePanel } from './panel.js';
import { showPlaying } from './playing.js';
import { showSenses } from './senses.js';
import { updateSource } from './source.js';
import { onSelect, select, state } from './state.js';
import { paintTimeline } from './timeline.js';
import { addEntries, clearLog, trimLog } from './tracks.js';
import { showTransport } from './transport.js';

const BODIES = ['agent', 'entity', 'body', 'hazard'];
/** More bodies than this are asked for half as often, which halves what they cost the game. */
const CROWD = 200;
/** Pixels beyond the map's edges whose shapes are asked for, so that a pan finds them there. */
const SURROUND = 200;
/** While a crowd plays, the timeline and the clock are painted with one frame in this many. */
const FRAMES_PER_CLOCK = 3;

let hasSelected = false;
/** Reasons to repaint: a frame that differs from the last, and the designer's input. */
const news = { hasFrame: false, hasInput: false };
let paints = 0;
let lastPacket = new Uint8Array();

/**
 * Fetches what a frame says has changed, so that the two are shown together.
 * @param {Frame} frame
 */
async function fetchChanges({ moment }) {
  const before = state.isConnected ? state.moment : undefined;
  if (moment.level !== before?.level) {
    const picture = await (await get('level'))?.arrayBuffer();
    state.level = picture && readLevel(picture);
  }
  if (moment.notices !== before?.notices) state.notices = (await getJson('notices')) ?? [];
}

/** @param {Frame} frame */
function takeFrame({ moment, shapes, cells, entries }) {
  if (!state.isConnected || moment.edition !== state.moment.edition) clearLog();
  addEntries(entries);
  const bodies = shapes.filter(({ type, what }) => type === 'marker' && BODIES.includes(what));
  Object.assign(state, {
    moment,
    shapes,
    cells,
    bodies: new Map(bodies.map((body) => [body.object, body])),
    isConnected: true,
  });
  const first = hasSelected ? undefined : bodies.find(({ what }) => what === 'agent');
  if (first) select(first.object);
  hasSelected ||= first !== undefined;
}

/** @returns {Record<string, number>} in a crowd, the part of the world whose shapes are worth sending */
function viewBox() {
  if (state.bodies.size <= CROWD || camera.mode === 'unset') return {};
  const first = pointAt(-SURROUND, -SURROUND);
  const last = pointAt(camera.width + SURROUND, camera.height + SURROUND);
  return { left: first.x, top: first.y, right: last.x, bottom: last.y };
}

async function updateFrame() {
  const { edition, next } = state.moment;
  const response = await get('frame', {
    ...layerBits(),
    ...viewBox(),
    selected: state.selected,
    cells: state.sense,
    edition,
    next: state.isConnected ? next : 0,
    wait: 0,
  });
  const buffer = await response?.arrayBuffer().catch(() => undefined);
  const packet = new Uint8Array(buffer ?? new ArrayBuffer(0));
  if (packet.length === lastPacket.length && packet.every((byte, i) => byte === lastPacket[i])) return;
  lastPacket = packet;
  const frame = buffer && readPacket(buffer);
  if (!frame) {
    state.isConnected = false;
  } else if (!frame.moment.seeking) {
    await fetchChanges(frame);
    takeFrame(frame);
  }
  state.seeking = frame?.moment.seeking;
  news.hasFrame = true;
}

async function updateControls() {
  if (state.isConnected) state.offer = (await getJson('offer')) ?? {};
  showTransport();
  showLayers();
  showSenses();
  showCamera();
  showPlaying();
  showNotices();
  await updateSource();
}

/**
 * Nothing is asked for while the tab is hidden, since it gets no animation frames.
 * @param {() => number} period milliseconds from one start to the next, at least
 * @param {() => unknown} work
 */
async function repeat(period, work) {
  for (;;) {
    const began = performance.now();
    // Asked for first, so that work which has outlasted a frame of the screen's does not wait for another.
    const nextFrame = new Promise(requestAnimationFrame);
    try {
      await work();
    } catch (error) {
      reportError(error);
    }
    await nextFrame;
    while (performance.now() - began < period()) await new Promise(requestAnimationFrame);
  }
}

/** @returns {number} milliseconds; a little under so many sixtieths of a second */
function framePeriod() {
  if (!state.isConnected) return 1000;
  if (state.seeking) return 28;
  return state.moment.paused ? 45 : state.bodies.size > CROWD ? 28 : 0;
}

function paint() {
  const { hasFrame, hasInput } = news;
  if (!hasFrame && !hasInput) return;
  Object.assign(news, { hasFrame: false, hasInput: false });
  const began = performance.now();
  trackMouse();
  paintMap();
  if (
    hasInput ||
    state.bodies.size <= CROWD ||
    state.moment.paused ||
    state.seeking ||
    ++paints % FRAMES_PER_CLOCK === 0
  ) {
    paintTimeline(hasInput);
    showTransport();
  }
  performance.clearMeasures('paint');
  performance.measure('paint', { start: began });
}

for (const type of ['pointermove', 'pointerup', 'click', 'keydown', 'wheel', 'resize', 'repaint'])
  addEventListener(type, () => {
    news.hasInput = true;
  });
onSelect(() => {
  news.hasInput = true;
});
keepInTouch();
void repeat(framePeriod, updateFrame);
void repeat(() => 0, paint);
void repeat(() => 100, updateControls);
void repeat(
  () => 250,
  () => state.isConnected && !state.seeking && updatePanel(),
);
void repeat(
  () => 5000,
  () => trimLog(state.moment.from),
);
