/** @file The panel of an agent's recent decisions. */
/** @import { Child } from './dom.js' */
/** @import { Decision, Described } from './types.js' */
import { button, el, having } from './dom.js';
import { clock, spaced, tint } from './format.js';
import { viewGoal, viewSteps } from './goals.js';
import { state } from './state.js';
import { capitalised, heading, prose, shownAsThen, tag } from './widgets.js';

/** @type {Record<string, string | undefined>} */
const TONES = { done: 'good', failed: 'bad', error: 'bad', no_plan: 'bad' };
/** The verdicts of goals that would have come first. */
const THWARTED = ['no_plan', 'error', 'margin', 'committed', 'lesser_interrupt', 'uninterruptible'];

/**
 * @param {Decision} decision
 * @returns {HTMLElement}
 */
function viewDecision(decision) {
  const { time, goal, subject, ending, repeats } = decision;
  const thwarted = decision.goals.filter(({ verdict }) => THWARTED.includes(verdict));
  return el(
    'div.card',
    el(
      'div.line',
      goal && having(el('span.swatch'), { '--tone': tint(goal) }),
      el('span.name', goal ?? 'nothing'),
      ending && tag(TONES[ending.reason] ?? 'quiet', ending.reason),
      time < state.moment.from
        ? having(el('span.muted.last', clock(time)), { title: 'That moment is no longer recorded' })
        : having(button('.link.last', 'seek', time, clock(time)), { title: 'Show that moment' }),
    ),
    el(
      'p.why',
      decision.woken_by === 'beat' ? 'On a scheduled think' : `Woken by ${spaced(decision.woken_by)}`,
      subject && ['; about ', shownAsThen(subject, decision.subject_label)],
      repeats && `; the same ${repeats} more time${repeats === 1 ? '' : 's'}`,
    ),
    viewSteps(decision),
    ending?.message &&
      el('p.why', prose(`${capitalised(spaced(ending.reason))} at ${clock(ending.time)}: ${ending.message}`)),
    thwarted.length > 0 &&
      el(
        'details',
        el('summary.more', `Rather than ${thwarted.map(({ name }) => name).join(', ')}`),
        thwarted.map((each) => viewGoal(each, decision.intents)),
      ),
  );
}

/**
 * @param {Described} agent
 * @returns {Child[]}
 */
export function viewDecisions({ history = [] }) {
  return [
    heading('Decisions', 'the latest first'),
    history.length === 0 && el('p.empty', 'None has been kept.'),
    history.toReversed().map(viewDecision),
  ];
}
