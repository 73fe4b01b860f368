/** Asks for one address again and again. It is a process of its own, so that the benchmark's own work is not counted as waiting. */

import { setTimeout as sleep } from 'node:timers/promises';
import { call, timed } from './load.ts';

const [url] = process.argv.slice(2);
const times = [];
process.on('message', () => process.send(times.splice(0)));
await call(url);
process.send('ready');
while (process.connected) {
  times.push((await timed(() => call(url))).ms);
  await sleep(25);
}
