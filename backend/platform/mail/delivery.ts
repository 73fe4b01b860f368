import type { SendMailOptions } from 'nodemailer';
import type { Services } from '../services.ts';
import { openMailAccount } from './account.ts';
import type { Sender } from './sender.ts';
import { sendByGraph } from './transport/graph.ts';
import { sendBySmtp } from './transport/smtp.ts';

export type Letter = Pick<SendMailOptions, 'subject' | 'html' | 'text' | 'attachments'> & { to: string[] };

/** Those who share a mail each get a blind copy. Spam filters dislike a mail without "To", so that names an empty group. */
function addressRecipients(addresses: readonly string[]): Pick<SendMailOptions, 'to' | 'bcc' | 'headers'> {
  const recipients = addresses.map((address) => ({ name: '', address }));
  if (recipients.length === 1) return { to: recipients };
  return { to: undefined, bcc: recipients, headers: { To: 'undisclosed-recipients:;' } };
}

/** Hands a mail to the sender's server. `name` is the same on a repeat, so that mail programs show it once. */
export function deliver(services: Services, sender: Sender, letter: Letter, name: string): Promise<void> {
  const { mailer, publicUrl, secrets, settings } = services;
  const { hostname } = new URL(publicUrl);
  const message = {
    ...letter,
    ...addressRecipients(letter.to),
    replyTo: sender.replyTo,
    messageId: `<${name}@${hostname}>`,
  };
  if (!sender.account) {
    const from = settings.mailFrom ?? { name: sender.name, address: sender.replyTo ?? `noreply@${hostname}` };
    return mailer.send({ ...message, from }, name);
  }

  const account = openMailAccount(secrets, sender.account);
  const from = {
    name: (sender.isTenantsAccount && account.noreplyDisplayName) || sender.name,
    address: account.noreplyMail,
  };
  if (account.noreplyUseGraphApi) return sendByGraph(settings, account, { ...message, from });
  const policy = sender.isTenantsAccount ? settings : { allowPrivateServers: true };
  return sendBySmtp(policy, account, { ...message, from });
}
