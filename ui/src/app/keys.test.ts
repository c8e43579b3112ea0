import { expect, test } from 'vitest';

import { caps, chord } from './keys';

const none = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

test.each([
  [{ key: 'j' }, false, 'j'],
  [{ key: 'J' }, false, 'j'],
  [{ key: 'A', shiftKey: true }, false, 'shift+a'],
  [{ key: '/', shiftKey: true }, false, '/'],
  [{ key: ']', ctrlKey: true, altKey: true }, false, ']'],
  [{ key: 'Enter', ctrlKey: true }, false, 'mod+enter'],
  [{ key: 'Enter', metaKey: true }, true, 'mod+enter'],
  [{ key: 'a', ctrlKey: true }, true, 'other+a'],
])('%o (Mac: %s) is %s', (press, mac, name) => {
  expect(chord({ ...none, ...press }, mac)).toBe(name);
});

test('a Mac shows Cmd for Ctrl', () => {
  expect(caps('mod+k', true)).toEqual(['⌘', 'K']);
  expect(caps('mod+k', false)).toEqual(['Ctrl', 'K']);
});
