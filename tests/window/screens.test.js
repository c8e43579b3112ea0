import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Scratch } from './harness.js';

test('every screen of the sample wiki is accessible in both themes, and fits the smallest window in Spanish', async (t) => {
  const window = await new Scratch(t).open([]);
  await window.screenshot('welcome');
  await window.checkAccess();
  await window.click('Try the sample wiki');
  await window.find('nav', 'Sample data');
  await window.find('[role=option] [aria-label=Blocked]');
  // So that History has something to show.
  await window.find('[data-proposal] h2', 'Link to');
  await window.press('mod+enter');
  await window.see('Applied');
  await window.press('escape');

  const screens = await window.run(() =>
    [...document.querySelectorAll('[data-screen]')].map((item) => item.dataset.screen),
  );
  assert.equal(screens.length, 8);
  for (const looks of [
    { theme: 'light', language: 'en', width: 1320, height: 840 },
    { theme: 'dark', language: 'es', width: 1000, height: 640 },
  ]) {
    await window.look(looks);
    for (const screen of screens) {
      await window.go(screen);
      await window.screenshot(`${screen}-${looks.theme}`);
      assert.deepEqual(await window.texts('[role=alert]'), [], screen);
      await window.checkAccess();
    }
  }

  // The longest list of keys does not fit, and must scroll by key.
  await window.go('links');
  await window.press('?');
  await window.find('[role=dialog] .scroll:focus');
  await window.checkAccess();
  await window.press('escape');

  // The core stores these in English.
  await window.go('history');
  await window.find('h2', 'Enlazar con');
  await window.go('review');
  // After a click in the sidebar, Space and Enter belong to the screen.
  await window.find('main:focus');
  await window.find('[data-proposal]');
  for (const heading of ['Describe the amber light', 'Mention frost', 'Traslada']) {
    await window.press('f');
    await window.find('h2', heading);
  }
});
