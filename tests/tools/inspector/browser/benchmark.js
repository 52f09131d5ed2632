// What a frame costs the page with a thousand agents: `node benchmark.js WITS [SCREENSHOT]`.
//
// The panel and the controls are updated by the clock, so on a busy machine, which paints fewer frames, each frame
// takes a larger share of them.
import { launch, openPage, startGame, until } from './harness.js';

const SECONDS = 6;
const [program, screenshot] = process.argv.slice(2);
const game = await startGame(program, 'tests/tools/inspector/crowd');
const browser = await launch();

// Counts the paints, and the bytes of every answer.
const watch = (page) =>
  page.evaluate(async (seconds) => {
    const seen = { frames: 0, bytes: 0 };
    const observer = new PerformanceObserver((list) => {
      for (const entry of list.getEntries()) {
        seen.frames += Number(entry.name === 'paint');
        seen.bytes += entry.encodedBodySize ?? 0;
      }
    });
    observer.observe({ entryTypes: ['measure', 'resource'] });
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    observer.disconnect();
    return seen;
  }, SECONDS);

try {
  const { page } = await openPage(browser, game.address);
  await until(page, () => window.inspected.state.moment.time > 5 && !window.inspected.state.moment.behind);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  for (const view of ['Follow', 'Whole level']) {
    await page.click(`#camera >> text=${view}`);
    const before = await busy();
    const { frames, bytes } = await watch(page);
    const each = (1000 * ((await busy()) - before)) / frames;
    const size = Math.round(bytes / frames / 1024);
    const rate = (frames / SECONDS).toFixed(1);
    console.log(`${view}: ${each.toFixed(1)} ms of the page's thread and ${size} KiB for each frame; ${rate} a second`);
  }
  if (screenshot) await page.screenshot({ path: screenshot });
} finally {
  await browser.close();
  await game.stop();
}
