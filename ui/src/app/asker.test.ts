import { expect, test } from 'vitest';

import { Asker, type Outcome } from './asker';

function setUp() {
  const pending: { resolve: (value: string) => void; reject: (error: unknown) => void }[] = [];
  const heard: Outcome<string | undefined>[] = [];
  const question = () => new Promise<string>((resolve, reject) => pending.push({ resolve, reject }));
  return { pending, heard, asker: new Asker(question, (outcome) => heard.push(outcome)) };
}

const settled = () => new Promise((resolve) => setTimeout(resolve));

test('a late answer to an earlier question is dropped', async () => {
  const { pending, heard, asker } = setUp();
  asker.ask();
  asker.ask();
  pending[1]?.resolve('new');
  pending[0]?.resolve('old');
  await settled();
  expect(heard).toEqual([{ value: 'new' }]);
});

test('many changes during one answer cost one more question, even after a failure', async () => {
  const { pending, heard, asker } = setUp();
  asker.ask();
  asker.refresh();
  asker.refresh();
  expect(pending).toHaveLength(1);
  pending[0]?.reject('locked');
  await settled();
  pending[1]?.resolve('fresh');
  await settled();
  expect(pending).toHaveLength(2);
  expect(heard).toEqual([{ error: 'locked' }, { value: 'fresh' }]);
});

test('nothing is heard after it stops', async () => {
  const { pending, heard, asker } = setUp();
  asker.ask();
  asker.stop();
  pending[0]?.resolve('late');
  await settled();
  expect(heard).toEqual([]);
});
