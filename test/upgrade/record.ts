/** Makes the fixture of a release. Run it in a checkout of that release, as `README.md` here describes. */

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { version } from '#backend/platform/package-info.ts';
import { provideDatabaseServer } from '#test/support/database.ts';
import { belegwerk, signInAt, startServerProcess } from '#test/support/server-process.ts';
import { startSmtpServer } from '#test/support/smtp.ts';
import { build } from '../../resources/scripts/build.ts';
import { readAnswers } from './answers.ts';
import { addMessyHistory } from './history.ts';

await build(['server']);
const stopDatabase = await provideDatabaseServer();
// The mail server is down, so that the backup also holds mails that wait.
const smtp = await startSmtpServer();
await smtp.close();
const server = await startServerProcess({ DEMO_DATA: '1', SMTP_URL: smtp.url });
try {
  const api = await signInAt(server.url);
  const cases = await addMessyHistory(api);
  const answers = await readAnswers(api, Object.values(cases).flat());
  await server.stop();

  const file = join(import.meta.dirname, version);
  const { code, output } = await belegwerk(['backup', `${file}.backup`], server.env);
  if (code !== 0) throw new Error(output);
  await writeFile(`${file}.json.gz`, gzipSync(JSON.stringify({ time: Date.now(), cases, answers }, null, 1)));
} finally {
  await server.close();
  await stopDatabase();
}
