import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { UnreadableFile } from './unreadable.ts';

/** A German office saves in Unicode or in Windows-1252. A file's only umlaut may stand in its last row. */
const ENCODINGS = { includeEncodings: ['utf-8', 'utf-16', 'utf-16-le', 'cp1252'], maxBytes: Number.MAX_SAFE_INTEGER };

/** `refusal` tells whoever has sent no text which files are possible. */
export function decodeText(content: Buffer, refusal: string): string {
  const { encoding } = chardet.detect(content, ENCODINGS);
  if (!encoding) throw new UnreadableFile(refusal);
  // Old programs end a file with Ctrl+Z.
  return iconv.decode(content, encoding).replace('\u001a', '').normalize();
}
