import { createInterface } from 'node:readline/promises';
import { StartupError } from '#backend/platform/startup-error.ts';

/** Goes on only with `--yes`, or after a yes at the terminal. */
export async function confirm(question: string, isGiven = false): Promise<void> {
  if (isGiven) return;
  if (!process.stdin.isTTY) throw new StartupError(`${question} Dann wiederholen Sie den Befehl mit --yes.`);

  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`${question} (ja/nein) `).catch(() => '');
  terminal.close();
  if (!/^ja?$/i.test(answer.trim())) throw new StartupError('Es wurde nichts geändert.');
}
