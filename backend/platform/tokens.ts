import { createHash, createHmac, randomBytes } from 'node:crypto';

/** An unguessable token for a cookie or a link. Only its digest is stored. */
export const newToken = (): string => randomBytes(32).toString('base64url');

export const digestOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('base64url');

/** For what could be guessed from a plain digest, such as a mail address or a password. */
export const digestWithKey = (key: string, ...parts: string[]): string =>
  createHmac('sha256', key).update(parts.join('\n')).digest('base64url');
