import assert from 'node:assert/strict';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { query } from '#test/support/schema.ts';
import { belegwerk } from '#test/support/server-process.ts';
import { timed } from './load.ts';

const SCHEMA = 'bench_restored';
const COUNTED = ['bookings', 'booking_items', 'booking_words', 'occupancy', 'charges', 'documents'];

async function countRows(url) {
  const counts = COUNTED.map((table) => `(SELECT COUNT(*) FROM ${table}) AS ${table}`);
  return (await query(url, `SELECT ${counts.join()}`))[0];
}

async function runCommand(args, env) {
  const { code, output } = await belegwerk(args, env);
  assert.equal(code, 0, output);
}

/** The whole installation, with what earlier runs have sold. A million would take a quarter of an hour and its space again. */
export async function restoring({ server: { env }, size, record }) {
  if (size > 100_000) return;
  const file = join(env.DATA_DIR, 'bench.backup');
  const target = Object.assign(new URL(env.DATABASE_URL), { pathname: SCHEMA }).href;
  const dropTarget = () => query(env.DATABASE_URL, 'DROP DATABASE IF EXISTS ??', [SCHEMA]);
  await dropTarget();
  await query(env.DATABASE_URL, 'CREATE DATABASE ??', [SCHEMA]);
  try {
    await runCommand(['backup', file], env);
    const counts = await countRows(env.DATABASE_URL);
    const { ms } = await timed(() => runCommand(['restore', file], { ...env, DATABASE_URL: target }));
    assert.deepEqual(await countRows(target), counts);
    record('restoring a backup, for each 120,000 bookings', (ms / 1000) * (120_000 / counts.bookings), 's', {
      atMost: 40,
      note: `${Number(counts.bookings)} bookings`,
    });
  } finally {
    await dropTarget();
    await rm(file, { force: true });
  }
}
