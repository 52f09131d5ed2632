/** @file The panel of an agent's tuning values, and where each came from. */
/** @import { Child } from './dom.js' */
/** @import { Described, Tuned } from './types.js' */
import { el } from './dom.js';
import { heading, pairs, tag, where } from './widgets.js';

/**
 * @param {number | string} number a string is infinity
 * @returns {string} to six figures, since a designer may have typed more than two decimals
 */
const exact = (number) => (typeof number === 'number' ? String(Number(number.toPrecision(6))) : number);

/**
 * @param {Tuned} tuned
 * @returns {string} what the scripts make of it
 */
function derivation({ base, character, factor, difficulty }) {
  const origin = `${exact(base)} ${character ? `from ${character}` : 'by default'}`;
  return factor === undefined ? origin : `${origin}, × ${exact(factor)} on ${difficulty}`;
}

/**
 * @param {[string, Tuned]} entry
 * @returns {HTMLElement}
 */
function viewChanged([name, tuned]) {
  const { value, source, factor } = tuned;
  const isOverride = source === 'game' || source === 'parked';
  const why = {
    game: `Set by the game, in place of ${derivation(tuned)}`,
    parked: 'Set by the game. The scripts do not declare it',
  };
  return el(
    'div.item',
    el(
      'div.line',
      el('span.name', name),
      source !== 'default' && tag(isOverride ? 'wary' : 'accent', source),
      !isOverride && factor !== undefined && tag('squad', 'difficulty'),
      el('b.name.last', exact(value)),
    ),
    el('p.why.line', el('span', isOverride ? why[source] : derivation(tuned)), where(tuned, '.where.last')),
  );
}

/**
 * @param {Described} agent
 * @returns {Child[]}
 */
export function viewTuning({ tuning }) {
  const all = Object.entries(tuning);
  if (all.length === 0) return [el('p.empty', 'The scripts declare no tuning values.')];
  const changed = all.filter(([, { source, factor }]) => source !== 'default' || factor !== undefined);
  /** @type {Map<string, Record<string, string>>} */
  const files = new Map();
  for (const [name, { value, file = '' }] of all.filter((entry) => !changed.includes(entry)))
    files.set(file, { ...files.get(file), [name]: exact(value) });
  return [
    el(
      'div',
      heading('Changed', 'by the character, the difficulty or the game'),
      changed.length === 0 && el('p.empty', 'Every value has its default.'),
      changed.map(viewChanged),
    ),
    [...files.keys()].sort().map((file) => [
      heading('Defaults', file),
      el(
        'div.column',
        pairs(files.get(file) ?? {}, (name) => tuning[name]),
      ),
    ]),
  ];
}
