/** @file The keyboard. While a body is played, the game's keys come before the page's. */
import { byId, on, perform } from './dom.js';
import { countsTurns } from './format.js';
import { letGo, press, release, sendInput } from './playing.js';
import { SENSES } from './senses.js';
import { isPlaying, select, state } from './state.js';

/** By where the keys are, whatever is printed on them. @type {Record<string, number[] | undefined>} */
const HEADINGS = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
  Numpad1: [-1, 1],
  Numpad2: [0, 1],
  Numpad3: [1, 1],
  Numpad4: [-1, 0],
  Numpad6: [1, 0],
  Numpad7: [-1, -1],
  Numpad8: [0, -1],
  Numpad9: [1, -1],
};

/** An action and its argument. @type {Record<string, string[] | undefined>} */
const SHORTCUTS = {
  space: ['pause'],
  p: ['pause'],
  '.': ['step'],
  ',': ['step-back'],
  end: ['present'],
  home: ['camera', 'whole'],
  '-': ['faster', '-1'],
  '+': ['faster', '1'],
  '=': ['faster', '1'],
  '[': ['next-agent', '-1'],
  ']': ['next-agent', '1'],
  '?': ['help'],
  escape: ['escape'],
  ...Object.fromEntries(SENSES.map(({ key, name }) => [key, ['sense', name]])),
};

/** @type {Set<string>} */
const steering = new Set();
/** In a game of turns every heading that is sent is a step, so it waits until a key is let go or repeats. */
let isStepOwed = false;
const help = /** @type {HTMLDialogElement} */ (byId('help'));

/**
 * @param {KeyboardEvent} event
 * @returns {string} as a control names it
 */
function keyOf(event) {
  return event.key === ' ' ? 'space' : event.key.toLowerCase();
}

/**
 * @param {KeyboardEvent} event
 * @returns {string} the same, but a digit's key is that digit even with shift held
 */
const gameKeyOf = (event) => /^Digit(?<digit>\d)$/u.exec(event.code)?.groups?.digit ?? keyOf(event);

function steer() {
  const [dx, dy] = [0, 1].map((axis) => [...steering].reduce((sum, code) => sum + (HEADINGS[code]?.[axis] ?? 0), 0));
  isStepOwed = false;
  sendInput('steer', { dx, dy }, { isQuiet: true });
}

on('help', () => (help.open ? help.close() : help.showModal()));
on('escape', () => {
  const open = [byId('tools'), byId('source')].find(({ hidden }) => !hidden);
  if (open) open.hidden = true;
  else if (state.tool) state.tool = '';
  else select(0);
});
on('next-agent', (direction) => {
  const agents = [...state.bodies.values()].filter(({ what }) => what === 'agent').map(({ object }) => object);
  select(agents.at((agents.indexOf(state.selected) + Number(direction)) % agents.length) ?? 0);
});

addEventListener('keydown', (event) => {
  const isForFocus = event.key === ' ' && event.target instanceof Element && event.target.matches('button, summary');
  if (event.ctrlKey || event.metaKey || event.altKey || help.open || isForFocus) return;
  const shortcut = Object.hasOwn(SHORTCUTS, keyOf(event)) ? SHORTCUTS[keyOf(event)] : undefined;
  if (isPlaying() && HEADINGS[event.code]) {
    steering.add(event.code);
    if (countsTurns() && !event.repeat) isStepOwed = true;
    else steer();
  } else if (!press(gameKeyOf(event))) {
    if (!shortcut) return;
    perform(shortcut[0], shortcut[1]);
  }
  event.preventDefault();
});

addEventListener('keyup', (event) => {
  release(gameKeyOf(event));
  if (isStepOwed && steering.has(event.code)) steer();
  if (steering.delete(event.code) && !countsTurns()) steer();
});

addEventListener('blur', () => {
  steering.clear();
  letGo();
});
