import { expect, test } from 'vitest';
import { sharedLookup, sharedRead } from '#backend/platform/db/shared-read.ts';

test('those who ask at once share a read, and nobody gets one that began before they asked', async () => {
  const db = {};
  const started = [];
  const read = sharedRead((_, key) => new Promise((answer) => started.push({ key, answer })));

  const together = [read(db, 'a'), read(db, 'a'), read(db, 'b')];
  await expect.poll(() => started).toHaveLength(2);
  const later = read(db, 'a');
  await expect.poll(() => started).toHaveLength(3);

  for (const [index, { key, answer }] of started.entries()) answer(`${key}${index}`);
  expect(await Promise.all([...together, later])).toEqual(['a0', 'a0', 'b1', 'a2']);
});

test('those who look up different keys at once share a read, and each gets their own value', async () => {
  const db = {};
  const started = [];
  const lookUp = sharedLookup((_, keys) => new Promise((answer) => started.push({ keys, answer })));

  const together = ['a', 'b', 'a', 'unknown'].map((key) => lookUp(db, key));
  await expect.poll(() => started).toHaveLength(1);
  const later = lookUp(db, 'a');
  await expect.poll(() => started.map(({ keys }) => keys)).toEqual([['a', 'b', 'unknown'], ['a']]);

  for (const [index, { answer }] of started.entries())
    answer(new Map(['a', 'b'].map((key) => [key, `${key}${index}`])));
  expect(await Promise.all([...together, later])).toEqual(['a0', 'b0', 'a0', undefined, 'a1']);
});
