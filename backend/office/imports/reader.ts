import pLimit from 'p-limit';
import { forkChild } from '#backend/platform/child-process.ts';
import { fieldProblem } from '#common/errors.ts';
import { MAX_READING_SECONDS, READER_HEAP_MB } from './limits.ts';
import type { ReaderAnswer } from './reader.child.ts';
import type { Sheet } from './sheet.ts';

function askReader(content: Buffer): Promise<ReaderAnswer> {
  const reader = forkChild('office/imports/reader.child.ts', [], {
    serialization: 'advanced',
    execArgv: [`--max-old-space-size=${READER_HEAP_MB}`],
    timeout: MAX_READING_SECONDS * 1000,
    killSignal: 'SIGKILL',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return new Promise((resolve, reject) => {
    reader.once('message', (answer) => resolve(answer as ReaderAnswer));
    reader.once('close', () =>
      resolve({ failure: 'Die Datei ist zu umfangreich, um sie zu lesen. Bitte teilen Sie sie auf.' }),
    );
    reader.on('error', reject);
    reader.send(content);
  });
}

const inTurn = pLimit(1);

/** The file as sheets of text, whatever its format. Files are read one at a time. */
export async function readSheets(content: Buffer): Promise<Sheet[]> {
  const answer = await inTurn(askReader, content);
  if ('failure' in answer) throw fieldProblem('file', answer.failure);
  return answer.sheets;
}
