import { expect, test } from 'vitest';

import { readAmount } from './amounts';

test.each([
  ['2.50', 2.5],
  ['2,50', 2.5],
  [' $3 ', 3],
  ['0,125 $', 0.125],
  ['.5', 0.5],
  ['0', 0],
  ['', undefined],
  ['-1', undefined],
  ['1e9', undefined],
  ['1,000', undefined],
  ['1.000,50', undefined],
])('%j is %s', (typed, amount) => {
  expect(readAmount(typed)).toBe(amount);
});
