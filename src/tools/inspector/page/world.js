/** @file The panel of the whole game: the director, reloads and errors, and everyone in it. */
/** @import { Child } from './dom.js' */
/** @import { Located, Reference } from './types.js' */
import { button, el, having, on } from './dom.js';
import { clock, css, percent, tint } from './format.js';
import { send } from './link.js';
import { viewNotice } from './notices.js';
import { state } from './state.js';
import { log, spanAt } from './tracks.js';
import { capitalised, heading, meter, shown, viewTraceback, where } from './widgets.js';

const MOST_AGENTS = 100;
const MOST_NOTICES = 5;

/**
 * @typedef {object} Director
 * @property {string} [name]
 * @property {string} [phase]
 * @property {number} phase_time
 * @property {number} progress
 * @property {number} route_length
 * @property {{id: Reference, intensity: number}[]} players
 * @property {Record<string, Located & {alive: number, reason: string}>} populations
 */
/**
 * @typedef {object} World
 * @property {Director & Located} director
 * @property {{message: string, count: number, traceback?: string}[]} errors
 * @property {string[]} warnings
 * @property {string | null} language
 */

/**
 * @param {Director & Located} director
 * @returns {Child}
 */
function viewDirector(director) {
  const { phase, players, populations } = director;
  return [
    heading('Director', `${Math.round(director.progress)} of ${Math.round(director.route_length)} m along the route`),
    el(
      'div.card',
      phase &&
        el(
          'div.line',
          having(el('span.swatch'), { '--tone': tint(phase) }),
          el('span.name', phase),
          el('span.muted', `for ${clock(director.phase_time, 0)}`),
          where(director, '.where.last'),
        ),
      players.map(({ id, intensity }) =>
        el('div.cost', shown(id), meter('wary', intensity), el('span.figure', percent(intensity))),
      ),
    ),
    heading('Populations'),
    Object.entries(populations).map(([name, each]) =>
      el(
        'div.item',
        el('div.line', el('span.name', name), el('span.figure', `${each.alive} alive`)),
        el('p.why.line', capitalised(each.reason), where(each, '.where.last')),
      ),
    ),
  ];
}

/** @returns {Child} */
function viewRoster() {
  const agents = [...state.bodies.values()].filter(({ what }) => what === 'agent');
  /** @type {Map<string, number>} */
  const counts = new Map();
  const rows = agents.map(({ object, color }) => {
    const track = log.tracks.get(object);
    const goal = spanAt(track?.goals ?? [], state.moment.time)?.name ?? 'no goal';
    counts.set(goal, (counts.get(goal) ?? 0) + 1);
    return {
      object,
      color,
      goal,
      name: track?.name ?? state.shapes.find((each) => each.object === object && each.what === 'name')?.text,
    };
  });
  return [
    heading('Agents', agents.length),
    agents.length > MOST_NOTICES &&
      el(
        'div.card',
        [...counts]
          .sort((a, b) => b[1] - a[1])
          .map(([goal, count]) =>
            el(
              'div.cost',
              el('span.name', goal),
              having(meter('', count / agents.length), { '--tone': tint(goal) }),
              el('span.figure', count),
            ),
          ),
      ),
    rows
      .slice(0, MOST_AGENTS)
      .map(({ object, color, goal, name }) =>
        having(
          button(
            '.roster',
            'select',
            object,
            having(el('span.dot'), { '--tone': css(color) }),
            name ?? `agent ${object}`,
            el('span.figure', goal),
          ),
          { 'aria-pressed': object === state.selected },
        ),
      ),
    agents.length > MOST_AGENTS &&
      el('p.empty', `and ${agents.length - MOST_AGENTS} more, on the map and the timeline`),
  ];
}

on('language', (name) => send('language', { name }));

/**
 * @param {{name: string}[]} languages
 * @param {string} chosen empty for the words as they are written
 * @returns {HTMLElement[]}
 */
function viewLanguages(languages, chosen) {
  const choices = ['', ...languages.map(({ name }) => name)].map((name) =>
    having(button('', 'language', name, name || 'as written'), { 'aria-pressed': name === chosen }),
  );
  return [heading('Language', 'of the barks'), el('div.segments.wrapping', choices)];
}

/**
 * @param {World} world
 * @param {{name: string}[]} languages
 * @returns {Child[]}
 */
export function viewWorld({ director, errors, warnings, language }, languages) {
  return [
    el('div', languages.length > 0 && viewLanguages(languages, language ?? '')),
    el('div', director.name && viewDirector(director)),
    el(
      'div',
      errors.length > 0 && heading('Errors', 'since the last reload'),
      errors.map(({ message, count, traceback }) =>
        el('div.item', el('div.line', el('span', message), el('span.figure', `×${count}`)), viewTraceback(traceback)),
      ),
    ),
    el(
      'div',
      warnings.length > 0 && heading('Warnings', 'about what loads, but may do nothing'),
      warnings.map((warning) => el('div.item', el('div.line', el('span', warning.replace('warning: ', ''))))),
    ),
    el(
      'div',
      state.notices.length > 0 && heading('Reloads and faults', 'the latest first'),
      state.notices
        .slice(-MOST_NOTICES)
        .reverse()
        .map((notice) => viewNotice(notice)),
    ),
    el('div', viewRoster()),
  ];
}
