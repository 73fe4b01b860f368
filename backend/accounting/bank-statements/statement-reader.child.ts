/** Reads bank statements. A process of its own keeps a huge or hostile file away from the server's memory and time. */

import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';
import { readStatementFiles } from './formats/files.ts';
import type { StatementFile } from './formats/statement.ts';

export type ReaderAnswer = { files: StatementFile[] } | { failure: string };

function answerTo(content: Buffer): ReaderAnswer {
  try {
    return { files: readStatementFiles(content) };
  } catch (error) {
    return {
      failure:
        error instanceof UnreadableFile ? error.message : 'Die Datei ist beschädigt oder mit einem Passwort geschützt.',
    };
  }
}

process.on('message', (content: Buffer) => process.send?.(answerTo(content)));
