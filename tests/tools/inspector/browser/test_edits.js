// What the page says after an edit: the Actions tab, the banners, and the reasons and numbers in the panel.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import {
  YARD,
  advance,
  copyOf,
  edit,
  momentOf,
  moveBody,
  playing,
  runTests,
  sees,
  select,
  showMoment,
  spotOf,
  test,
  until,
} from './suite.js';

const noticeCount = (page, count) => until(page, (wanted) => window.inspected.state.notices.length === wanted, count);
const item = (name) => `#panel .item:has(.name:text-is("${name}"))`;

test('while paused, the Actions tab and the open script follow each save and each drag', async () => {
  const yard = copyOf(YARD, 'actions');
  const script = join(yard, 'ai/people.lua');
  await playing([yard, '--paused'], async (page) => {
    await advance(page, 0.2);
    await select(page, 'Bea');
    await page.click('#tabs >> text=Actions');
    await sees(page, item('doze'), /3 dearer.*people\.lua:10/su);
    await page.click(`${item('doze')} >> .where`);
    edit(script, 'wits.action "doze" {\n  cost = 4', '\n\nwits.action "doze" {\n  cost = 6');
    await sees(page, item('doze'), /5 dearer.*people\.lua:12/su);
    await sees(page, '#source', 'cost = 6');
    await page.keyboard.press('Escape');
    edit(script, 'cost = 6', 'cost = function(agent) return agent.position.x > 8 and 8 or 3 end');
    await sees(page, item('doze'), '7 dearer');
    edit(script, 'the larder is locked', 'the cook is watching');
    await sees(page, item('raid_larder'), 'the cook is watching');
    const [ada, bea] = [await spotOf(page, 'Ada'), await spotOf(page, 'Bea')];
    await page.mouse.move(bea.x, bea.y);
    await page.mouse.down();
    await page.mouse.move((2 * ada.x + bea.x) / 3, bea.y, { steps: 2 });
    await page.mouse.up();
    await sees(page, item('doze'), '2 dearer');
  });
});

test('every save gets its own banner, while paused and in the past, and no banner covers the level', async () => {
  const yard = copyOf(YARD, 'banners');
  const script = join(yard, 'ai/people.lua');
  const dismiss = async (page) => {
    await page.click('#notices [aria-label="Dismiss"]');
    await page.locator('#notices .notice').waitFor({ state: 'detached' });
  };
  await playing([yard, '--paused'], async (page) => {
    await advance(page, 2);
    const map = await page.locator('#map').boundingBox();
    for (const [old, fresh, words] of [
      ['cost = 4', 'cost = 5', 'Reloaded'],
      ['cost = 5', 'cost = 6', 'Reloaded'],
      ['cost = 6', 'cots = 6', 'Not reloaded'],
      ['cots = 6', 'cots = 7', 'Not reloaded'],
    ]) {
      edit(script, old, fresh);
      await sees(page, '#notices h3', new RegExp(`^${words}`, 'u'));
      const banner = await page.locator('#notices').boundingBox();
      assert(banner.x >= map.x + map.width);
      assert.deepEqual(await page.locator('#map').boundingBox(), map);
      await dismiss(page);
    }
    await showMoment(page, 1);
    edit(script, 'cots = 7', 'cots = 8');
    await sees(page, '#notices .fault pre', 'cots = 8');
  });
});

test('a blocked action gives its own reason, and only agent.alarm is called alarm', async () => {
  const yard = copyOf(YARD, 'reasons');
  const script = join(yard, 'ai/people.lua');
  edit(script, 'effects = { fed = true },', 'effects = { fed = true }, requires = { has_plate = true },');
  edit(script, 'priority = 0.5 }', 'priority = { weight = 0.5, { input = "alarm", floor = 1 } } }');
  edit(script, 'agent:say("reading");', 'agent:raise_alarm(0.3);');
  edit(script, '"raid_larder" }, barks', '"raid_larder", "fetch_plate", "wash_plate", "order_in", "phone" }, barks');
  edit(
    script,
    'wits.goal "eat"',
    `wits.facts { has_plate = false, has_number = false }
     wits.action "fetch_plate" { effects = { has_plate = true } }
     wits.action "wash_plate" {
       cost = 9, effects = { has_plate = true }, check = function() return false, "no soap" end,
     }
     wits.action "order_in" {
       effects = { fed = true }, requires = { has_number = true }, check = function() return false, "no money" end,
     }
     wits.action "phone" { effects = { has_number = true }, check = function() return false, "no signal" end }
     wits.goal "eat"`,
  );
  await playing([yard, '--paused'], async (page) => {
    await advance(page, 3);
    await sees(page, '#who', /alarm \d+%/u);
    await sees(page, item('rest'), 'awareness_rank');
    assert.doesNotMatch(await page.locator('#panel').textContent(), /alarm/u);
    await page.click('#tabs >> text=Actions');
    await sees(page, item('wash_plate'), 'no soap');
    await sees(page, item('order_in'), 'no money');
    await sees(page, item('phone'), 'no signal');
    await sees(page, item('raid_larder'), 'the larder is locked');
    await sees(page, item('fetch_plate'), /plan blocked.*the rest of its plan is blocked/su);
  });
});

test('the reload banner lists the plans that an edit changed, however late, and no others', async () => {
  const yard = copyOf(YARD, 'aftermath');
  const script = join(yard, 'ai/people.lua');
  // Bea, in the east, starts to eat when it is her time to. Both read for longer than a reload takes to settle.
  edit(script, 'agent:wait(0.5) end,', 'agent:wait(8) end,');
  edit(
    script,
    'return false, "the larder is locked" end,',
    'return true end, run = function(agent) agent:wait(999) end,',
  );
  edit(
    script,
    'priority = 0.8',
    'priority = function(agent) return agent.position.x > 8 and agent.position.y > 3 and 0.8 or 0 end',
  );
  const replanned = (page) => page.locator('#notices .replanned').allTextContents();
  await playing([yard, '--paused'], async (page) => {
    await advance(page, 0.2);
    await select(page, 'Bea');
    edit(script, 'cost = 4', 'cost = 0.5');
    await noticeCount(page, 1);
    await moveBody(page, 'Bea', 10.5, 3.5);
    await advance(page, 9);
    await sees(page, '.steps .running', 'raid_larder');
    await sees(page, '#notices .replanned', 'Ada');
    assert.deepEqual(await replanned(page), ['Ada now plans rest: doze in place of rest: read']);

    // An action that is defined in one save, and given to the character in a later one.
    edit(script, 'wits.goal "eat"', 'wits.action "nap" { cost = 0.1, effects = { rested = true } }\nwits.goal "eat"');
    await noticeCount(page, 2);
    await advance(page, 1);
    await sees(page, '#notices', 'Added action nap');
    assert.deepEqual(await replanned(page), []);
    edit(script, '{ "read", ', '{ "read", "nap", ');
    await noticeCount(page, 3);
    await advance(page, 1);
    await sees(page, '#notices .replanned', 'Ada now plans rest: nap in place of rest: doze');
    assert((await momentOf(page)).paused);
  });
});

test('the facts say who has reserved a shared count', async () => {
  const yard = copyOf(YARD, 'sharing');
  const script = join(yard, 'ai/people.lua');
  edit(script, 'fed = wits.outcome }', 'fed = wits.outcome, books = wits.shared(wits.int(0, 9, 3), "world") }');
  edit(
    script,
    'effects = { rested = true },',
    'requires = { books = wits.at_least(2) }, effects = { rested = true, books = wits.add(-2) },',
  );
  await playing([yard, '--paused'], async (page) => {
    await advance(page, 0.2);
    await select(page, 'Bea');
    await page.click('#tabs >> text=Knows');
    await sees(page, item('books'), /with the world.*1 available.*Ada has reserved 2/su);
  });
});

await runTests();
