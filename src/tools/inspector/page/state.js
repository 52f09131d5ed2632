/** @file What every part of the page shares. */
/** @import { Cell, Moment, Notice, Offer, Seeking, Shape } from './types.js' */
/** @import { Level } from './level.js' */

export const state = {
  /** @type {Moment} */
  moment: {
    title: '',
    mode: 'live',
    time: 0,
    from: 0,
    to: 0,
    step: 0,
    paused: false,
    speed: 1,
    level: 0,
    edition: 0,
    next: 0,
    notices: 0,
    behind: false,
    astray: false,
    clipped: false,
  },
  /** Meanwhile the page goes on showing the last moment. @type {Seeking | undefined} */
  seeking: undefined,
  isConnected: false,
  /** @type {Shape[]} */
  shapes: [],
  /** The markers of agents, entities and the fallen, by id. @type {Map<number, Shape>} */
  bodies: new Map(),
  /** @type {Cell[]} */
  cells: [],
  /** @type {Level | undefined} */
  level: undefined,
  /** @type {Notice[]} */
  notices: [],
  /** @type {Offer} */
  offer: {},
  selected: 0,
  hovered: 0,
  /** "see", "hear", "shoot" or "". */
  sense: '',
  /** The control that the next click on the map is for, or "". */
  tool: '',
  /** Where the mouse is, in metres. */
  pointer: { x: 0, y: 0 },
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher hears of each change of the selection */
export function onSelect(watcher) {
  watchers.push(watcher);
}

/** @param {number} id 0 for nobody */
export function select(id) {
  state.selected = id;
  for (const watcher of watchers) watcher();
}

/** @returns {number} the time that is shown, or is about to be */
export const playhead = () => state.seeking?.time ?? state.moment.time;

/** @returns {boolean} whether the designer's keys and mouse drive a body now */
export function isPlaying() {
  return state.offer.player !== undefined && state.moment.mode === 'live';
}

/** @returns {string} that changes whenever the scripts at the moment shown may have */
export function scriptsEdition() {
  const { edition, time } = state.moment;
  return `${edition} ${state.notices.findLast((notice) => notice.type === 'reload' && notice.time <= time)?.id}`;
}
