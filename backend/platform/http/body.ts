import { pipeline } from 'node:stream/promises';
import busboy from 'busboy';
import type { Context as KoaContext } from 'koa';
import readRawBody from 'raw-body';
import { explainTooLarge, MOST_UPLOAD_MB } from '#common/domain/uploads.ts';
import { fieldProblem, Problem } from '#common/errors.ts';

const MAX_BODY_BYTES = 1024 * 1024;
const MAX_DEPTH = 32;

export interface UploadedFile {
  name: string;
  content: Buffer;
}

/** Judged on the text, so that the nested lists are never built. */
function assertShallow(json: string): void {
  let depth = 0;
  let isInText = false;
  for (let at = 0; at < json.length; at++) {
    const sign = json[at];
    if (sign === '"') isInText = !isInText;
    else if (isInText) at += sign === '\\' ? 1 : 0;
    else if (sign === ']' || sign === '}') depth--;
    else if ((sign === '[' || sign === '{') && ++depth > MAX_DEPTH)
      throw new Problem('request.invalid', {
        detail: `Der Inhalt der Anfrage ist tiefer als ${MAX_DEPTH} Ebenen verschachtelt.`,
      });
  }
}

/** Reads JSON, or the form that a payment provider posts. No body at all is an empty object. */
export async function readBody(http: KoaContext, { allowsForm = false } = {}): Promise<unknown> {
  const options = { limit: MAX_BODY_BYTES, length: http.request.length, encoding: 'utf8' };
  const text = await readRawBody(http.req, options).catch((error: { status?: number }) => {
    // Left unread, the rest would block the connection and the client might never see the answer.
    http.req.resume();
    throw new Problem(error.status === 413 ? 'request.tooLarge' : 'request.malformed');
  });
  if (text === '') return {};
  if (allowsForm && http.is('urlencoded')) return Object.fromEntries(new URLSearchParams(text));
  assertShallow(text);
  try {
    return JSON.parse(text);
  } catch {
    throw new Problem('request.malformed');
  }
}

/** Reads a multipart form with one file, in the field `file`. */
export async function readUpload(
  http: KoaContext,
  mostMb = MOST_UPLOAD_MB,
): Promise<{ fields: Record<string, string>; file: UploadedFile }> {
  const fields: Record<string, string> = {};
  const parts: Buffer[] = [];
  let name: string | undefined;
  let isTooLarge = false;
  try {
    const limits = { files: 1, fields: 20, fieldSize: 64 * 1024, fileSize: mostMb * 1024 * 1024 + 1 };
    const form = busboy({ headers: http.req.headers, defParamCharset: 'utf8', limits });
    form.on('field', (field, value) => (fields[field] = value));
    form.on('file', (field, stream, { filename }) => {
      if (field === 'file') name = filename;
      stream.on('data', (part: Buffer) => parts.push(part));
      stream.on('limit', () => (isTooLarge = true));
      stream.on('error', () => (name = undefined));
    });
    await pipeline(http.req, form);
  } catch {
    name = undefined;
  }
  if (isTooLarge) throw fieldProblem('file', explainTooLarge(mostMb), 'request.tooLarge');
  if (!name) throw fieldProblem('file', 'Bitte wählen Sie eine Datei aus');
  return { fields, file: { name, content: Buffer.concat(parts) } };
}
