import { hash, verify } from '@node-rs/argon2';

/** The library's default is argon2id with OWASP's parameters. */
export const hashPassword = (password: string): Promise<string> => hash(password.normalize());

/** Takes as long without a stored hash as with one, so that timing does not tell who has an account. */
export async function passwordMatches(password: string, storedHash: string | null | undefined): Promise<boolean> {
  if (storedHash) return verify(storedHash, password.normalize());
  await hashPassword(password);
  return false;
}
