/** @file The page's loops. Each waits for its answer before it asks again, so a slow page only asks less often. */
/** @import { Frame } from './types.js' */
import './keys.js';
import './scrubbing.js';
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

let hasSelected = false;
/** Reasons to repaint: a frame that differs from the last, and the designer's input. */
const news = { hasFrame: false, hasInput: false };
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

async function updateFrame() {
  const { edition, next } = state.moment;
  const response = await get('frame', {
    ...layerBits(),
    selected: state.selected,
    cells: state.sense,
    edition,
    next: state.isConnected ? next : 0,
  });
  const buffer = await response?.arrayBuffer().catch(() => undefined);
  const packet = new Uint8Array(buffer ?? new ArrayBuffer(0));
  if (packet.length === lastPacket.length && packet.every((byte, i) => byte === lastPacket[i])) return;
  lastPacket = packet;
  if (buffer) {
    const frame = readPacket(buffer);
    await fetchChanges(frame);
    takeFrame(frame);
  } else {
    state.isConnected = false;
  }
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
    try {
      await work();
    } catch (error) {
      reportError(error);
    }
    do await new Promise(requestAnimationFrame);
    while (performance.now() - began < period());
  }
}

/** @returns {number} milliseconds; a little under so many sixtieths of a second */
function framePeriod() {
  if (!state.isConnected) return 1000;
  return state.moment.paused ? 45 : state.bodies.size > CROWD ? 28 : 0;
}

function paint() {
  const { hasFrame, hasInput } = news;
  if (!hasFrame && !hasInput) return;
  Object.assign(news, { hasFrame: false, hasInput: false });
  const began = performance.now();
  trackMouse();
  paintMap();
  paintTimeline(hasInput);
  showTransport();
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
  () => state.isConnected && updatePanel(),
);
void repeat(
  () => 5000,
  () => trimLog(state.moment.from),
);
