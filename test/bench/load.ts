import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const agent = new Agent({ keepAlive: true });

/** Plain `node:http`, because `fetch` would cost the load more processor time than the server needs. */
export function call(url, { method = 'GET', body = null, headers = {} } = {}) {
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method, agent, headers }, (response) => {
      const parts = [];
      response.on('data', (part) => parts.push(part));
      response.on('error', reject).on('end', () => {
        const content = Buffer.concat(parts);
        if (response.statusCode === 200)
          resolve({ headers: response.headers, content, json: () => JSON.parse(content.toString()) });
        else reject(new Error(`${method} ${url} answered ${response.statusCode}: ${content.toString().slice(0, 300)}`));
      });
    });
    outgoing.on('error', reject).end(body ? JSON.stringify(body) : undefined);
  });
}

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

/** Repeats `ask` with pauses for as long as `work` runs, and answers how long each took. */
export async function meanwhile(work, pauseMs, ask) {
  const state = { isOver: false };
  void work.finally(() => (state.isOver = true)).catch(() => {});
  const times = [];
  for (await sleep(pauseMs); !state.isOver; await sleep(pauseMs)) times.push((await timed(() => ask(times.length))).ms);
  return times;
}

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** The 95th percentile of `runs` calls in a row, after two to warm up. Every answer is checked, off the clock. */
export async function p95(runs, work, check) {
  const times = [];
  for (let run = -2; run < runs; run++) {
    const { ms, result } = await timed(() => work(run + 2));
    check(result, run + 2);
    if (run >= 0) times.push(ms);
  }
  return percentile(times, 0.95);
}

/**
 * The same for answers of a megabyte, which a small process of its own fetches. In this one they set off a full garbage collection
 * every few requests, whose 40 ms would count as the server's.
 */
export async function p95Apart(runs, urlOf, headers, check) {
  const timer = fork(new URL('timer.ts', import.meta.url), {
    execArgv: ['--import', 'tsx'],
    serialization: 'advanced',
  });
  const ended = once(timer, 'exit').then(() => Promise.reject(new Error('The timing process has failed.')));
  const receive = async () => (await Promise.race([once(timer, 'message'), ended]))[0];
  try {
    await receive();
    timer.send({ urls: Array.from({ length: runs + 2 }, (_, run) => urlOf(run)), headers });
    const answers = await receive();
    for (const [run, { content }] of answers.entries()) check({ json: () => JSON.parse(content.toString()) }, run);
    return percentile(
      answers.slice(2).map(({ ms }) => ms),
      0.95,
    );
  } finally {
    timer.kill();
  }
}

/** Calls a second with so many clients, after a third as long to warm up. */
export async function throughput(clients, seconds, work) {
  let started = 0;
  async function runFor(ms) {
    const [before, end] = [started, performance.now() + ms];
    const client = async (_, number) => {
      while (performance.now() < end) await work(started++, number);
    };
    const elapsed = await timed(() => Promise.all(Array.from({ length: clients }, client)));
    return ((started - before) / elapsed.ms) * 1000;
  }
  await runFor((seconds * 1000) / 3);
  return runFor(seconds * 1000);
}
