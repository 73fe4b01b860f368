import { createHash, randomBytes } from 'node:crypto';

/** An unguessable token for a cookie or a link. Only its digest is stored. */
export const newToken = (): string => randomBytes(32).toString('base64url');

export const digestOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('base64url');
