/** @file The panel beside the map: who is selected, and the tab that is open. */
/** @import { Child } from './dom.js' */
/** @import { Described, Scripts, WhyNot } from './types.js' */
/** @import { World } from './world.js' */
import { askWhyNot, viewActions } from './actions.js';
import { noteCallbacks, viewCallbacks } from './callbacks.js';
import { askCosts, viewCosts } from './costs.js';
import { viewDecisions } from './decisions.js';
import { button, byId, el, having, on, show } from './dom.js';
import { css, percent } from './format.js';
import { viewGoals } from './goals.js';
import { viewKnowledge } from './knowledge.js';
import { getJson } from './link.js';
import { viewPerceiving } from './perceiving.js';
import { viewPrints } from './prints.js';
import { askQuery, showReports, viewQueries } from './queries.js';
import { onSelect, scriptsEdition, state } from './state.js';
import { updateTrace } from './tracing.js';
import { viewTuning } from './tuning.js';
import { heading, pairs, shown, tag, where } from './widgets.js';
import { viewWorld } from './world.js';

const TABS = ['Goals', 'Actions', 'Queries', 'Knows', 'Tuning', 'History', 'Prints', 'World', 'Cost'];

let tab = TABS[0];
/** Counts the updates, so that one which has been superseded shows nothing. */
let updates = 0;
const loaded = {
  edition: '',
  /** @type {Scripts} */ scripts: { facts: [], queries: [], languages: [], characters: [], callbacks: [] },
};

/** @returns {Promise<Scripts>} the definitions at the moment shown, which are asked for again only after a reload */
async function currentScripts() {
  const now = scriptsEdition();
  /** @type {Scripts | undefined} */
  const scripts = now === loaded.edition ? undefined : await getJson('scripts');
  if (scripts) Object.assign(loaded, { edition: now, scripts });
  return loaded.scripts;
}

/**
 * @param {Described | undefined} subject
 * @param {Scripts} scripts
 * @returns {Child}
 */
function viewWho(subject, scripts) {
  if (!subject) {
    return [
      el('h1', state.selected ? 'Not here now' : 'Nobody is selected'),
      el('p', 'Click someone on the map or the timeline.'),
    ];
  }
  const { id, character, kind, type, team, awareness, awareness_rank: rank, alarm, target, aspect } = subject;
  const body = state.bodies.get(id['#']);
  return [
    el(
      'h1',
      body && having(el('span.dot'), { '--tone': css(body.color) }),
      el('b', id.label),
      aspect === 'body'
        ? tag('quiet', 'down')
        : awareness && tag(rank >= 1 ? 'bad' : rank > 0 ? 'wary' : 'quiet', awareness),
    ),
    el(
      'p',
      character
        ? where(
            scripts.characters.find(({ name }) => name === character),
            '',
            character,
          )
        : (kind ?? type),
      team && ` · team ${team}`,
      alarm > 0 && ` · alarm ${percent(alarm)}`,
      subject.stance && subject.stance !== 'stand' && ` · ${subject.stance}`,
      target && [' · target ', shown(target)],
    ),
  ];
}

/**
 * @param {Described | undefined} subject
 * @param {Scripts} scripts
 * @param {WhyNot | undefined} queried
 * @returns {Promise<Child[]>}
 */
async function viewTab(subject, scripts, queried) {
  if (tab === 'Cost') {
    await askCosts();
    return viewCosts();
  }
  if (tab === 'Prints') return viewPrints();
  if (tab === 'World' || !subject) {
    /** @type {World | undefined} */
    const world = await getJson('world');
    return world ? viewWorld(world, scripts.languages) : [];
  }
  if (!subject.character) {
    return [
      el('p.empty', 'This is no agent, so it has no mind to show.'),
      Object.keys(subject.props).length > 0 && [heading('What can be perceived of it'), pairs(subject.props)],
    ];
  }
  if (tab === 'Actions') {
    const actions = scripts.characters.find(({ name }) => name === subject.character)?.actions ?? [];
    await askWhyNot(subject, actions);
    return viewActions(subject, actions);
  }
  if (tab === 'Queries') return viewQueries(scripts.queries, queried);
  if (tab === 'Knows') {
    const functions = viewCallbacks('facts', 'facts');
    const senses = await viewPerceiving(subject);
    return [
      ...senses,
      ...viewKnowledge(subject, scripts.facts),
      functions && heading('Trace a fact’s function'),
      functions,
    ];
  }
  if (tab === 'Tuning') return viewTuning(subject);
  return tab === 'History' ? viewDecisions(subject) : viewGoals(subject);
}

export async function updatePanel() {
  const update = ++updates;
  show(
    'tabs',
    TABS.map((name) => having(button('', 'tab', name, name), { role: 'tab', 'aria-selected': name === tab })),
  );
  const scripts = await currentScripts();
  /** @type {Described | undefined} */
  const subject = state.selected
    ? await getJson('agent', { id: state.selected, history: tab === 'History' ? 1 : '' })
    : undefined;
  if (update !== updates) return;
  noteCallbacks(
    scripts.callbacks,
    scripts.characters.find(({ name }) => name === subject?.character),
  );
  show('who', viewWho(subject, scripts));
  const queried = tab === 'Queries' && subject?.character ? await askQuery(subject) : undefined;
  const content = await viewTab(subject, scripts, queried);
  if (update !== updates) return;
  showReports(queried?.queries ?? []);
  show('panel', ...content);
  await updateTrace();
}

on('tab', (name) => {
  tab = name;
  byId('panel').replaceChildren();
  void updatePanel();
});
onSelect(() => void updatePanel());
