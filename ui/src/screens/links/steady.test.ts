import { expect, test } from 'vitest';

import { steadyOrder } from './steady';

test('a page keeps its place, also after it was away', () => {
  const arrange = steadyOrder();
  const order = (pages: string) =>
    arrange([...pages].map((page) => ({ page })))
      .map(({ page }) => page)
      .join('');
  expect(['abc', 'cba', 'dca', 'dcba'].map(order)).toEqual(['abc', 'abc', 'acd', 'abcd']);
});
