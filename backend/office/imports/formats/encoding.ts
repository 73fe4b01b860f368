import { analyse } from 'chardet';
import iconv from 'iconv-lite';

/**
 * A German office saves in Unicode or in Windows-1252. The detector's best guess among all encodings is no use: it takes
 * a long UTF-8 file with one umlaut for Windows-1252, and a short one with a euro sign for Baltic.
 */
export function decodeText(content: Buffer): string {
  const unicode = analyse(content).find(({ name, confidence }) => name.startsWith('UTF-') && confidence >= 80);
  // Old programs end a file with Ctrl+Z.
  return iconv
    .decode(content, unicode?.name ?? 'windows-1252')
    .replace('\u001a', '')
    .normalize();
}
