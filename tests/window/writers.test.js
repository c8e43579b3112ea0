import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Scratch, until } from './harness.js';
import { PUMP, showing, THREE_EDITS } from './pages.js';

test('the window, bib and an editor change one page, and no update is lost', async (t) => {
  const vault = new Scratch(t, { 'pump.md': PUMP });
  const [ours, theirs] = THREE_EDITS;
  const typed = ['in the shed', 'in the loft'];
  vault.propose('pump.md', ours);
  vault.propose('pump.md', theirs);
  const window = await vault.open();
  await showing(window, 1);
  await window.see('Apply 1 edit');

  // Both write behind the open preview, and the key is pressed before the window can have noticed.
  vault.bib('review', 'approve', '2');
  vault.write('pump.md', vault.read('pump.md').replace(...typed));
  await window.press('mod+enter');
  await window.see('Applied 1 edit');
  const others = PUMP.replace(...theirs).replace(...typed);
  assert.equal(vault.read('pump.md'), others.replace(...ours));

  vault.write('pump.md', `${vault.read('pump.md')}Typed later.\n`);
  await window.press('u');
  await until(() => vault.read('pump.md') === `${others}Typed later.\n`, 'the undo');
  await window.see('Undone before');

  // An editor takes the anchor away: the window shows that, and writes nothing.
  const rewritten = vault.read('pump.md').replace('ten minutes', 'an hour');
  vault.write('pump.md', rewritten);
  await window.press('mod+enter');
  await window.see('Blocked');
  assert.equal(vault.read('pump.md'), rewritten);
});
