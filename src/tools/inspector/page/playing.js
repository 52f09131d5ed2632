/** @file What the game lets the page do: its buttons, its tools, and playing a body. */
/** @import { Control } from './types.js' */
/** @import { Query } from './link.js' */
import { button, byId, el, having, on, show } from './dom.js';
import { countsTurns } from './format.js';
import { send } from './link.js';
import { isPlaying, state } from './state.js';

/** @type {Record<string, string>} */
const KEY_NAMES = { mouse1: 'click', mouse2: 'right click' };

/** The controls that are down. @type {Set<string>} */
const held = new Set();

/**
 * @param {string} type of a wits_input
 * @param {Query} fields
 * @param {{stream?: string, isQuiet?: boolean}} options
 */
export function sendInput(type, fields = {}, options = {}) {
  send('input', { type, ...state.pointer, object: state.hovered, selected: state.selected, ...fields }, options);
}

/**
 * @param {string} group
 * @returns {Control[]}
 */
function controlsOf(group) {
  return state.offer.controls?.filter((control) => control.group === group) ?? [];
}

/**
 * @param {string} key as a control names it
 * @returns {Control | undefined} the player's, while the player is controlled
 */
export function controlFor(key) {
  return isPlaying() ? controlsOf('player').find((control) => control.key === key) : undefined;
}

/**
 * @param {string} key
 * @returns {boolean} whether it is the game's
 */
export function press(key) {
  const control = controlFor(key);
  if (control && !held.has(control.name)) {
    held.add(control.name);
    sendInput('press', { control: control.name }, { isQuiet: control.obstacle === 'busy' });
  }
  return control !== undefined;
}

/** @param {string} key */
export function release(key) {
  const control = controlsOf('player').find((each) => each.key === key);
  if (control && held.delete(control.name)) sendInput('release', { control: control.name }, { isQuiet: true });
}

export function letGo() {
  held.clear();
  if (state.offer.player) sendInput('let_go', {}, { isQuiet: true });
}

on('control', (control) => {
  sendInput('press', { control });
  sendInput('release', { control }, { isQuiet: true });
});
on('tools', () => {
  byId('tools').hidden = !byId('tools').hidden;
});
on('tool', (name) => {
  state.tool = name;
  byId('tools').hidden = true;
});

/**
 * @param {Control} control
 * @returns {HTMLElement}
 */
function viewControl({ name, label, key, obstacle, on: isOn }) {
  if (!key) return button('', 'control', name, label);
  const isBlocked = obstacle && obstacle !== 'busy';
  return el(
    `span.${isOn ? 'on' : ''}.${isBlocked ? 'blocked' : ''}`,
    el('kbd', KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key)),
    label,
  );
}

/** @returns {HTMLElement} */
function viewRecipients() {
  const chosen = state.offer.teammates?.find((each) => each['#'] === state.selected);
  return chosen
    ? el('span.on.recipients', `Orders go to ${chosen.label} `, el('kbd', 'esc'), 'everyone')
    : el('span.on.recipients', 'Orders go to everyone');
}

export function showPlaying() {
  const isLive = state.moment.mode === 'live';
  const tool = controlsOf('tool').find(({ name }) => name === state.tool);
  if (!tool && state.offer.controls) state.tool = '';
  show(
    'game-controls',
    isLive && [
      controlsOf('game').map(({ name, label, on: isOn }, i) =>
        having(button(i === 0 && !isOn && controlsOf('game').length > 1 ? '.primary' : '', 'control', name, label), {
          'aria-pressed': isOn,
        }),
      ),
      controlsOf('tool').length > 0 &&
        having(button('', 'tools', '', 'Place…'), { 'aria-pressed': tool !== undefined }),
    ],
  );
  show(
    'tools',
    controlsOf('tool').map(({ name, label }) => button('', 'tool', name, label)),
  );
  if (tool && isLive) {
    show(
      'playing',
      el(
        'div.hud',
        el('span.on', tool.label),
        el('span', el('kbd', 'click'), 'on the map'),
        el('span', el('kbd', 'esc'), 'done'),
      ),
    );
  } else {
    show(
      'playing',
      isPlaying() &&
        el(
          'div.hud',
          el('b', `${state.offer.player?.label} · ${state.offer.status ?? ''}`),
          state.offer.alert && el('b.alert', state.offer.alert),
          el('span', el('kbd', 'WASD'), countsTurns() ? 'Step or strike; two keys for a diagonal' : 'Move'),
          controlsOf('player').map(viewControl),
          controlsOf('player').some(({ order }) => order) && viewRecipients(),
        ),
    );
  }
}
