/** Sends through Microsoft Graph as an application that has the permission `Mail.Send`. */

import { LRUCache } from 'lru-cache';
import type { SendMailOptions } from 'nodemailer';
import type { MailAccount } from '#common/api/platform/mail.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { PermanentFailure, TryLater } from '../../jobs/failures.ts';
import { createTrustedFetch } from '../../network/network-guard.ts';
import type { ProxySettings } from '../../network/proxy.ts';
import type { Settings } from '../../settings.ts';
import { digestOf } from '../../tokens.ts';
import { SetupFault } from './setup-fault.ts';

type GraphSettings = Pick<Settings, 'graphUrl' | 'graphLoginUrl'> & ProxySettings;

interface Mailbox {
  token?: { value: Promise<string>; expiresAt: number };
  throttledUntil: number;
  running: number;
}

/** Microsoft's limit per application and mailbox. */
const MOST_AT_ONCE = 4;
const TOKEN_TIME_LIMIT_MS = 20_000;
/** Graph cannot tell a repeat from a new mail, so giving up on a slow answer would send it twice. */
const SEND_TIME_LIMIT_MS = 4 * MINUTE_MS;
const THROTTLED = 'Microsoft drosselt den Versand gerade. Bitte warten Sie einen Moment.';

const CAUSES: Record<number, string> = {
  401: 'Microsoft hat die Anmeldung nicht anerkannt.',
  403: 'Der Anwendung fehlt die Berechtigung „Mail.Send“ für dieses Postfach.',
  404: 'Microsoft kennt das Postfach der Absenderadresse nicht.',
  413: 'Die Nachricht ist mit ihren Anhängen größer, als Microsoft erlaubt.',
};

const isPassing = (status: number): boolean => status >= 500 || [408, 409, 423, 429].includes(status);

const mailboxes = new LRUCache<string, Mailbox>({ max: 1000 });

function mailboxOf(account: MailAccount): Mailbox {
  const key = digestOf(JSON.stringify(account));
  const mailbox = mailboxes.get(key) ?? { throttledUntil: 0, running: 0 };
  mailboxes.set(key, mailbox);
  return mailbox;
}

const post = (settings: GraphSettings, url: string, request: RequestInit, timeLimitMs: number): Promise<Response> =>
  createTrustedFetch(settings)(url, { ...request, method: 'POST', signal: AbortSignal.timeout(timeLimitMs) }).catch(
    ({ message }: Error) => {
      throw new Error(`Microsoft ist nicht erreichbar. (${message})`);
    },
  );

async function wordsOf(refusal: Response): Promise<string> {
  const body = (await refusal.json().catch(() => ({}))) as { error?: { message?: string }; error_description?: string };
  return (body.error_description ?? body.error?.message ?? `HTTP ${refusal.status}`).slice(0, 300);
}

/** Mails that start together share one request for the token. */
function tokenFor(settings: GraphSettings, account: MailAccount, mailbox: Mailbox): Promise<string> {
  const { graphUrl, graphLoginUrl } = settings;
  if (mailbox.token && mailbox.token.expiresAt > Date.now()) return mailbox.token.value;
  async function request(): Promise<string> {
    const answer = await post(
      settings,
      `${graphLoginUrl}/${encodeURIComponent(account.noreplyGraphTenantId)}/oauth2/v2.0/token`,
      {
        body: new URLSearchParams({
          grant_type: 'client_credentials',
          client_id: account.noreplyGraphClientId,
          client_secret: account.noreplyGraphClientSecret,
          scope: `${graphUrl}/.default`,
        }),
      },
      TOKEN_TIME_LIMIT_MS,
    );
    if (isPassing(answer.status)) throw new Error(`Microsofts Anmeldedienst ist gestört. (${await wordsOf(answer)})`);
    if (!answer.ok)
      throw new SetupFault(
        `Microsoft lehnt Verzeichnis-ID, Client-ID oder Client-Secret ab. (${await wordsOf(answer)})`,
      );
    const granted = (await answer.json()) as { access_token: string; expires_in: number };
    if (mailbox.token) mailbox.token.expiresAt = Date.now() + granted.expires_in * 1000 - MINUTE_MS;
    return granted.access_token;
  }
  const value = request().catch((error: unknown) => {
    mailbox.token = undefined;
    throw error;
  });
  mailbox.token = { value, expiresAt: Infinity };
  return value;
}

const addressesOf = (given: SendMailOptions['to']): object[] =>
  [given ?? []].flat().map((address) => ({ emailAddress: typeof address === 'string' ? { address } : address }));

const graphMessageOf = ({ subject, html, from, to, bcc, replyTo, attachments = [] }: SendMailOptions): object => ({
  subject,
  body: { contentType: 'HTML', content: html },
  from: addressesOf(from)[0],
  toRecipients: addressesOf(to),
  bccRecipients: addressesOf(bcc),
  replyTo: addressesOf(replyTo),
  attachments: attachments.map(({ filename, contentType, content }) => ({
    '@odata.type': '#microsoft.graph.fileAttachment',
    name: filename,
    contentType,
    contentBytes: Buffer.from(content as Buffer | string).toString('base64'),
  })),
});

async function failureOf(refusal: Response, mailbox: Mailbox, isTokenNew: boolean): Promise<Error> {
  const { status, headers } = refusal;
  const words = await wordsOf(refusal);
  const delayMs = Number(headers.get('retry-after')) * 1000;
  if (delayMs > 0) {
    mailbox.throttledUntil = Date.now() + Math.ceil(delayMs);
    return new TryLater(THROTTLED, mailbox.throttledUntil);
  }
  if (status === 429) return new Error(THROTTLED);
  if (status === 401) mailbox.token = undefined;
  const cause = `${CAUSES[status] ?? 'Microsoft hat die Nachricht nicht angenommen.'} (${words})`;
  // A token can end early, so only the refusal of a new one says that the account is at fault.
  if (isPassing(status) || (status === 401 && !isTokenNew)) return new Error(cause);
  return [401, 403, 404].includes(status) ? new SetupFault(cause) : new PermanentFailure(cause);
}

/** The account's secret is open. */
export async function sendByGraph(
  settings: GraphSettings,
  account: MailAccount,
  message: SendMailOptions,
): Promise<void> {
  const mailbox = mailboxOf(account);
  if (mailbox.throttledUntil > Date.now()) throw new TryLater(THROTTLED, mailbox.throttledUntil);
  if (mailbox.running >= MOST_AT_ONCE) throw new TryLater(THROTTLED, Date.now() + 250);
  mailbox.running++;
  try {
    const isTokenNew = mailbox.token === undefined;
    const token = await tokenFor(settings, account, mailbox);
    const answer = await post(
      settings,
      `${settings.graphUrl}/v1.0/users/${encodeURIComponent(account.noreplyMail)}/sendMail`,
      {
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        // A copy in the mailbox would outlive the retention period.
        body: JSON.stringify({ message: graphMessageOf(message), saveToSentItems: false }),
      },
      SEND_TIME_LIMIT_MS,
    );
    if (!answer.ok) throw await failureOf(answer, mailbox, isTokenNew);
  } finally {
    mailbox.running--;
  }
}
