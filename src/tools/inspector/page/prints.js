/** @file The panel of what the scripts have printed, the newest first. */
/** @import { Child } from './dom.js' */
/** @import { Located } from './types.js' */
import { button, el, on } from './dom.js';
import { clock } from './format.js';
import { getJson } from './link.js';
import { state } from './state.js';
import { heading, tag, where } from './widgets.js';

/** @typedef {{count: number, since: number, time: number}} Repeats */
/** @typedef {Located & Repeats & {text: string, agent?: number, name?: string}} Print */

let isForEveryone = true;

on('prints-of', (who) => {
  isForEveryone = who === 'everyone';
});

/**
 * @param {Print} print
 * @returns {HTMLElement}
 */
function viewPrint(print) {
  const { text, agent, name, count, since, time } = print;
  return el(
    since > state.moment.time ? 'div.item.print.later' : 'div.item.print',
    el(
      'div.line',
      el('span.muted', clock(since), time > since && ` to ${clock(time)}`),
      agent && button('.link', 'select', agent, name),
      count > 1 && tag('quiet', `×${count}`),
      where(print, '.where.last'),
    ),
    el('samp', text),
  );
}

/** @returns {Promise<Child[]>} */
export async function viewPrints() {
  const isForOne = !isForEveryone && state.selected !== 0;
  /** @type {{prints: Print[], has_more: boolean} | undefined} */
  const answer = await getJson('prints', isForOne ? { id: state.selected } : {});
  if (!answer) return [];
  return [
    heading(
      isForOne ? 'The selected agent’s prints' : 'Everyone’s prints',
      state.selected !== 0 &&
        button('.link', 'prints-of', isForOne ? 'everyone' : 'one', isForOne ? 'show all' : 'only the selected agent'),
    ),
    answer.prints.length === 0 && el('p.empty', 'Nothing has been printed. Call print in a script to see it here.'),
    el('div', answer.prints.map(viewPrint)),
    answer.has_more && el('p.empty', 'Earlier prints are left out.'),
  ];
}
