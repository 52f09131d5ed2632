/** @file The panel of what an agent knows: memories, facts and variables. */
/** @import { Child } from './dom.js' */
/** @import { Definition, Described, Memory, Shared } from './types.js' */
import { el } from './dom.js';
import { ago, percent } from './format.js';
import { heading, meter, pairs, shown, tag, written } from './widgets.js';

/** @type {Record<string, string | undefined>} */
const TONES = {
  contact: 'bad',
  danger: 'bad',
  damage: 'bad',
  ally: 'good',
  neutral: 'quiet',
  failure: 'quiet',
  order: 'squad',
};
const MEMORIES_SHOWN = 6;

/**
 * @param {Memory} memory
 * @returns {HTMLElement}
 */
function viewMemory({ type, kind, about, teller, position, confidence, age, visible, dismissed }) {
  const tone = TONES[type] ?? 'wary';
  return el(
    'div.item',
    el(
      'div.line',
      tag(tone, type),
      el('span', about ? shown(about) : kind),
      el('span.figure', percent(confidence)),
      meter(tone, confidence),
    ),
    el(
      'p.why',
      visible ? 'In view' : ago(age),
      ` at ${written(position)}`,
      teller && [', told by ', shown(teller)],
      dismissed && ', dismissed',
    ),
  );
}

/** @param {[string, Shared]} entry A shared fact's name, and who shares and has reserved it. */
function viewShared([name, { scope, available, reservations }]) {
  return el(
    'div.item',
    el(
      'div.line',
      el('span.name', name),
      el('span.muted', `with the ${scope}`),
      available !== undefined && el('span.figure', `${available} available`),
    ),
    reservations.map(({ agent, amount }) => el('p.why', shown(agent), ` has reserved ${amount}`)),
  );
}

/**
 * @param {Described} agent
 * @param {Definition[]} facts
 * @returns {Child[]}
 */
export function viewKnowledge(agent, facts) {
  const { memories, vars, shared, claims, barred } = agent;
  const rest = memories.slice(MEMORIES_SHOWN);
  return [
    el(
      'div',
      heading('Memories', 'the weightiest first'),
      memories.length === 0 && el('p.empty', 'The agent remembers nothing.'),
      memories.slice(0, MEMORIES_SHOWN).map(viewMemory),
    ),
    el('div', rest.length > 0 && el('details', el('summary.more', `${rest.length} more`), rest.map(viewMemory))),
    heading('Facts'),
    pairs(agent.facts, (name) => facts.find((fact) => fact.name === name)),
    shared && [heading('Shared facts'), Object.entries(shared).map(viewShared)],
    Object.keys(vars).length > 0 && [heading('Variables'), pairs(vars)],
    claims.length > 0 && [heading('Claims'), el('div', claims.map(written).join(', '))],
    barred.length > 0 && [
      heading('Barred', 'after failing'),
      barred.map(({ name, arg, reason }) =>
        el('div.item', el('span.name', name), arg && ` ${written(arg)}`, el('p.why', reason)),
      ),
    ],
  ];
}
