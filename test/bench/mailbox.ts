import { startSmtpServer } from '#test/support/smtp.ts';

/** A real SMTP server that only notes when each address got a mail, since parsing them would take the server's core. */
export async function startMailbox() {
  const arrivals = new Map();
  const smtp = await startSmtpServer({
    onData(stream, { envelope }, done) {
      stream.resume().on('end', () => {
        for (const { address } of envelope.rcptTo) arrivals.set(address, performance.now());
        done();
      });
    },
  });
  return { ...smtp, arrivals };
}
