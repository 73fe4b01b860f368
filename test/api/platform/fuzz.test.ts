/** `FUZZ_SEED=7 FUZZ_ROUNDS=200 npx vitest run platform/fuzz` searches further than the run in CI. */

import { createHash } from 'node:crypto';
import { afterAll, expect, test, vi } from 'vitest';
import { api } from '#common/api/index.ts';
import { clientFor } from '#test/support/api.ts';
import { buildOffice, inputOf, isChange, recordOf, routes, send } from '#test/support/requests.ts';
import { startSealedServer } from '#test/support/sealed-server.ts';

const SEED = process.env.FUZZ_SEED ?? '1';
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 12);

const server = await startSealedServer();
const logged = vi.spyOn(server.services.log, 'error');
let office = await buildOffice(server);

const ODD_VALUES = [
  [null, true, false, [], [null], [[]], {}, { id: {} }, JSON.parse('{"__proto__":{"x":1},"toString":1}')],
  [0, -1, 0.005, 1.5, 2 ** 31, 2 ** 53, 1e308, 7_258_118_400_000],
  [
    '',
    ' ',
    '\0',
    '\ud800',
    '🏐',
    'ß'.repeat(64),
    'x'.repeat(3000),
    'a\r\nb',
    '%',
    '\\',
    "'",
    '?',
    ':now',
    '__proto__',
    'constructor',
  ],
  [
    'null',
    'NaN',
    '-0',
    '1e99',
    '1.000,5',
    '2027-02-30',
    '0000-00-00',
    '24:00',
    'K-0',
    'WyJ4IiwxXQ',
    '{{ x | nope }}',
    '{% for %}',
  ],
].flat();
const ODD_BODIES = [
  '{',
  '[]',
  'null',
  '0',
  '"x"',
  '\uFEFF{}',
  '{"a":1}{',
  '['.repeat(5000),
  'a=1&b[]=2',
  Buffer.from([0xff, 0xfe, 0]),
];
const ODD_FILES = [
  ['leer.txt', ''],
  ['bild.png', '\x89PNG'],
  ['liste.csv', '"'],
  ['a.svg', '<svg'],
  ['.', 'x'],
  ['termine.ics', 'BEGIN:VCALENDAR\nBEGIN:VEVENT'],
];

/** Each endpoint has its own sequence, so that a new one changes no other's requests. */
function chooserFor(route) {
  let drawn = 0;
  return (options) =>
    options[createHash('sha256').update(`${SEED} ${route} ${drawn++}`).digest().readUInt32BE() % options.length];
}

const placesIn = (value) =>
  value && typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

/** Every other request stays as the schema made it. The rest get one odd value, body or file. */
function requestFor(route, round, choose) {
  const input = structuredClone(inputOf(route, office, round < 2 ? undefined : choose));
  const { body, upload, query } = api[route];
  // A stored record with a few fields changed gets further than one that is made up whole.
  if (body?.properties?.id && route.startsWith('PUT') && choose([true, true, false])) {
    const changed = Object.entries(input.body).filter(() => choose([true, false, false]));
    input.body = {
      ...JSON.parse(JSON.stringify(recordOf(route, office) ?? input.body)),
      ...Object.fromEntries(changed),
      version: undefined,
    };
  }
  if (round % 2 === 1) {
    const unsent = Object.keys(query?.properties ?? {}).map((key) => [input.query, key]);
    const [holder, key] = choose([...[input.params, input.query, input.body].flatMap(placesIn), ...unsent, [{}, '']]);
    holder[key] = structuredClone(choose([...ODD_VALUES, undefined]));
    if ((body || upload) && choose([true, false, false, false, false])) input.raw = choose(ODD_BODIES);
    if (upload) input.file = ((name, content) => new File([content], name))(...choose(ODD_FILES));
  }
  for (const [holder, key] of placesIn(input)) holder[key] = server.pin(key, holder[key]);
  return input;
}

/** Reads come after the changes, to meet all that those have stored. What removes records comes last. */
const [reads, changes] = [routes.filter((route) => !isChange(route)), routes.filter(isChange)];
const isDestructive = (route) => /^DELETE|erase|merge|remove|reject|PUT \/api\/(instances|tenants|users)/.test(route);
const ordered = [...changes.filter((route) => !isDestructive(route)), ...reads, ...changes.filter(isDestructive)];

const answered = { all: 0, accepted: 0 };
afterAll(() =>
  console.log(`Seed ${SEED}: ${answered.all} requests to ${routes.length} endpoints, ${answered.accepted} accepted`),
);

test.each(ordered)('%s', { timeout: 5000 * ROUNDS }, async (route) => {
  const choose = chooserFor(route);
  const { query, body, upload, access } = api[route];
  const rounds = query || body || upload || route.includes('{') ? ROUNDS : 1;
  const failures = [];
  let hasDestroyed = false;
  for (let round = 0; round < rounds; round++) {
    const isVisitor = access === 'public' && (route.includes('/auth/') || choose([true, false]));
    const input = requestFor(route, round, choose);
    const { status } = await send(isVisitor ? clientFor(server.url) : server.owner, route, input);
    if (status === 500 || logged.mock.calls.length > 0)
      failures.push(`${JSON.stringify(input).slice(0, 1500)}\n${logged.mock.calls[0]?.[0].err?.stack}`);
    logged.mockClear();
    answered.all++;
    answered.accepted += Number(status === 200);
    hasDestroyed ||= status === 200 && isDestructive(route);
  }
  if (hasDestroyed) office = await buildOffice(server);
  expect(failures.slice(0, 2)).toEqual([]);
});
