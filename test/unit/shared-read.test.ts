import { expect, test } from 'vitest';
import { sharedRead } from '#backend/platform/db/shared-read.ts';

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
