/** @file Showing a script, at one of its lines. */
/** @import { Leaf } from './dom.js' */
import { button, byId, el, having, on, show, toast } from './dom.js';
import { get } from './link.js';
import { scriptsEdition } from './state.js';

const KEYWORDS =
  'and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while';
const TOKEN = new RegExp(String.raw`(--.*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\b\d[\w.]*|\b(?:${KEYWORDS})\b)`, 'u');
/** A longer line is data, and is left plain. */
const LONGEST_COLOURED = 1000;

/**
 * @param {string} line
 * @returns {Leaf[]}
 */
export function coloured(line) {
  if (line.length > LONGEST_COLOURED) return [line];
  return line.split(TOKEN).map((part, i) => {
    const kind = part.startsWith('--')
      ? 'comment'
      : /^["']/u.test(part)
        ? 'string'
        : /^\d/u.test(part)
          ? 'number'
          : 'keyword';
    return i % 2 === 0 ? part : el(`span.${kind}`, part);
  });
}

/** What the open script was read for. */
const opened = { place: '', edition: '' };

/** @param {string} place as "file:line" */
async function openSource(place) {
  Object.assign(opened, { place, edition: scriptsEdition() });
  const colon = place.lastIndexOf(':');
  const text = await (await get('source', { file: place.slice(0, colon) }))?.text();
  if (text === undefined) {
    byId('source').hidden = true;
    toast('that script is not among those that are running');
    return;
  }
  const here = Number(place.slice(colon + 1));
  show(
    'source',
    el('h3', `${place}, as it is running`, having(button('.plain', 'escape', '', '×'), { 'aria-label': 'Close' })),
    el(
      'ol',
      text.split(/\r?\n/u).map((line, i) => el(i + 1 === here ? 'li.here' : 'li', coloured(line))),
    ),
  );
  byId('source').hidden = false;
  const [list, line] = ['ol', '.here'].map((selector) => byId('source').querySelector(selector));
  if (list && line instanceof HTMLElement) list.scrollTop = line.offsetTop - list.clientHeight / 4;
}

/** Reads the open script again after a reload. */
export async function updateSource() {
  const isOpen = !byId('source').hidden && !byId('source').querySelector('.trace');
  if (isOpen && opened.edition !== scriptsEdition()) await openSource(opened.place);
}

on('source', (place) => void openSource(place));
