/** @file Why the selected agent does or does not see those around it, and what it made of the latest noises. */
/** @import { Child } from './dom.js' */
/** @import { Described, Noise, Shape, Sight } from './types.js' */
import { el } from './dom.js';
import { percent, short } from './format.js';
import { getJson } from './link.js';
import { state } from './state.js';
import { heading, meter, prose, shown, tag } from './widgets.js';

/** Besides the player, and those for whom the agent has a meter. */
const NEAREST = 4;
/** @type {Record<string, string | undefined>} */
const TONES = { seen: 'bad', heard: 'bad', filling: 'wary', capped: 'wary', not_yet: 'wary' };

/**
 * @param {Described} agent
 * @returns {number[]} the ids of those worth asking about. The agent's own side has its colour, and is left out
 */
function subjectsOf({ id, meters }) {
  const own = state.bodies.get(id['#']);
  /** @type {(body: Shape) => number} */
  const distance = ({ x, y }) => Math.hypot(x - (own?.x ?? 0), y - (own?.y ?? 0));
  const nearest = [...state.bodies.values()]
    .filter(({ color }) => color !== own?.color)
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, NEAREST)
    .map(({ object }) => object)
    .sort((a, b) => a - b);
  const ids = [state.offer.player?.['#'] ?? 0, ...meters.map(({ subject }) => subject['#']), ...nearest];
  return [...new Set(ids)].filter((each) => each !== 0 && each !== id['#']);
}

/**
 * @param {Sight} sight
 * @returns {HTMLElement}
 */
function viewSight({ subject, verdict, text, enemy, meter: level, rate, factors }) {
  const sentences = text.split('\n').filter((line) => !line.startsWith('The meter gains'));
  return el(
    'div.item.sight',
    el(
      'div.line',
      shown(subject),
      tag(TONES[verdict] ?? 'quiet', verdict),
      enemy && [el('span.figure', percent(level)), meter(level >= 1 ? 'bad' : 'wary', level)],
    ),
    el('p.why', prose(sentences.join(' '))),
    enemy &&
      ['filling', 'capped', 'seen'].includes(verdict) &&
      el(
        'div.factors',
        factors.map(({ name, value }) =>
          el(
            value === 0 ? 'span.factor.veto' : 'span.factor',
            `${name} `,
            el('b', name === 'zone' ? `${short(value)}/s` : `×${short(value)}`),
          ),
        ),
        el('span.factor', '= ', el('b', `${short(rate)}/s`)),
      ),
  );
}

/**
 * @param {Noise} noise
 * @returns {HTMLElement}
 */
const viewNoise = ({ kind, source, verdict, text }) =>
  el(
    'div.item.noise',
    el('div.line', el('span.name', kind), source && shown(source), tag(TONES[verdict] ?? 'quiet', verdict)),
    el('p.why', prose(text)),
  );

/**
 * @param {Described} agent
 * @returns {Promise<Child[]>}
 */
export async function viewPerceiving(agent) {
  const id = agent.id['#'];
  /** @type {Promise<{noises: Noise[]} | undefined>} */
  const hearing = getJson('senses', { id });
  /** @type {(Sight | undefined)[]} */
  const sights = await Promise.all(subjectsOf(agent).map((subject) => getJson('senses', { id, subject })));
  const noises = (await hearing)?.noises ?? [];
  return [
    el(
      'div',
      sights.length > 0 && heading('Detection'),
      sights.map((sight) => sight && viewSight(sight)),
    ),
    el(
      'div',
      noises.length > 0 && el('details', el('summary.more', 'Did it hear the latest noises?'), noises.map(viewNoise)),
    ),
  ];
}
