/** For a look-up that cannot miss unless the program is wrong. */
export function defined<T>(value: T | null | undefined): T {
  if (value == null) throw new Error('A value that must exist is missing');
  return value;
}
