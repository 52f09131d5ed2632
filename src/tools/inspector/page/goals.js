/** @file The panel of goals: the current plan, why each other goal was not chosen, and the squad. */
/** @import { Child, Leaf } from './dom.js' */
/** @import { Decision, Described, Factor, Option, Squad } from './types.js' */
import { viewCallbacks } from './callbacks.js';
import { el, having } from './dom.js';
import { clock, short, spaced, tint } from './format.js';
import { blame, capitalised, heading, meter, prose, shown, shownAsThen, tag, where } from './widgets.js';

/** By verdict. Goals with any other verdict are not candidates. @type {Record<string, string | undefined>} */
const TONES = {
  chosen: 'good',
  no_plan: 'bad',
  error: 'bad',
  searching: 'wary',
  margin: 'wary',
  committed: 'wary',
  lesser_interrupt: 'wary',
  uninterruptible: 'wary',
  outranked: 'quiet',
  met: 'accent',
  cooldown: 'quiet',
};

/**
 * @param {Option} goal
 * @returns {string | undefined}
 */
const toneOf = ({ verdict, unrated }) => (unrated ? undefined : TONES[verdict]);

/**
 * @param {Factor[] | undefined} factors
 * @returns {Leaf}
 */
function viewFactors(factors) {
  return (
    factors &&
    el(
      'div.factors',
      factors.map(({ name, input, value }) =>
        el(
          value === 0 ? 'span.factor.veto' : 'span.factor',
          name,
          input === undefined ? ' ' : ` ${short(input)} → `,
          el('b', `×${short(value)}`),
        ),
      ),
    )
  );
}

/**
 * @param {Decision} decision
 * @param {string} progress of its first step, if that is running
 * @returns {HTMLElement}
 */
export function viewSteps({ steps }, progress = '') {
  return el(
    'ol.steps',
    steps.map((step, i) =>
      el(
        i === 0 && progress ? 'li.running' : 'li',
        el(
          'div.line',
          el(
            'span',
            el('span.name', step.name),
            step.arg && el('span.muted', ' ', shownAsThen(step.arg, step.arg_label)),
          ),
          step.metres && el('span.muted', `${short(step.metres)} m`),
          el('span.figure', short(step.cost)),
          where(step),
        ),
        i === 0 && progress && [el('p.why', progress), viewCallbacks('action', step.name)],
      ),
    ),
  );
}

/**
 * @param {Option} goal
 * @param {Option[]} intents
 * @param {boolean} isPresent whether it is of the moment shown, whose callbacks can be traced
 * @returns {HTMLElement}
 */
export function viewGoal(goal, intents, isPresent = false) {
  const tone = toneOf(goal);
  const intent = intents.find(({ name }) => name === goal.intent);
  return el(
    tone ? 'div.item' : 'div.item.idle',
    el(
      'div.line',
      el('span.name', goal.name),
      tone && tag(tone, goal.verdict),
      el('span.figure', intent && `${intent.name} · `, goal.unrated ? 'not rated' : short(goal.priority)),
      meter(tone ?? 'quiet', goal.priority),
    ),
    el(
      'p.why.line',
      el('span', blame(capitalised(goal.text), isPresent ? goal.obstacle : undefined)),
      where(goal, '.where.last'),
    ),
    viewFactors(goal.factors),
    isPresent && viewCallbacks('goal', goal.name),
  );
}

/**
 * @param {Described} agent
 * @returns {Child}
 */
function viewPlan(agent) {
  const [standing, next] = agent.text.split('\n');
  const waits = /, and (?<what>waits .*)\.$/u.exec(standing)?.groups?.what;
  const progress = agent.action ? `Stage ${agent.stage} of ${agent.stages}${waits ? `: ${waits}` : ''}` : '';
  return [
    heading(
      'Plan',
      agent.steps.length > 0 && `cost ${short(agent.cost)} · `,
      `thought at ${clock(agent.time)}`,
      agent.woken_by !== 'beat' && `, on ${spaced(agent.woken_by)}`,
    ),
    el(
      'div.card',
      agent.goal &&
        el(
          'div.line',
          having(el('span.swatch'), { '--tone': tint(agent.goal) }),
          el('span.name', agent.goal),
          el('span.muted', agent.subject && shown(agent.subject)),
          where(
            agent.goals.find(({ name }) => name === agent.goal),
            '.where.last',
          ),
        ),
      !agent.action && el('div', prose(standing), next?.startsWith('Its last') && el('p.why', prose(next))),
      agent.steps.length > 0 && viewSteps(agent, progress),
    ),
  ];
}

/**
 * @param {string} title
 * @param {Squad['tactics']} tactics that are not running
 * @returns {HTMLElement | false}
 */
const viewTactics = (title, tactics) =>
  tactics.length > 0 &&
  el(
    'details',
    el('summary.more', title),
    tactics.map((each) =>
      el(
        'div.item',
        el('div.line', el('span.name', each.name), tag('quiet', each.verdict), where(each, '.where.last')),
        each.reason && el('p.why', prose(capitalised(each.reason))),
        viewCallbacks('tactic', each.name),
      ),
    ),
  );

/**
 * @param {string} title
 * @param {Squad} squad
 * @returns {Child}
 */
function viewSquad(title, { tactic, stage, members, tactics }) {
  return [
    heading(title, `${members.length} member${members.length === 1 ? '' : 's'}`),
    el(
      'div.card',
      el(
        'div.line',
        tactic ? [el('span.name', tactic), tag('squad', stage ?? '')] : el('span.muted', 'No tactic'),
        where(
          tactics.find(({ name }) => name === tactic),
          '.where.last',
        ),
      ),
      tactic && viewCallbacks('tactic', tactic),
      members.map(({ agent, role, order }) =>
        el(
          'p.why',
          shown(agent),
          role && ` as ${role}`,
          order && [
            ': ',
            el('span.name', order.name),
            `, ${spaced(order.status)}`,
            order.reason && ` (${order.reason})`,
          ],
        ),
      ),
    ),
    viewTactics(
      'Why not another tactic',
      tactics.filter(({ name }) => name !== tactic),
    ),
  ];
}

/**
 * @param {Described} agent
 * @returns {Child[]}
 */
export function viewGoals(agent) {
  const { goals, intents } = agent;
  /** @type {(goal: Option) => number} */
  const rank = (goal) =>
    goal.priority > 0 ? (intents.find(({ name }) => name === goal.intent)?.priority ?? goal.priority) : 0;
  const ranked = goals.filter(toneOf).sort((a, b) => rank(b) - rank(a) || b.priority - a.priority);
  const idle = goals.filter((goal) => !toneOf(goal));
  return [
    viewPlan(agent),
    heading('Goals', 'as the agent ranks them'),
    el(
      'div',
      ranked.map((goal) => viewGoal(goal, intents, true)),
    ),
    el(
      'div',
      idle.length > 0 &&
        el(
          'details',
          el('summary.more', `${idle.length} out of the running`),
          idle.map((goal) => viewGoal(goal, intents, true)),
        ),
    ),
    el('div', agent.squad && viewSquad('Squad', agent.squad)),
    el('div', agent.meeting && viewSquad('Meeting', agent.meeting)),
    el(
      'div',
      agent.meetings &&
        (agent.squad?.tactic
          ? el('p.why', 'It is in no meeting, because its squad’s tactic comes first.')
          : viewTactics('Why it is in no meeting', agent.meetings)),
    ),
    intents.length > 0 && heading('Intents'),
    intents.map((intent) =>
      el(
        intent.priority > 0 ? 'div.item' : 'div.item.idle',
        el(
          'div.line',
          where(intent, '.name', intent.name),
          el('span.figure', short(intent.priority)),
          meter('accent', intent.priority),
        ),
        viewFactors(intent.factors),
        viewCallbacks('intent', intent.name),
      ),
    ),
  ];
}
