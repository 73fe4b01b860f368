import { fieldProblem } from '#common/errors.ts';
import { SECRET_MASK } from './secrets.ts';

interface Binding<T> {
  secret: keyof T & string;
  /** The fields that say where the secret is sent. */
  destination: readonly (keyof T)[];
  /** The start of the field's path in the request, such as `applications.0.`. */
  path?: string;
}

/** Refuses to keep a stored secret for another server: whoever may edit the address could otherwise collect it there. */
export function assertSecretStaysPut<T extends object>(
  stored: T,
  saved: Partial<T>,
  { secret, destination, path = '' }: Binding<T>,
): void {
  const isKept = stored[secret] && (saved[secret] ?? SECRET_MASK) === SECRET_MASK;
  const isMoved = destination.some((field) => saved[field] !== undefined && saved[field] !== stored[field]);
  if (isKept && isMoved) {
    throw fieldProblem(path + secret, 'Die Server-Adresse wurde geändert. Bitte geben Sie das Kennwort dafür neu ein.');
  }
}
