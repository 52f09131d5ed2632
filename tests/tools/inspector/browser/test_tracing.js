// Prints, tracebacks and traces of callbacks: in a paused game, in its past, and in its recording.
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
  test,
} from './suite.js';

// Each reader counts a page at the start, and then waits for a long time.
function makeYard(name) {
  const yard = copyOf(YARD, name);
  const script = join(yard, 'ai/people.lua');
  edit(
    script,
    'run = function(agent) agent:say("reading"); agent:wait(0.5) end,',
    `run = { function(agent) agent:wait(1) end, function(agent)
    agent.vars.pages = (agent.vars.pages or 0) + 1
    agent:wait(500)
  end },`,
  );
  edit(
    script,
    'check = function() return false, "the larder is locked" end,',
    `check = function(agent)
    local sign = "<img src=x onerror=alert(1)>"
    print(sign)
    if agent.name == "Ada" then
      return false, "the larder is locked"
    end
    return false, "the larder is empty"
  end,`,
  );
  return { yard, script };
}

const openTab = (page, name) => page.click(`#tabs >> text=${name}`);

test('a refusal opens the line that refused, and the trace follows the selection and a save', async () => {
  const { yard, script } = makeYard('refusing');
  await playing([yard, '--paused'], async (page) => {
    await advance(page, 0.5);
    await select(page, 'Ada');
    await page.click('#panel .why [data-do="trace"]');
    await sees(page, '.trace .row.here', 'the larder is locked');
    await sees(page, '.trace .row.ran samp', 'sign = "<img src=x onerror=alert(1)>"');
    await sees(page, '.trace .row:not(.ran)', 'the larder is empty');
    assert.equal(await page.locator('.trace img').count(), 0);
    await page.keyboard.press(']');
    await sees(page, '.trace .row.here', 'the larder is empty');
    edit(script, 'return false, "the larder is empty"', 'return agent.vars.key.fits');
    await sees(page, '.trace .row.failed', 'agent.vars.key = nil');
    await advance(page, 1);
    await sees(page, '#notices .traceback', 'in raid_larder.check');
    await openTab(page, 'World');
    await sees(page, '#panel .item .traceback', 'in raid_larder.check');
  });
});

test('a stage is shown as it last ran, live and in the past, and the game stays as it was', async () => {
  const { yard } = makeYard('staging');
  await playing([yard, '--paused'], async (page) => {
    await advance(page, 9);
    const { time } = await momentOf(page);
    await select(page, 'Ada');
    await page.click('.steps [title="Trace read.run.2"]');
    await sees(page, '.trace', 'As it last ran, at 1.');
    await sees(page, '.trace samp', 'agent.vars.pages becomes 1');
    assert.deepEqual([(await momentOf(page)).time, (await momentOf(page)).mode], [time, 'live']);
    await showMoment(page, 0.5);
    await sees(page, '.trace', 'It was not called');
    await showMoment(page, 5);
    await sees(page, '.trace samp', 'agent.vars.pages becomes 1');
  });
});

test('a recording has its prints, folded, and its traces', async () => {
  const { yard } = makeYard('recorded');
  const recording = join(folder, 'recorded.wits');
  execFileSync(program, ['run', yard, '--seconds', '25', '--record', recording]);
  await playing([recording], async (page) => {
    await showMoment(page, 24);
    await select(page, 'Bea');
    await openTab(page, 'Prints');
    await sees(page, '.print:has(.tag)', /Ada.*×\d+.*people\.lua:\d+<img src=x onerror=alert\(1\)>/u);
    await page.click('text=only the selected agent');
    await sees(page, '#panel h2', 'show all');
    assert.equal(await page.locator('.print').count(), 1);
    await sees(page, '.print', 'Bea');
    await openTab(page, 'Actions');
    await sees(page, '#panel .item', 'doze');
    await page.click('[title="Trace read.run.2"]');
    await sees(page, '.trace .calls', 'read.run.2(Bea)');
    await page.click('.callback[title="Trace raid_larder.check"]');
    await sees(page, '.trace', 'Run again at 24.');
  });
});

await runTests();
