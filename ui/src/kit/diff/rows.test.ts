import { expect, test } from 'vitest';

import { folded, type Same, sameRows } from './rows';

const same = (length: number): Same => ({
  type: 'same',
  old_start: 10,
  new_start: 20,
  lines: Array.from({ length }, (_, index) => `line ${index}`),
  heading: null,
});

test('context stays only on the side of a change', () => {
  expect(folded(same(10), true, false)).toEqual([0, 8]);
  expect(folded(same(10), false, false)).toEqual([2, 8]);
  expect(folded(same(10), false, true)).toEqual([2, 10]);
});

test('a short stretch, or a text with no change, is not folded', () => {
  expect(folded(same(6), false, false)).toBeUndefined();
  expect(folded(same(50), true, true)).toBeUndefined();
});

test('lines after a fold keep their numbers on both sides', () => {
  const [row] = sameRows(same(10), 8);
  expect([row?.old?.number, row?.new?.number, row?.new?.segments[0]?.text]).toEqual([18, 28, 'line 8']);
});
