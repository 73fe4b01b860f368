import { pino, type DestinationStream, type Logger } from 'pino';

/** Messages quote the value that they stumbled over, and mail servers repeat addresses. */
const withoutValues = (message: string): string =>
  message
    .slice(0, 1000)
    .replace(/['"„].*/s, '…')
    .replace(/\S*@\S+/g, '…');

/** Errors of the database and of mail servers carry statements and addresses in further fields, which stay out. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: withoutValues(String(error)) };
  const stack = error.stack?.replace(error.message, '').match(/(?<=^ +at ).*/gm);
  return { type: error.name, code: (error as { code?: unknown }).code, message: withoutValues(error.message), stack };
}

export const createLog = (level: string, destination?: DestinationStream): Logger =>
  pino({ level, base: undefined, serializers: { err: describeError } }, destination);
