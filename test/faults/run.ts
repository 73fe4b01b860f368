import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { program } from 'commander';
import { median } from 'es-toolkit';
import { createConnection } from 'mysql2/promise';
import { clientFor } from '#test/support/api.ts';
import { startGiroCockpit } from '#test/support/giro-cockpit.ts';
import { readBooks } from '#test/support/model/books.ts';
import { findLedgerBreaches } from '#test/support/model/rules.ts';
import { tableDigests } from '#test/support/schema.ts';
import { signInAt, startServerProcess } from '#test/support/server-process.ts';
import { startSmtpServer } from '#test/support/smtp.ts';
import { findBreaches } from './checker.ts';
import { faultsOf } from './faults.ts';
import { startGalera } from './galera.ts';
import { startLoad } from './load.ts';
import { setUpOffice } from './office.ts';
import { startSingleDatabase } from './single-database.ts';
import { blindSpots } from './spoiling.ts';
import { layWire } from './wire.ts';

const options = program
  .name('npm run test:faults --')
  .option('--galera', 'three servers on a three-node MariaDB cluster')
  .option('--faults <count>', 'how many', '100')
  .option('--seed <number>', 'of the random choices', '2027')
  .parse()
  .opts();

let state = Number(options.seed);
const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
const cleanUps = [];

async function startInstallation() {
  const folder = await mkdtemp(join(tmpdir(), 'belegwerk-faults-'));
  cleanUps.push(() => rm(folder, { recursive: true, force: true }));
  const database = await (options.galera ? startGalera : startSingleDatabase)(folder);
  cleanUps.push(database.stop);
  const [smtp, provider] = [await startSmtpServer(), await startGiroCockpit()];
  const mailWire = await layWire({ port: smtp.port });
  const providerWire = await layWire({ port: Number(new URL(provider.url).port) });

  const servers = [];
  for (const node of database.nodeOfEachServer) {
    const wire = await layWire(node.address);
    const process = await startServerProcess({
      DATABASE_URL: `mysql://root@127.0.0.1:${wire.port}/belegwerk`,
      SMTP_URL: `smtp://127.0.0.1:${mailWire.port}`,
      GIROCOCKPIT_URL: `http://127.0.0.1:${providerWire.port}`,
    });
    cleanUps.push(() => process.close());
    servers.push({ node, wire, process, visitor: clientFor(process.url), clerk: await signInAt(process.url) });
  }
  return { servers, smtp, provider, mailWire, providerWire };
}

const buildUrl = ({ address }) => `mysql://root@localhost/belegwerk?socketPath=${address.path}`;

/** The servers are at work meanwhile, and the tables must all be read as of one instant. */
async function readAtOneInstant(node, read) {
  const connection = await createConnection(buildUrl(node));
  if (options.galera) await connection.query('SET wsrep_sync_wait = 1');
  await connection.beginTransaction();
  return read(connection).finally(() => connection.end());
}

/** After each fault the books are held against their last reading, since some rules say what must never change. */
async function strike(installation, { tenantId }) {
  const { servers } = installation;
  const times = new Map();
  const note = (name, ms) => times.set(name, [...(times.get(name) ?? []), Math.round(ms)]);
  const faults = Object.entries(faultsOf({ ...installation, random, note }));
  const breaches = new Set();
  let books;
  for (let count = 1; count <= Number(options.faults); count++) {
    await sleep(500 + random() * 1500);
    const [name, fault] = faults[count % faults.length];
    console.log(`Fault ${count}: ${name}`);
    const server = servers[Math.floor(random() * servers.length)];
    await fault(server);
    const earlier = books;
    books = await readAtOneInstant(server.node, (connection) => readBooks(connection, tenantId));
    for (const breach of findLedgerBreaches(books, earlier)) breaches.add(`money: ${breach}`);
  }
  return { times, books, breaches };
}

/** Leases of killed servers have to run out, and lost notifications to be asked for. Nothing helps them along. */
async function breachesOnceSettled(node, journal) {
  for (const deadline = Date.now() + 10 * 60_000; ; await sleep(5000)) {
    const [[[{ waiting }]], breaches] = await readAtOneInstant(node, async (connection) => [
      await connection.query("SELECT COUNT(*) AS waiting FROM outbox WHERE state = 'pending'"),
      await findBreaches(connection, journal()),
    ]);
    const mayMend = waiting > 0 || breaches.some((breach) => /^(mail:|lost: the payment)/.test(breach));
    if (!mayMend || Date.now() > deadline) return breaches;
    console.log(`Waiting: ${waiting} in the outbox, ${breaches.length} findings`);
  }
}

/** Names the tables in which the nodes differ. Nothing may be writing meanwhile. */
async function findDisagreements(nodes) {
  // Each catches up first.
  await Promise.all(nodes.map((node) => readAtOneInstant(node, async () => {})));
  const [first, ...others] = await Promise.all(nodes.map((node) => tableDigests(buildUrl(node))));
  return Object.keys(first)
    .filter((table) => others.some((digests) => digests[table] !== first[table]))
    .map((table) => `nodes differ: ${table}`);
}

async function run() {
  const installation = await startInstallation();
  const { servers, smtp } = installation;
  const office = await setUpOffice(servers[0].clerk);
  const load = startLoad({ ...installation, office, random });
  const { times, books, breaches } = await strike(installation, office.params);
  const { visits, clubs, answers } = await load.stop();
  const journal = () => ({
    ...office,
    visits,
    clubs,
    earlierBooks: books,
    mails: smtp.mails.map(({ recipients: [to], subject, attachments }) => ({
      to,
      subject,
      files: attachments.map(({ filename = '' }) => filename),
    })),
  });

  const counts = [...answers].toSorted(([a], [b]) => a.localeCompare(b));
  const unexpected = counts.filter(([key]) => !/^(200|400|409|502|503|cut off: 503)/.test(key));
  const failures = [...breaches, ...unexpected.map(([key]) => `answered ${key}`)];
  const nodes = [...new Set(servers.map((server) => server.node))];
  for (const node of nodes) failures.push(...(await breachesOnceSettled(node, journal)));
  await Promise.all(servers.map(({ process }) => process.stop()));
  failures.push(...(await findDisagreements(nodes)));
  const connection = await createConnection(buildUrl(nodes[0]));
  failures.push(...(await blindSpots(connection, journal())).map((kind) => `not checked: ${kind}`));
  await connection.end();

  for (const [key, count] of counts) console.log(`${String(count).padStart(6)} × ${key}`);
  const files = new Set(journal().mails.flatMap(({ files }) => files.filter((name) => name.endsWith('.pdf'))));
  const sent = new Set(smtp.mails.map(({ headers }) => headers.get('message-id')));
  console.log(`${visits.filter(({ id }) => id).length} bookings, ${files.size} documents, ${sent.size} mails`);
  const count = (isMeant) => visits.filter(isMeant).length;
  console.log(`${count(({ rush }) => rush)} tickets at three doors, ${count(({ rush }) => rush?.isVoid)} of them void`);
  console.log(
    `${count(({ entryId }) => entryId)} on waiting lists, ${count(({ entryId, id }) => entryId && id)} booked from there`,
  );
  console.log(`${smtp.mails.length - sent.size} mails came twice`);
  console.log(`${clubs.length} clubs' accounts, ${books.charges.length} charges, ${books.payments.length} payments`);
  for (const [name, ms] of times) console.log(`${name}: median ${median(ms)} ms, at most ${Math.max(...ms)} ms`);
  console.log(failures.length > 0 ? failures.join('\n') : `Nothing lost or exceeded in ${options.faults} faults.`);
  return failures.length === 0;
}

const hasPassed = await run().catch(console.error);
for (const cleanUp of cleanUps.toReversed()) await cleanUp();
process.exit(hasPassed ? 0 : 1);
