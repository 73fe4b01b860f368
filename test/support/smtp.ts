import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

interface ReceivedMail {
  /** The envelope's addresses, which include blind copies. */
  recipients: string[];
  subject: string;
  text: string;
  html: string | false;
  from?: { text: string };
  to?: { text: string };
  headers: Map<string, unknown>;
  attachments: { filename?: string; contentType: string; content: Buffer }[];
}

export interface TestSmtpServer {
  url: string;
  port: number;
  mails: ReceivedMail[];
  /** The first mail that matches, whether it has come already or is still to come. */
  waitFor(predicate: (mail: ReceivedMail) => unknown, timeoutMs?: number): Promise<ReceivedMail>;
  /** Takes connections but answers nothing, until `resume`. */
  hang(): void;
  resume(): void;
  close(): Promise<void>;
}

/** A real SMTP server on loopback that accepts any sign-in and keeps what it receives. `options` are those of smtp-server. */
export async function startSmtpServer(options = {}): Promise<TestSmtpServer> {
  const mails: ReceivedMail[] = [];
  let held: (() => void)[] | null = null;
  const answer = (_subject: unknown, proceed: () => void) => (held ? held.push(proceed) : proceed());

  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onConnect: answer,
    onAuth: ({ username }, _session, done) => done(null, { user: username }),
    onMailFrom: (address, _session, proceed) => answer(address, proceed),
    onData(stream, { envelope }, done) {
      simpleParser(stream, { skipTextToHtml: true }).then((mail) => {
        mails.push(Object.assign(mail, { recipients: envelope.rcptTo.map(({ address }) => address) }));
        done();
      }, done);
    },
    ...options,
  });
  // A sender that gives up on a hanging server resets the connection, which is no fault of the test.
  server.on('error', () => {});
  const listener = server.listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();

  return {
    url: `smtp://127.0.0.1:${port}`,
    port,
    mails,
    async waitFor(predicate, timeoutMs = 30_000) {
      for (const start = performance.now(); performance.now() - start < timeoutMs; await sleep(25)) {
        const mail = mails.find(predicate);
        if (mail) return mail;
      }
      throw new Error(`No such mail came. Received: ${JSON.stringify(mails.map(({ subject }) => subject))}`);
    },
    hang() {
      held ??= [];
    },
    resume() {
      const waiting = held ?? [];
      held = null;
      for (const proceed of waiting) proceed();
    },
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}
