// Prints how fast Pages answers on a copy of the vault named. It is no test: run it by hand.

import fs from 'node:fs';

import { Scratch } from './harness.js';

const QUERIES = ['canvas', 'daily notes template', 'graph view', 'zotero citations', 'theme dark'];

const endings = [];
const vault = new Scratch({ after: (ending) => endings.push(ending) });
try {
  fs.cpSync(process.argv[2], vault.root, { recursive: true });
  const window = await vault.open();
  await window.go('pages');
  await window.find('[data-shown]');
  await window.settled();

  /** Milliseconds from the field's change to the end of the first frame that shows its results. */
  const untilPainted = (typed) =>
    window.run(async (typed) => {
      const field = document.querySelector('[role=searchbox]');
      const start = performance.now();
      field.value = typed;
      field.dispatchEvent(new Event('input', { bubbles: true }));
      const shown = () => document.querySelector('[data-asked]');
      do await new Promise(requestAnimationFrame);
      while (shown()?.dataset.asked !== typed || !shown().querySelector('[role=option], p'));
      await new Promise((done) => setTimeout(done));
      return performance.now() - start;
    }, typed);

  const times = [];
  for (const query of QUERIES) {
    for (let length = 1; length <= query.length; length++) {
      times.push(await untilPainted(query.slice(0, length)));
      await window.driver.sleep(100);
    }
    await window.driver.sleep(1500);
  }
  times.sort((a, b) => a - b);
  const at = (share) => Math.round(times[Math.floor(share * (times.length - 1))]);
  console.log(
    `${times.length} keys: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, slowest ${at(1)} ms`,
  );
} finally {
  for (const ending of endings) await ending();
}
