/** @file The panel of actions: why the agent is not using each. Each runs the planner, so they are asked in turn. */
/** @import { Child } from './dom.js' */
/** @import { Definition, Described, Trial, WhyNot } from './types.js' */
import { viewCallbacks } from './callbacks.js';
import { button, el, having } from './dom.js';
import { short } from './format.js';
import { getJson } from './link.js';
import { blame, capitalised, heading, tag, where, written } from './widgets.js';

const ASKED_AT_ONCE = 16;

/** In the order that they are listed. @type {Record<string, string | undefined>} */
const TONES = {
  running: 'good',
  planned: 'good',
  tied: 'wary',
  dearer: 'wary',
  blocked: 'bad',
  plan_blocked: 'quiet',
  gave_up: 'bad',
  in_best_plan: 'accent',
  not_needed: 'quiet',
};

/** The answers for one agent, with the round in which each was asked for. */
const known = { agent: 0, round: 0, /** @type {Map<string, {round: number, answer?: WhyNot}>} */ answers: new Map() };

/**
 * Refreshes the answers that are the oldest. A save, a drag or the game itself can change them while time stands still.
 * @param {Described} agent
 * @param {Definition[]} actions
 */
export async function askWhyNot(agent, actions) {
  if (known.agent !== agent.id['#']) Object.assign(known, { agent: agent.id['#'], answers: new Map() });
  const { answers, agent: id } = known;
  const round = ++known.round;
  /** @type {(action: Definition) => number} */
  const askedIn = ({ name }) => answers.get(name)?.round ?? 0;
  await Promise.all(
    actions
      .toSorted((a, b) => askedIn(a) - askedIn(b))
      .slice(0, ASKED_AT_ONCE)
      .map(async ({ name }) => answers.set(name, { round, answer: await getJson('why-not', { id, action: name }) })),
  );
}

/**
 * @param {WhyNot} answer
 * @returns {string} "" for an action that serves none of the agent's current goals
 */
function verdictOf({ status, goals: [first] }) {
  if (status !== 'unused') return status;
  return first?.elsewhere ? 'plan_blocked' : (first?.verdict ?? '');
}

/**
 * @param {WhyNot} answer
 * @returns {number}
 */
const extraCostOf = ({ goals }) => goals[0]?.extra_cost ?? 0;

/**
 * A plan that lost is shown step by step. Any other answer is the runtime's own sentence.
 * @param {Trial} trial
 * @param {string | undefined} currentGoal left out of the text
 * @returns {HTMLElement}
 */
function viewTrial({ goal, text, steps, cost = 0, best, obstacle }, currentGoal) {
  const about = goal !== currentGoal && `For ${goal}: `;
  if (!steps) {
    const cause = text.replace(/^[^:]*: (?:it is blocked: )?/u, '');
    return el('p.why', about, blame(about ? cause : capitalised(cause), obstacle));
  }
  return el(
    'div.factors',
    about,
    steps.map((step) =>
      having(
        el('span.factor', `${step.name} `, el('b', short(step.cost)), step.metres && ` for ${short(step.metres)} m`),
        { title: step.arg && written(step.arg) },
      ),
    ),
    best && `costs ${short(cost)}, against ${short(best.cost)}`,
  );
}

/**
 * @param {WhyNot} answer
 * @param {string | undefined} currentGoal
 * @returns {HTMLElement}
 */
function viewAnswer(answer, currentGoal) {
  const verdict = verdictOf(answer);
  const words = { dearer: `${short(extraCostOf(answer))} dearer`, in_best_plan: 'would be used' }[verdict] ?? verdict;
  const trials = answer.goals.slice(0, answer.goals[0]?.goal === currentGoal ? 1 : 2);
  return el(
    verdict ? 'div.item' : 'div.item.idle',
    el(
      'div.line',
      el('span.name', answer.action),
      verdict && tag(TONES[verdict] ?? 'quiet', words),
      where(answer, '.where.last'),
    ),
    trials.map((trial) => viewTrial(trial, currentGoal)),
    (verdict ? (answer.queries ?? []) : []).map(({ name, text }) =>
      el('p.why', button('.link', 'query', answer.action, `Query ${name}`), `: ${text}`),
    ),
    viewCallbacks('action', answer.action),
  );
}

/**
 * @param {Described} agent
 * @param {Definition[]} actions
 * @returns {Child[]}
 */
export function viewActions(agent, actions) {
  const order = Object.keys(TONES);
  const answers = actions
    .flatMap(({ name }) => known.answers.get(name)?.answer ?? [])
    .sort((a, b) => order.indexOf(verdictOf(a)) - order.indexOf(verdictOf(b)) || extraCostOf(a) - extraCostOf(b));
  /** @type {(answer: WhyNot) => boolean} */
  const isForGoal = ({ status, goals }) => status !== 'unused' || goals[0]?.goal === agent.goal;
  const useful = answers.filter(verdictOf);
  /** @type {[string, WhyNot[]][]} */
  const groups = [
    [agent.goal ? `For ${agent.goal}` : 'In hand', useful.filter(isForGoal)],
    ['For other goals', useful.filter((answer) => !isForGoal(answer))],
    ['Serving no goal that the agent could have now', answers.filter((answer) => !verdictOf(answer))],
  ];
  return [
    groups.map(([title, group]) =>
      el(
        'div',
        group.length > 0 && [heading(title, group.length), group.map((answer) => viewAnswer(answer, agent.goal))],
      ),
    ),
    answers.length < actions.length &&
      el('p.empty', `Asking the planner about ${actions.length - answers.length} more…`),
  ];
}
