// What a frame costs the page with a thousand agents in view: `node benchmark.js WITS [SCREENSHOT]`.
import { launch, openPage, startGame, until } from './harness.js';

const SECONDS = 8;
const [program, screenshot] = process.argv.slice(2);
const game = await startGame(program, 'tests/tools/inspector/crowd');
const browser = await launch();
try {
  const { page } = await openPage(browser, game.address);
  await page.click('text=Whole level');
  await until(page, () => window.inspected.state.moment.time > 8 && !window.inspected.state.moment.behind);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const before = await busy();
  const frames = await page.evaluate(async (seconds) => {
    let count = 0;
    new PerformanceObserver((list) => {
      count += list.getEntries().length;
    }).observe({ type: 'measure' });
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return count;
  }, SECONDS);
  const each = (1000 * ((await busy()) - before)) / frames;
  console.log(`${each.toFixed(1)} ms of the page's thread for each frame, with no GPU; ${frames / SECONDS} a second`);
  if (screenshot) await page.screenshot({ path: screenshot });
} finally {
  await browser.close();
  await game.stop();
}
