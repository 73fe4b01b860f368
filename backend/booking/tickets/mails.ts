/** Tickets travel with the mail that tells of their booking, and in one of their own only where there is no such mail. */

import type { TenantContext } from '#backend/platform/context.ts';
import type { OutboxEntry } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import type { Letter } from '#backend/platform/mail/delivery.ts';
import type { Services } from '#backend/platform/services.ts';
import { isOver } from '#common/domain/confirmation.ts';
import { formatPeriod } from '#common/domain/format.ts';
import type { BookingChange } from '../records/change.ts';
import { findBookings } from '../records/queries.ts';
import { describeItems, describePlaces, type BookingRecord } from '../records/record.ts';
import { signTicketKey } from './access.ts';
import { nameTicketFile, typesetTickets } from './pdf.ts';
import { changesHolder, countSeats, hasValidTickets, holdsTickets, judgeTickets } from './rules.ts';

export const hasTicketsToMail = ({ tenant }: TenantContext, booking: BookingRecord): boolean =>
  hasValidTickets(tenant, booking) && booking.mail !== '' && !isOver(booking, Date.now());

/** The booker does not hold the tickets that are valid now. */
export const bringsNewTickets = (context: TenantContext, change: BookingChange): boolean =>
  !change.isQuiet &&
  hasTicketsToMail(context, change.after) &&
  (!hasValidTickets(context.tenant, change.before) || changesHolder(change));

function warnOfVoidTickets(change: BookingChange): string {
  if (changesHolder(change)) return ' Tickets, die zu dieser Buchung früher verschickt wurden, gelten nicht mehr.';
  return countSeats(change.after) < countSeats(change.before)
    ? ' Ein früheres Ticket, das im Anhang fehlt, gilt nicht mehr.'
    : '';
}

/** What a mail about the booking says of its tickets. */
export function describeTickets(context: TenantContext, change: BookingChange): MailBlock[] {
  const { after: booking } = change;
  if (!holdsTickets(booking)) return [];
  if (judgeTickets(context.tenant, booking) === 'unpaid')
    return [{ text: 'Ihre Tickets gelten, sobald die Buchung bezahlt ist. Dann senden wir sie Ihnen zu.' }];
  if (!hasTicketsToMail(context, booking)) return [];
  const renewal = warnOfVoidTickets(change);
  const key = signTicketKey(context.services, booking);
  return [
    {
      text: `Ihre Tickets finden Sie im Anhang. Zeigen Sie sie am Einlass auf dem Telefon oder ausgedruckt.${renewal}`,
    },
    { button: 'Tickets anzeigen', url: `/booking/tickets/${booking.tenantId}?id=${booking.id}&key=${key}` },
  ];
}

/** The part of a mail that attaches the bookings' valid tickets. */
export function encloseTickets(
  context: TenantContext,
  bookings: readonly BookingRecord[],
): Pick<MailContent, 'ticketsOfBookings'> {
  const ids = bookings.filter((booking) => hasTicketsToMail(context, booking)).map(({ id }) => id);
  return ids.length > 0 ? { ticketsOfBookings: ids } : {};
}

export function composeTicketMail(context: TenantContext, change: BookingChange): OutboxEntry<MailContent> {
  const { after: booking } = change;
  const facts = knownFacts([
    ['Buchungsnummer', booking.id],
    ['Angebot', describeItems(booking, '\n')],
    ['Zeitraum', formatPeriod(booking)],
    ['Ort', describePlaces(booking)],
  ]);
  const blocks = [
    greeting(booking.name),
    { text: 'wir freuen uns auf Sie.' },
    facts,
    ...describeTickets(context, change),
  ];
  const subject = `Ihre Tickets zur Buchung ${booking.id}`;
  return {
    bookingPk: booking.pk,
    payload: { to: booking.mail, subject, blocks, ...encloseTickets(context, [booking]) },
  };
}

/** They are read when the mail is sent. A booking that has gone to another address by then must not give its new codes away. */
export async function attachTickets(
  services: Services,
  tenantId: string,
  { to, ticketsOfBookings = [] }: MailContent,
): Promise<NonNullable<Letter['attachments']>> {
  const db = services.db.forTenant(tenantId);
  const bookings = (await findBookings(db, ticketsOfBookings)).filter(({ mail }) => mail === to);
  const content = await typesetTickets({ db, tenant: await services.hooks.getTenant(services.db, tenantId) }, bookings);
  return content ? [{ filename: nameTicketFile(bookings), contentType: 'application/pdf', content }] : [];
}
