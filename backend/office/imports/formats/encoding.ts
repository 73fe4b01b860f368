import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { UnreadableFile } from '../limits.ts';

function encodingOf(content: Buffer): string {
  // Without a byte order mark, UTF-16 shows in the zero half of its Latin letters.
  const [first, second] = content;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return isUtf8(content) ? 'utf-8' : 'windows-1252';
}

export function decodeText(content: Buffer): string {
  // Old programs end a file with Ctrl+Z.
  const text = iconv.decode(content, encodingOf(content)).replace('\u001a', '');
  if (text.includes('\0') || text.startsWith('%PDF')) {
    throw new UnreadableFile('Die Datei ist keine Tabelle und kein Kalender. Möglich sind CSV, Excel und iCalendar.');
  }
  return text.normalize();
}
