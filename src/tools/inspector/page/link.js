/** @file Talking to the game. Whatever changes it is sent in order, with the token from the page's address. */
import { toast } from './dom.js';

/** @typedef {Record<string, string | number>} Query */

/** @returns {string} */
const token = () => location.hash.slice(1);

/**
 * @param {string} path
 * @param {Query} query
 * @returns {string}
 */
function addressOf(path, query) {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
  return `${path}?${new URLSearchParams(pairs)}`;
}

/**
 * @param {string} path
 * @param {Query} query
 * @returns {Promise<Response | undefined>} nothing when the game is gone, or refuses
 */
export async function get(path, query = {}) {
  const response = await fetch(addressOf(path, query)).catch(() => undefined);
  return response?.ok ? response : undefined;
}

/**
 * @template T
 * @param {string} path
 * @param {Query} query
 * @returns {Promise<T | undefined>}
 */
export async function getJson(path, query = {}) {
  return (await get(path, query))?.json().catch(() => undefined);
}

/**
 * @param {string} path
 * @param {Query} query
 * @param {RequestInit} options
 * @returns {Promise<{ok: boolean, text: string}>} the answer, or why there is none
 */
export async function ask(path, query = {}, options = {}) {
  try {
    const response = await fetch(addressOf(path, query), options);
    return { ok: response.ok, text: await response.text() };
  } catch {
    return { ok: false, text: 'the game is not answering' };
  }
}

/**
 * @param {string} path
 * @param {Query} query
 * @returns {Promise<{ok: boolean, text: string}>}
 */
export const post = (path, query = {}) => ask(path, query, { method: 'POST', headers: { 'Wits-Token': token() } });

/** @type {{path: string, query: Query, stream?: string, isQuiet?: boolean}[]} */
const outbox = [];

async function drain() {
  while (outbox.length > 0) {
    const [{ path, query, isQuiet }] = outbox;
    const { text } = await post(path, query);
    outbox.shift();
    if (text && !isQuiet) toast(text);
  }
}

/**
 * Sends a command after those before it, and shows why if it is refused.
 * @param {string} path
 * @param {Query} query
 * @param {{stream?: string, isQuiet?: boolean}} options of a stream, such as a drag, only the latest waits to be sent
 */
export function send(path, query = {}, options = {}) {
  if (options.stream && outbox.length > 1 && outbox.at(-1)?.stream === options.stream) outbox.pop();
  if (outbox.push({ path, query, ...options }) === 1) void drain();
}

/** Tells the game that the page is still there. A hidden tab's timers all but stop, and a worker's do not. */
export function keepInTouch() {
  /** @type {{createPolicy: (name: string, rules: object) => {createScriptURL: (url: string) => string}} | undefined} */
  const policies = Reflect.get(window, 'trustedTypes');
  const script = policies?.createPolicy('pulse', { createScriptURL: () => 'pulse.js' }).createScriptURL('');
  new Worker(script ?? 'pulse.js').addEventListener('message', () => {
    if (token()) void post('pace');
  });
}
