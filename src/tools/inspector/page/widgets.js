/** @file The pieces that the panels are made of. */
/** @import { Child, Leaf } from './dom.js' */
/** @import { Located, Obstacle, Reference, Value } from './types.js' */
import { refuserOf, traceLink } from './callbacks.js';
import { button, el, having, on } from './dom.js';
import { clamp, short, spaced } from './format.js';
import { select, state } from './state.js';

on('select', (id) => select(Number(id)));

/**
 * @param {string} title
 * @param {...Child} aside
 * @returns {HTMLElement}
 */
export const heading = (title, ...aside) => el('h2', title, el('small', ...aside));

/**
 * @param {string} tone "good", "wary", "bad", "accent", "squad" or "quiet"
 * @param {string} name
 * @returns {HTMLElement}
 */
export const tag = (tone, name) => el(`span.tag.${tone}`, spaced(name));

/**
 * @param {string} tone
 * @param {number} share
 * @returns {HTMLElement}
 */
export const meter = (tone, share) =>
  having(el(`span.meter.${tone}`), { '--share': clamp(share || 0, 0, 1).toFixed(3) });

/**
 * @param {Located | undefined} located
 * @param {string} selector
 * @param {string} [words] in place of the file and line
 * @returns {Leaf} a link to that line of a script
 */
export function where(located, selector = '.where', words = undefined) {
  if (!located?.file) return words;
  const whole = `${located.file}:${located.line}`;
  return having(button(`.link${selector}`, 'source', whole, words ?? whole.split(/[/\\]/u).at(-1)), { title: whole });
}

/**
 * @param {string} sentence of the runtime's
 * @param {Obstacle} [obstacle] that it tells of
 * @returns {Leaf[]} the same, with each "(file:line)" as a link. That of a callback which refused opens its trace
 */
export function prose(sentence, obstacle = undefined) {
  const refuser = refuserOf(obstacle);
  return sentence.split(/\((?<place>[^()]+\.lua:\d+)\)/u).map((part, i) => {
    if (i % 2 === 1 && part === refuser?.place) return traceLink('.where', refuser.name, part.split(/[/\\]/u).at(-1));
    const colon = part.lastIndexOf(':');
    return i % 2 === 0
      ? part.replace(/(\d\.\d), -?0\.0\)/gu, '$1)')
      : where({ file: part.slice(0, colon), line: Number(part.slice(colon + 1)) });
  });
}

/**
 * @param {string} sentence that leads from what is wanted to what stands in the way
 * @param {Obstacle} [obstacle] that it tells of
 * @returns {Leaf[]} the same, with that last part stressed
 */
export function blame(sentence, obstacle = undefined) {
  const turn = sentence.lastIndexOf(', but ');
  if (turn < 0) return prose(sentence, obstacle);
  const start = turn + ', but '.length;
  return [...prose(sentence.slice(0, start)), el('em', prose(sentence.slice(start), obstacle))];
}

/**
 * @param {string | null | undefined} traceback
 * @returns {HTMLElement[]} each of its lines, with a link
 */
export const viewTraceback = (traceback) =>
  (traceback?.split('\n') ?? []).map((row) => {
    const { file, line, rest } = /^(?<file>.*?):(?<line>\d+): (?<rest>in .*)$/u.exec(row)?.groups ?? { rest: row };
    return el('p.traceback', file && ['from ', where({ file, line: Number(line) }), ' '], rest);
  });

/**
 * @param {string} sentence
 * @returns {string}
 */
export const capitalised = (sentence) => sentence.charAt(0).toUpperCase() + sentence.slice(1);

/**
 * @param {Value} value
 * @returns {value is Reference}
 */
const isReference = (value) => typeof value === 'object' && value !== null && '#' in value && 'label' in value;

/**
 * @param {Value} value
 * @returns {string}
 */
export function written(value) {
  if (isReference(value)) return String(value.label).replace(/, -?0\.0\)$/u, ')');
  if (typeof value === 'number') return short(value);
  if (Array.isArray(value)) return `{${value.map(written).join(', ')}}`;
  if (value === null || value === undefined) return 'none';
  if (typeof value !== 'object') return String(value);
  return `{${Object.entries(value)
    .map(([key, each]) => `${key} = ${written(each)}`)
    .join(', ')}}`;
}

/**
 * @param {Value} value
 * @returns {Leaf} with a link, if it is someone who can be selected
 */
export function shown(value) {
  return isReference(value) && state.bodies.has(value['#'])
    ? button('.link', 'select', value['#'], written(value))
    : written(value);
}

/**
 * @param {Reference} reference that a decision recorded, and that may be gone by now
 * @param {string | undefined} label that it had then
 * @returns {Leaf}
 */
export const shownAsThen = (reference, label) => shown({ ...reference, label: label ?? reference.label });

/**
 * @param {Record<string, Value>} values
 * @param {(name: string) => Located | undefined} locate
 * @returns {HTMLElement}
 */
export function pairs(values, locate = () => undefined) {
  return el(
    'div.pairs',
    Object.entries(values).map(([name, value]) =>
      el(
        `div.${value === false ? 'unset' : ''}.${name.length + written(value).length > 22 ? 'long' : ''}`,
        el('span', where(locate(name), '', name)),
        el(value === true ? 'span.set' : 'span', shown(value)),
      ),
    ),
  );
}
