import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

/** Stands for a stored secret in every answer. */
export const SECRET_MASK = '********';

const CIPHER = 'aes-256-gcm';

/** Finds what `seal` has made within a text: nonce, tag and content. */
export const SEALED_VALUE = /(?<![\w-])[\w-]{16}\.[\w-]{22}\.[\w-]+/g;

/** Encrypts the passwords and keys of outside services for storage. An empty secret stays empty. */
export class Secrets {
  readonly #key: Buffer;

  constructor(secretKey: string) {
    this.#key = Buffer.from(hkdfSync('sha256', secretKey, '', 'belegwerk stored secrets', 32));
  }

  seal(secret: string): string {
    if (!secret) return '';
    const nonce = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.#key, nonce);
    const content = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
    return [nonce, cipher.getAuthTag(), content].map((part) => part.toString('base64url')).join('.');
  }

  /** Throws if the value was sealed with another key. */
  open(sealed: string): string {
    if (!sealed) return '';
    const [nonce = '', tag = '', content = ''] = sealed.split('.');
    const decipher = createDecipheriv(CIPHER, this.#key, Buffer.from(nonce, 'base64url'));
    decipher.setAuthTag(Buffer.from(tag, 'base64url'));
    return Buffer.concat([decipher.update(content, 'base64url'), decipher.final()]).toString('utf8');
  }

  /** Lays saved fields over stored ones, sealing those named. The mask, like a field left out, keeps what is stored. */
  merge<T extends object>(stored: T, saved: Partial<T>, secretFields: readonly (keyof T)[]): T {
    const sealed = secretFields.flatMap((field) => {
      const value = saved[field];
      if (typeof value !== 'string') return [];
      return [[field, value === SECRET_MASK ? (stored[field] ?? '') : this.seal(value)]];
    });
    return { ...stored, ...saved, ...(Object.fromEntries(sealed) as Partial<T>) };
  }
}

export function masked<T extends object>(stored: T, secretFields: readonly (keyof T)[]): T {
  const masks = secretFields.filter((field) => stored[field]).map((field) => [field, SECRET_MASK]);
  return { ...stored, ...(Object.fromEntries(masks) as Partial<T>) };
}
