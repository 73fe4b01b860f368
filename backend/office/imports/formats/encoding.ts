import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { UnreadableFile } from '../limits.ts';

/** A German office saves in Unicode or in Windows-1252. A file's only umlaut may stand in its last row. */
const ENCODINGS = { includeEncodings: ['utf-8', 'utf-16', 'utf-16-le', 'cp1252'], maxBytes: Number.MAX_SAFE_INTEGER };

export function decodeText(content: Buffer): string {
  const { encoding } = chardet.detect(content, ENCODINGS);
  if (!encoding)
    throw new UnreadableFile('Die Datei ist keine Tabelle und kein Kalender. Möglich sind CSV, Excel und iCalendar.');
  // Old programs end a file with Ctrl+Z.
  return iconv.decode(content, encoding).replace('\u001a', '').normalize();
}
