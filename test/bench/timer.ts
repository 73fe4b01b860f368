/** Asks for some addresses one after another, and then hands back each answer with its time. */

import { once } from 'node:events';
import { call, timed } from './load.ts';

const asked = once(process, 'message');
process.send('ready');
const [{ urls, headers }] = await asked;
const answers = [];
for (const url of urls) {
  const { ms, result } = await timed(() => call(url, { headers }));
  answers.push({ ms, content: result.content });
}
process.send(answers);
