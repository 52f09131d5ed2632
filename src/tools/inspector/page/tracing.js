/** @file A trace of one callback, over the map: its source, with the lines that ran and their values. */
/** @import { Child } from './dom.js' */
/** @import { Located } from './types.js' */
import { button, byId, el, having, on, show } from './dom.js';
import { clock } from './format.js';
import { ask } from './link.js';
import { coloured } from './source.js';
import { scriptsEdition, state } from './state.js';
import { capitalised, where } from './widgets.js';

/** Seconds for which a call that has been made is looked for. */
const LOOKED_BACK = 60;

/** @typedef {{line: number, source: string, count: number, values?: string}} Line */
/** @typedef {Located & {name?: string, lines: Line[]}} Listing */
/** @typedef {{time: number, arguments: string, result?: string, error?: string}} Outcome */
/** @typedef {Located & Outcome & {functions: Listing[], cut: boolean}} Call */
/**
 * The last three fields come only with a trace of the past.
 * @typedef {{name: string, calls: Call[], omitted: number, from?: number, astray?: boolean, is_over?: boolean}} Trace
 */

const open = {
  name: '',
  /** @type {number | undefined} in place of the selected one */
  agent: undefined,
  /** The arguments of the call that is shown. */
  chosen: '',
  /** @type {Trace | undefined} */
  trace: undefined,
  /** What it was asked for. */
  moment: '',
  /** Counts the searches, so that one which has been superseded stops. */
  searches: 0,
};

const isOpen = () => !byId('source').hidden && byId('source').querySelector('.trace') !== null;
const momentNow = () => `${scriptsEdition()} ${state.moment.time} ${state.selected}`;

/**
 * @param {Listing} listing
 * @param {Call} call
 * @returns {HTMLElement}
 */
function viewListing(listing, call) {
  const ending = call.error ? '.failed' : '.here';
  return el(
    'div',
    el('h4', where(listing), listing.name && ` function ${listing.name}`),
    listing.lines.map(({ line, source, count, values }) =>
      el(
        `div.row${count > 0 ? '.ran' : ''}${listing.file === call.file && line === call.line ? ending : ''}`,
        el('i', line),
        el('i', count > 1 && `×${count}`),
        el('code', coloured(source)),
        values && el('samp', values),
      ),
    ),
  );
}

/**
 * @param {Trace} trace
 * @returns {Child[]}
 */
function viewCalls({ name, calls, omitted, from, astray }) {
  const call = calls.find((each) => each.arguments === open.chosen) ?? calls[0];
  const warning = astray && el('p.bad', 'The replay stops doing what the game did, so a later call may be missing.');
  if (!call) return [el('p', `It was not called between ${clock(from ?? 0)} and this moment.`), warning];
  return [
    el(
      'p',
      from === undefined ? `Run again at ${clock(call.time, 2)}.` : `As it last ran, at ${clock(call.time, 2)}.`,
      omitted > 0 && ` ${omitted} more calls are not shown.`,
      call.cut && ' It passed a limit of tracing, so some of what it ran is not shown.',
    ),
    warning,
    el(
      'div.calls',
      calls.map((each) =>
        having(
          button('', 'trace-call', each.arguments, `${name}(${each.arguments})`, [
            each.error ? ' fails: ' : ' returns ',
            el('b', each.error ?? each.result),
          ]),
          { 'aria-pressed': each === call },
        ),
      ),
    ),
    call.functions.map((listing) => viewListing(listing, call)),
  ];
}

/** @param {...Child} content */
function showTrace(...content) {
  show(
    'source',
    el(
      'h3',
      el('span', `Trace of ${open.name} `, !state.moment.paused && button('.link', 'trace-again', '', 'Trace again')),
      having(button('.plain', 'escape', '', '×'), { 'aria-label': 'Close' }),
    ),
    el('div.trace', ...content),
  );
}

async function search() {
  const number = ++open.searches;
  const query = {
    id: open.agent ?? state.selected,
    name: open.name,
    until: Math.max(state.moment.time - LOOKED_BACK, 0),
  };
  Object.assign(open, { moment: momentNow(), trace: undefined });
  for (let rest = {}; ;) {
    const { ok, text } = await ask('trace', { ...query, ...rest });
    if (number !== open.searches || !isOpen()) return;
    if (!ok) {
      showTrace(el('p', `${capitalised(text.trim().replace(/^wits_\w+: /u, ''))}.`));
      return;
    }
    /** @type {Trace} */
    const trace = JSON.parse(text);
    if (trace.from === undefined || trace.is_over) {
      open.trace = trace;
      showTrace(...viewCalls(trace));
      return;
    }
    showTrace(el('p', `Looking for its last call, before ${clock(trace.from)}…`));
    rest = { before: trace.from };
  }
}

/**
 * While time stands still, the trace follows the moment, the scripts and the selection. What is run again may also
 * change with a drag. While the game plays, the trace stays as it is, so that it can be read.
 */
export async function updateTrace() {
  if (!isOpen() || !state.moment.paused) return;
  if (open.moment !== momentNow()) void search();
  else if (open.trace && open.trace.from === undefined) await search();
}

on('trace', (argument) => {
  const space = argument.indexOf(' ');
  const agent = space > 0 ? Number(argument.slice(0, space)) : undefined;
  Object.assign(open, { name: argument.slice(space + 1), agent, chosen: '' });
  showTrace(el('p', 'Tracing…'));
  byId('source').hidden = false;
  void search();
});
on('trace-again', () => void search());
on('trace-call', (chosen) => {
  open.chosen = chosen;
  if (open.trace) showTrace(...viewCalls(open.trace));
});
