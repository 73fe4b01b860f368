/** Whether a file's content is what its name says. */

import type { UploadExtension } from '#common/domain/uploads.ts';
import { fieldProblem } from '#common/errors.ts';

/** Decoding takes memory by the pixel, however small the file is. */
export const MAX_PIXELS = 50_000_000;

interface FileKind {
  mediaType: string;
  /** What the first bytes may reveal. Text has no such signature. */
  signatures: string[];
}

const kind = (mediaType: string, ...signatures: string[]): FileKind => ({ mediaType, signatures });

const OFFICE = 'application/vnd.openxmlformats-officedocument';

const KINDS: Record<UploadExtension, FileKind> = {
  pdf: kind('application/pdf', 'pdf'),
  doc: kind('application/msword', 'cfb', 'rtf'),
  xls: kind('application/vnd.ms-excel', 'cfb'),
  ppt: kind('application/vnd.ms-powerpoint', 'cfb'),
  docx: kind(`${OFFICE}.wordprocessingml.document`, 'docx'),
  xlsx: kind(`${OFFICE}.spreadsheetml.sheet`, 'xlsx'),
  pptx: kind(`${OFFICE}.presentationml.presentation`, 'pptx'),
  zip: kind('application/zip', 'zip'),
  rar: kind('application/vnd.rar', 'rar'),
  '7z': kind('application/x-7z-compressed', '7z'),
  txt: kind('text/plain; charset=utf-8'),
  md: kind('text/markdown; charset=utf-8'),
  jpg: kind('image/jpeg', 'jpg'),
  jpeg: kind('image/jpeg', 'jpg'),
  png: kind('image/png', 'png', 'apng'),
  svg: kind('image/svg+xml'),
};

export const isResizable = (mediaType: string): boolean => mediaType === 'image/jpeg' || mediaType === 'image/png';

const isUtf16 = (content: Buffer): boolean => ['fffe', 'feff'].includes(content.toString('hex', 0, 2));

async function matches(extension: UploadExtension, content: Buffer): Promise<boolean> {
  const { signatures } = KINDS[extension];
  if (extension === 'svg') {
    const firstElement = /<([a-z][\w:]*)/i.exec(content.toString('utf8', 0, 4096).replace(/<!--.*?-->/gs, ''));
    return firstElement?.[1] === 'svg' && !content.includes(0);
  }
  if (signatures.length === 0) return isUtf16(content) || !(content.includes(0) || content.indexOf('%PDF-') === 0);
  const { fileTypeFromBuffer } = await import('file-type');
  const found = await fileTypeFromBuffer(content).catch(() => undefined);
  return found !== undefined && signatures.includes(found.ext);
}

async function assertReadablePicture(content: Buffer): Promise<void> {
  const { default: sharp } = await import('sharp');
  const damaged = (): never => {
    throw fieldProblem('file', 'Das Bild ist beschädigt und kann nicht gelesen werden.');
  };
  const { width, height } = await sharp(content, { limitInputPixels: false }).metadata().catch(damaged);
  if (width * height > MAX_PIXELS)
    throw fieldProblem('file', `Das Bild ist mit ${width} × ${height} Pixeln zu groß. Erlaubt sind 50 Megapixel.`);
  await sharp(content, { failOn: 'truncated' }).resize(16, 16).raw().toBuffer().catch(damaged);
}

/** Refuses content that does not fit the extension, and answers the media type to serve it with. */
export async function checkedMediaType(extension: UploadExtension, content: Buffer): Promise<string> {
  if (!(await matches(extension, content)))
    throw fieldProblem('file', `Der Inhalt der Datei passt nicht zur Dateiendung "${extension}".`);
  const { mediaType } = KINDS[extension];
  if (isResizable(mediaType)) await assertReadablePicture(content);
  return mediaType;
}
