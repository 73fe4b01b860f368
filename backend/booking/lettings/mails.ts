/** The mails of a letting, and the link in them that opens the booker's papers. */

import type { TenantContext } from '#backend/platform/context.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { getLink, mailLink, type LinkKind } from '#backend/platform/links/commands.ts';
import { greeting, knownFacts, type MailBlock } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { isBooker } from '../records/booker.ts';
import { describeItems, type BookingRecord } from '../records/record.ts';

/** It lasts from the mail until half a year after the booking, and can be used any number of times. */
const describeLink = ({ timeEnd }: Pick<BookingRecord, 'timeEnd'>): LinkKind<{ mail: string }> => ({
  purpose: 'papers',
  lifetimeMs: Math.max(0, (timeEnd ?? 0) - Date.now()) + 183 * DAY_MS,
  // No stranger can ask for these mails, so none is held back.
  isLimitedByAddress: true,
});

/** Lets in the signed-in booker, and whoever has a link that went to the booking's present address. */
export async function admitBooker(
  { db, viewer }: TenantContext,
  booking: BookingRecord | undefined,
  token: string | undefined,
): Promise<BookingRecord> {
  if (booking && isBooker(viewer, booking)) return booking;
  const link = booking && token ? await getLink(db, describeLink(booking), token) : undefined;
  if (!booking || link?.bookingPk !== booking.pk || link.payload.mail !== booking.mail)
    throw new Problem('link.invalid');
  return booking;
}

const listFacts = (booking: BookingRecord): [string, string][] => [
  ['Buchungsnummer', booking.id],
  ['Angebot', describeItems(booking, '\n')],
  ['Zeitraum', formatPeriod(booking)],
];

export interface Message {
  subject: string;
  /** To the booker it goes on from the greeting. */
  text: string;
  facts?: [string, string][];
}

/** An address that is not proved may be a stranger's. */
export const canBeMailed = ({ mail, isUnproved }: BookingRecord): boolean => mail !== '' && !isUnproved;

/** With a `button` it leads to the booker's papers. */
export async function mailBooker(
  context: TenantContext,
  booking: BookingRecord,
  { subject, text, facts = [], button }: Message & { button?: string },
): Promise<void> {
  if (!canBeMailed(booking)) return;
  const { pk: bookingPk, id, tenantId, mail: to } = booking;
  const blocks: MailBlock[] = [greeting(booking.name), { text }, knownFacts([...listFacts(booking), ...facts])];
  if (!button) return enqueue(context.db, mailJob, [{ bookingPk, payload: { to, subject, blocks } }]);
  await mailLink(context, describeLink(booking), {
    subject: { bookingPk },
    payload: { mail: to },
    compose: (token) => ({
      to,
      subject,
      blocks: [...blocks, { button, url: `/booking/papers/${tenantId}?id=${id}&token=${token}` }],
    }),
  });
}

export function mailOffice({ db, tenant }: TenantContext, booking: BookingRecord, message: Message): Promise<void> {
  const blocks: MailBlock[] = [
    { text: message.text },
    knownFacts([...listFacts(booking), ['Gebucht von', bookerNameOf(booking)], ['Telefon', booking.phone]]),
    { button: 'Buchung öffnen', url: `/admin/buchungen?search=${booking.id}&id=${booking.id}&tenant=${tenant.id}` },
  ];
  return enqueue(db, mailJob, [
    { bookingPk: booking.pk, payload: { to: tenant.mail, subject: message.subject, blocks } },
  ]);
}
