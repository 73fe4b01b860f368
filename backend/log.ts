import { pino, type Logger } from 'pino';

/** Errors of the database and of mail servers carry statements and addresses in further fields, which stay out. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return { type: error.name, code: (error as { code?: unknown }).code, stack: error.stack };
}

export const createLog = (level: string): Logger =>
  pino({ level, base: undefined, serializers: { err: describeError } });
