/** @file The links that open a trace, for the callbacks of the scripts that are shown. */
/** @import { Leaf } from './dom.js' */
/** @import { Callback, Character, Obstacle } from './types.js' */
import { button, el, having } from './dom.js';

/** The key of the callback that is behind each kind of obstacle. @type {Record<string, string | undefined>} */
const REFUSERS = { refused: 'check', ruled_out: 'cost', no_choice: 'choose' };

/** @type {{callbacks: Callback[], character?: Character}} */
const known = { callbacks: [] };

/**
 * @param {Callback[]} callbacks
 * @param {Character | undefined} character of the selected agent
 */
export function noteCallbacks(callbacks, character) {
  Object.assign(known, { callbacks, character });
}

const ORDER = ['choose', 'check', 'cost', 'run', 'update', 'stop'];

/**
 * A name starts with its kind if another kind has the same. A character may give an action a cost of its own, so the
 * character says whether that is a function.
 * @param {string} kind
 * @param {string} owner the name of a definition
 * @returns {{key: string, name: string}[]} its callbacks, with keys such as "check" and "run.2"
 */
function callbacksOf(kind, owner) {
  const found = known.callbacks.flatMap(({ kind: its, name }) => {
    const start = its === kind && [`${kind}.${owner}.`, `${owner}.`].find((each) => name.startsWith(each));
    return start ? [{ key: name.slice(start.length), name }] : [];
  });
  const action = kind === 'action' && known.character?.actions.find(({ name }) => name === owner);
  if (!action) return found;
  const cost = action.cost === undefined ? [{ key: 'cost', name: `${owner}.cost` }] : [];
  /** @type {(callback: {key: string}) => number} */
  const rank = ({ key }) => ORDER.indexOf(key.split('.')[0]);
  return [...found.filter(({ key }) => key !== 'cost'), ...cost].sort((a, b) => rank(a) - rank(b));
}

/**
 * @param {string} selector
 * @param {string} name of a callback
 * @param {Leaf} words
 * @param {number} [agent] in place of the selected one; 0 for anyone
 * @returns {HTMLElement}
 */
export const traceLink = (selector, name, words, agent = undefined) =>
  having(button(`.link${selector}`, 'trace', `${agent ?? ''} ${name}`, words), { title: `Trace ${name}` });

/**
 * @param {string} kind
 * @param {string} owner the name of a definition
 * @returns {Leaf} a link for each of its callbacks
 */
export function viewCallbacks(kind, owner) {
  const links = callbacksOf(kind, owner).map(({ key, name }) =>
    traceLink('.callback', name, key.replace(/^run\.(?=\d+$)/u, 'stage ')),
  );
  return links.length > 0 && el('div.callbacks', links);
}

/**
 * @param {Obstacle | undefined} obstacle
 * @returns {{place: string, name: string} | undefined} the callback that refused, and where the obstacle says it is
 */
export function refuserOf(obstacle) {
  if (!obstacle?.action) return undefined;
  const found = callbacksOf('action', obstacle.action).find(({ key }) => key === REFUSERS[obstacle.kind]);
  return found && { place: `${obstacle.file}:${obstacle.line}`, name: found.name };
}
