import { createWorker } from '#backend/platform/child-process.ts';
import { fieldProblem } from '#common/errors.ts';
import { MAX_READING_SECONDS, READER_HEAP_MB } from './limits.ts';
import type { ReaderAnswer } from './reader.child.ts';
import type { Sheet } from './sheet.ts';

const askReader = createWorker<Buffer, ReaderAnswer>('office/imports/reader.child.ts', {
  heapMb: READER_HEAP_MB,
  timeLimitMs: MAX_READING_SECONDS * 1000,
});

/** The file as sheets of text, whatever its format. Files are read one at a time. */
export async function readSheets(content: Buffer): Promise<Sheet[]> {
  const answer = await askReader(content);
  if (!answer) throw fieldProblem('file', 'Die Datei ist zu umfangreich, um sie zu lesen. Bitte teilen Sie sie auf.');
  if ('failure' in answer) throw fieldProblem('file', answer.failure);
  return answer.sheets;
}
