// The page shows the moment that it says it shows: after going back in time, in recordings, and from the History tab.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import {
  YARD,
  advance,
  copyOf,
  edit,
  folder,
  momentOf,
  playing,
  program,
  runTests,
  sees,
  select,
  showMoment,
  slowDown,
  test,
  until,
} from './suite.js';

const plansOnTimeline = (page) =>
  page.evaluate(() => [...window.inspected.log.tracks.values()][0].plans.map(({ from, detail }) => ({ from, detail })));

test('continuing keeps the earlier timeline, and the past and the recording play only the kept take', async () => {
  const yard = copyOf(YARD, 'takes');
  const recording = join(folder, 'takes.wits');
  let fork, end;
  // Plays from before the fork to after it, without a seek in between.
  const playsAcross = async (page) => {
    await showMoment(page, fork - 0.5);
    await sees(page, '.steps .running', 'read');
    await advance(page, 2);
    await sees(page, '.steps .running', 'doze');
  };
  await playing([yard, '--paused', '--record', recording], async (page) => {
    await advance(page, 2);
    const { time } = await momentOf(page);
    await advance(page, 20);
    await showMoment(page, time);
    edit(join(yard, 'ai/people.lua'), 'cost = 4', 'cost = 0.5');
    await sees(page, '#notices .notice', 'Changed action doze');
    await slowDown(page);
    const { edition } = await momentOf(page);
    await page.click('text=Continue from here');
    await until(page, (old) => window.inspected.state.moment.edition !== old, edition);
    await advance(page, 4);
    fork = await page.evaluate(() => window.inspected.state.notices[0].time);
    assert(fork <= time && fork > time - 0.6, `the reload is shown at ${fork}`);
    assert.equal((await momentOf(page)).from, 0);
    assert((await plansOnTimeline(page))[0].from < 0.5);
    end = (await momentOf(page)).time;
    await playsAcross(page);
    assert.equal((await momentOf(page)).mode, 'past');
  });
  await playing([recording], async (page) => {
    await until(page, () => !window.inspected.state.moment.behind && window.inspected.log.tracks.size === 2);
    for (const { from, detail } of await plansOnTimeline(page)) assert.equal(detail, from <= fork ? 'read' : 'doze');
    await playsAcross(page);
    await page.click('#speeds >> text=4×');
    await page.click('#pause');
    await until(page, () => {
      const { paused, time, to } = window.inspected.state.moment;
      if (time > to) throw new Error(`it plays ${time} of ${to}`);
      return paused && time === to;
    });
    assert((await momentOf(page)).to >= end);
  });
});

test('History links only to moments in reach, and names a memory that has been forgotten', async () => {
  const yard = copyOf(YARD, 'history');
  edit(
    join(yard, 'ai/people.lua'),
    'wits.character "reader" { goals = { "eat", "rest" }, actions = { "read",',
    `wits.memory "draught" { lasts = 3 }
     wits.action "muse" {
       effects = { rested = true },
       run = function(agent)
         if not agent.vars.felt then agent:remember("draught", { position = agent.position }) end
         agent.vars.felt = true
         agent:wait(1)
       end,
     }
     wits.facts { shivered = wits.outcome }
     wits.action "shiver" { effects = { shivered = true }, run = function(agent) agent:wait(10) end }
     wits.goal "wonder" {
       wants = { shivered = true }, priority = 0.7, subject = function(agent) return agent:recall("draught") end,
     }
     wits.character "reader" { goals = { "rest", "wonder" }, actions = { "muse", "shiver",`,
  );
  await playing([yard, '--paused'], async (page) => {
    await advance(page, 12);
    await select(page, 'Ada');
    await page.click('#tabs >> text=History');
    await sees(page, '#panel .card', /wonder.*about draught at \(/su);
    const card = page.locator('#panel .card', { hasText: 'about draught' });
    const link = card.locator('[data-do="seek"]');
    const time = Number(await link.getAttribute('data-arg'));
    await link.click();
    await until(page, (wanted) => window.inspected.state.moment.time === wanted, time);
    await page.evaluate(async () => (await import('/link.js')).post('present'));
    await advance(page, 130);
    await card.locator('[title="That moment is no longer recorded"]').waitFor();
    assert.equal(await link.count(), 0);
    // As when the moment passes out of reach between the drawing of a link and the click.
    await page.evaluate(async (wanted) => (await import('/dom.js')).perform('seek', wanted), String(time));
    await page.locator('#toast', { hasText: 'no longer recorded' }).waitFor({ state: 'attached' });
    assert.equal((await momentOf(page)).mode, 'live');
  });
});

test('a recording of a turn-based game counts turns, and steps by one', async () => {
  const recording = join(folder, 'dungeon.wits');
  execFileSync(program, ['run', 'examples/dungeon', '--seconds', '6', '--record', recording]);
  await playing([recording], async (page) => {
    await showMoment(page, 3);
    await sees(page, '#clock', 'turn 3');
    await page.keyboard.press('.');
    await sees(page, '#clock', 'turn 4');
    await page.keyboard.press(',');
    await sees(page, '#clock', 'turn 3');
  });
});

test('a seek that is under way shows its progress, and a step back starts from where it is going', async () => {
  await playing([YARD, '--paused'], async (page) => {
    await advance(page, 4);
    const { time, step } = await momentOf(page);
    // A seek here is over too soon to be seen, so the frames say that one goes on.
    const body = Buffer.concat([Buffer.alloc(16), Buffer.from(JSON.stringify({ seeking: { time: 2, share: 0.25 } }))]);
    await page.route('**/frame?*', (route) => route.fulfill({ body }));
    await sees(page, '#seeking', 'Replaying to 2.0 s');
    await sees(page, '#clock', '2.00 s');
    assert.equal((await momentOf(page)).time, time);
    await page.keyboard.press(',');
    await page.unroute('**/frame?*');
    await until(page, () => window.inspected.state.moment.mode === 'past');
    const { time: shown } = await momentOf(page);
    assert(shown < 2 && shown > 2 - 2 * step, `it shows ${shown}`);
    await page.locator('#seeking').waitFor({ state: 'hidden' });
  });
});

await runTests();
