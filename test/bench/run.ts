import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { program } from 'commander';
import { startEmbeddedDatabase } from '#backend/cli/embedded/database.ts';
import { packageRoot } from '#backend/platform/package-info.ts';
import { owner, startServerProcess } from '#test/support/server-process.ts';
import { accounting } from './accounting.ts';
import { billing } from './billing.ts';
import { desktop, portal } from './clients.ts';
import { closure } from './closure.ts';
import { provideData } from './data.ts';
import { exporting } from './exports.ts';
import { feeTrial } from './fees.ts';
import { TENANT } from './generator.ts';
import { call, throughput } from './load.ts';
import { startMailbox } from './mailbox.ts';
import { peakMb, residentMb } from './memory.ts';
import { personSearch } from './privacy.ts';
import { probe } from './probe.ts';
import { availability, calendar, catalogue, freeTimes, list, search } from './reads.ts';
import { chartOf, lineOf, tableOf } from './report.ts';
import { restoring } from './restore.ts';
import { sale } from './sale.ts';
import { seasonRound } from './season-round.ts';
import { checkout, importing, series } from './writes.ts';
import { yearReport } from './year-report.ts';

async function floor({ server, record }) {
  const child = fork(new URL('floor.ts', import.meta.url), {
    execArgv: ['--import', 'tsx'],
    env: { DATABASE_URL: server.env.DATABASE_URL },
  });
  try {
    const [port] = await once(child, 'message');
    const ask = (method) => (count) => call(`http://127.0.0.1:${port}/${count % 200}`, { method });
    record('floor: indexed read', await throughput(32, 4, ask('GET')), '/s');
    record('floor: locked insert', await throughput(32, 4, ask('POST')), '/s');
  } finally {
    child.kill();
  }
}

function memory({ server, record }) {
  record('server memory, peak', peakMb(server.pid()), 'MB', { atMost: 300 });
}

/** Checkouts come late, because the server goes on sending their mails. The import and the sale are not part of the memory target. */
const parts = {
  floor,
  catalogue,
  availability,
  freeTimes,
  list,
  calendar,
  search,
  accounting,
  portal,
  desktop,
  exporting,
  feeTrial,
  yearReport,
  personSearch,
  closure,
  restoring,
  series,
  checkout,
  memory,
  importing,
  billing,
  seasonRound,
  sale,
};

/** These are probed from start to end. Any other part can hand a step to its `probe`. */
const HEAVY_PARTS = ['feeTrial', 'yearReport', 'personSearch', 'closure', 'series', 'importing', 'seasonRound'];

async function runParts(names, bench) {
  const holdUps = [];
  for (const name of names) {
    async function probePart(work) {
      const probed = await probe(bench, work);
      holdUps.push({ name, ms: Math.max(...probed.waits) });
      return probed;
    }
    const run = () => parts[name]({ ...bench, probe: probePart });
    await (HEAVY_PARTS.includes(name) ? probePart(run) : run());
  }
  if (holdUps.length === 0) return;
  holdUps.sort((a, b) => b.ms - a.ms);
  bench.record('other requests during any heavy work, slowest', holdUps[0].ms, 'ms', {
    atMost: 100,
    note: holdUps.map(({ name, ms }) => `${name} ${ms.toFixed(0)}`).join(', '),
  });
}

async function measure(environment, size, names, record) {
  const mailbox = await startMailbox();
  const server = await startServerProcess({ ...environment, SMTP_URL: mailbox.url });
  try {
    await sleep(3000);
    record('server memory, idle', residentMb(server.pid()), 'MB', { atMost: 150 });
    const { url } = server;
    const tenantUrl = `${url}/api/${TENANT}`;
    const session = await call(`${url}/auth/signin`, {
      method: 'POST',
      body: { id: owner.mail, password: owner.password },
    });
    const headers = { cookie: session.headers['set-cookie'][0].split(';')[0] };
    const staff = (path, query = {}) =>
      call(
        `${tenantUrl}${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined)).toString()}`,
        { headers },
      );
    const offers = (await staff('/bookables')).json();
    await runParts(names, { server, url, tenantId: TENANT, tenantUrl, headers, staff, offers, mailbox, size, record });
  } finally {
    await server.close();
    await mailbox.close();
  }
}

const { sizes, only, keepData, chart } = program
  .name('npm run bench --')
  .option('--sizes <bookings...>', 'at least 100000', ['100000', '1000000'])
  .option('--only <parts...>', Object.keys(parts).join(', '), Object.keys(parts))
  .option('--keep-data', 'reuse the generated data although the schema has changed')
  .option('--chart <file>', 'write an SVG chart')
  .parse()
  .opts();

const folder = join(packageRoot, '.cache', 'bench');
const database = await startEmbeddedDatabase(folder, { report: console.log });
const figures = [];
try {
  for (const size of sizes.map(Number)) {
    const environment = await provideData(database.url, folder, size, { isKept: keepData });
    console.log(`At ${size} bookings`);
    await measure(environment, size, only, (name, value, unit, target) => {
      figures.push({ name, size, value, unit, ...target });
      console.log(lineOf(figures.at(-1)));
    });
  }
} finally {
  await database.stop();
}
console.log(`\n${tableOf(figures)}`);
if (chart) await writeFile(chart, chartOf(figures));
