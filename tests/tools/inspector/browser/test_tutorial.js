// The tutorial, followed in the live page by someone who reads for minutes between the steps. The pauses are game time.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  advance,
  edit,
  folder,
  input,
  momentOf,
  moveBody,
  playing,
  program,
  runTests,
  sees,
  test,
  until,
} from './suite.js';

const READING = 100;
const RAID = 50; // seconds within which the next one has come and gone

const yard = join(folder, 'yard');
const sections = readFileSync('docs/designers/tutorial.md', 'utf8').split(/^## /mu);

async function reloaded(page, save) {
  const latest = await page.evaluate(() => window.inspected.state.notices.at(-1)?.id ?? 0);
  save();
  const notice = await until(page, (old) => window.inspected.state.notices.find(({ id }) => id > old), latest);
  assert.equal(notice.type, 'reload', JSON.stringify(notice));
}

// Saves the scripts of one step, in the order in which they are printed.
async function follow(page, step) {
  const blocks = [...sections[step].matchAll(/```lua\n(?<text>-- (?<path>ai\/\S+)\n.*?)```/gsu)];
  assert(blocks.length > 0);
  for (const { groups } of blocks) {
    writeFileSync(join(folder, 'draft'), groups.text);
    await reloaded(page, () => renameSync(join(folder, 'draft'), join(yard, groups.path)));
  }
}

// Lets time pass, and gives what the timeline shows of it.
async function watch(page, seconds) {
  const { time } = await momentOf(page);
  await advance(page, seconds);
  await until(page, () => !window.inspected.state.moment.behind);
  return page.evaluate((since) => {
    const all = (list) =>
      [...window.inspected.log.tracks.values()].flatMap((track) => track[list].filter(({ from }) => from > since));
    const names = (list) => all(list).map(({ name }) => name);
    return {
      goals: names('goals'),
      actions: names('actions'),
      barks: names('barks'),
      plans: all('plans').map(({ detail }) => detail),
    };
  }, time);
}

// Metres from each guard who is shooting to the intruder, at each second of the next raid.
async function firingRanges(page) {
  const ranges = (await advance(page, RAID, RAID)).flatMap(({ texts }) => {
    const intruder = texts.find(({ text }) => text === 'Intruder');
    return texts.filter(({ text }) => text === 'shoot').map(({ x, y }) => Math.hypot(x - intruder.x, y - intruder.y));
  });
  assert(ranges.length > 0, 'nobody fires');
  return ranges;
}

// Shoots Adams from close by, until the goal stay_alive takes over.
async function woundAdams(page) {
  await page.click('text=Play as Intruder');
  const { name } = await until(page, () => window.inspected.state.offer.controls.find(({ key }) => key === 'mouse1'));
  const reload = await page.evaluate(() => window.inspected.state.offer.controls.find(({ key }) => key === 'r').name);
  const seen = { goals: [], barks: [] };
  await moveBody(page, 'Intruder', 15.5, 7.5);
  for (let shots = 0; !seen.goals.includes('stay_alive'); shots++) {
    assert(shots < 20, 'Adams never leaves the fight');
    await moveBody(page, 'Adams', 13.5, 7.5);
    if (await input(page, { type: 'press', control: name, x: 13.5, y: 7.5 }))
      await input(page, { type: 'press', control: reload });
    await input(page, { type: 'release', control: name });
    seen.goals.push(...(await watch(page, 0.6)).goals);
  }
  await sees(page, '#panel .item', /stay_alive.*0\.9/su);
  await page.click('text=Stop playing');
  await sees(page, '#game-controls', 'Play as Intruder');
  return watch(page, 15);
}

test('every step of the tutorial shows what it promises, however slowly it is read', async () => {
  execFileSync(program, ['new', yard]);
  await playing([yard, '--paused'], async (page) => {
    await sees(page, '#who h1', 'Adams');
    await advance(page, READING);
    assert(Math.max(...(await firingRanges(page))) > 6);
    await reloaded(page, () => edit(join(yard, 'ai/guard.lua'), 'SHOOTING_RANGE = 12', 'SHOOTING_RANGE = 4'));
    await advance(page, 2);
    assert(Math.max(...(await firingRanges(page))) < 6);
    await reloaded(page, () => edit(join(yard, 'ai/guard.lua'), 'SHOOTING_RANGE = 4', 'SHOOTING_RANGE = 12'));

    await advance(page, READING);
    const raid = await advance(page, RAID, 10);
    assert(
      raid.some(({ why }) => why.includes('requires clips >= 1')),
      'Adams never runs out of clips',
    );
    await follow(page, 2);
    assert((await watch(page, RAID)).plans.includes('go_to\ntake_clips\nchase\nreload\nshoot'));

    await advance(page, READING);
    await follow(page, 3);
    assert(!(await watch(page, 1)).goals.includes('stay_alive'), 'a guard who is not hurt goes for the medkit');
    assert((await woundAdams(page)).actions.includes('use_medkit'));

    await advance(page, READING);
    await follow(page, 4);
    assert((await woundAdams(page)).barks.includes('healing'));

    await advance(page, READING);
    await follow(page, 5);
    const { goals } = await watch(page, RAID);
    assert(goals.includes('pin_down') && goals.includes('go_round'), goals.join());
    await sees(page, '#panel h2', 'Squad');
  });
});

await runTests();
