/** The mail that reminds one address of its bookings on one day. */

import { uniq } from 'es-toolkit';
import { wholesOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { greeting, knownFacts, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import type { EventFields } from '#common/api/offers/events.ts';
import { defined } from '#common/defined.ts';
import { formatEventPlace } from '#common/domain/events.ts';
import { formatDay, formatPeriod } from '#common/domain/format.ts';
import { warnOfCancellationFee } from '../billing/mails.ts';
import { listClosingBlocks } from '../bookings/mails.ts';
import { describeItems, type BookingRecord } from '../records/record.ts';
import { selfServiceBlocks } from '../self-service/mails.ts';
import { isCancellableByBooker } from '../self-service/rules.ts';
import { describeTickets, encloseTickets } from '../tickets/mails.ts';

export interface Surroundings {
  context: TenantContext;
  catalogue: Catalogue;
  events: ReadonlyMap<string, EventFields>;
}

interface Way {
  place: string;
  /** What a route planner is asked for: a point or an address. */
  destination: string;
  onlineUrl: string;
}

const ONLINE_ONLY = 2;

function formatPoint(coordinates: EventFields['eventAddress']['coordinates'] | undefined): string {
  const { latitude = null, longitude = null } = coordinates ?? {};
  return latitude === null || longitude === null ? '' : `${latitude},${longitude}`;
}

function findWayToEvent(event: EventFields): Way {
  const { format, eventLocation, eventAddress } = event;
  const onlineUrl = format === 0 ? '' : eventLocation.url;
  if (format === ONLINE_ONLY) return { place: 'Online', destination: '', onlineUrl };
  const address = formatEventPlace({ eventAddress, eventLocation: { ...eventLocation, name: '' } });
  return {
    place: [formatEventPlace(event), eventLocation.room, eventAddress.additional].filter(Boolean).join('\n'),
    destination: formatPoint(eventAddress.coordinates) || address,
    onlineUrl,
  };
}

/** The place as it is known today. A part of a hall that names none lies where the hall does. */
function findWay({ catalogue, events }: Surroundings, { items }: BookingRecord): Way {
  const { bookableId, snapshot } = defined(items[0]);
  const offer = catalogue.bookables.get(bookableId);
  const event = events.get(offer?.eventId ?? '');
  if (event) return findWayToEvent(event);
  const offers = offer ? [offer, ...wholesOf(catalogue, offer.id)] : [];
  const place = offers.find(({ location }) => location)?.location ?? snapshot.location;
  const point = offers.map(({ coordinates }) => formatPoint(coordinates)).find(Boolean);
  return { place, destination: point ?? place, onlineUrl: '' };
}

function listBlocks(surroundings: Surroundings, booking: BookingRecord): MailBlock[] {
  const { context, catalogue } = surroundings;
  const { tenant } = context;
  const { place, destination, onlineUrl } = findWay(surroundings, booking);
  const route = `https://www.openstreetmap.org/directions?${new URLSearchParams({ to: destination })}`;
  return [
    knownFacts([
      ['Angebot', describeItems(booking, '\n')],
      ['Zeitraum', formatPeriod(booking)],
      ['Ort', place],
      ['Buchungsnummer', booking.id],
    ]),
    ...(destination ? [{ button: 'Anfahrt planen (OpenStreetMap)', url: route, isSecondary: true as const }] : []),
    ...(onlineUrl ? [{ button: 'Online teilnehmen', url: onlineUrl, isSecondary: true as const }] : []),
    ...describeTickets(context, { before: booking, after: booking }),
    ...listClosingBlocks(tenant, catalogue, booking),
    ...(isCancellableByBooker(catalogue, booking)
      ? warnOfCancellationFee([booking])
      : [{ text: 'Die Stornofrist ist vorbei. Wenn Sie nicht kommen können, antworten Sie bitte auf diese E-Mail.' }]),
    ...selfServiceBlocks(tenant, catalogue, booking),
  ];
}

export function writeReminder(surroundings: Surroundings, bookings: readonly BookingRecord[]): MailContent {
  const first = defined(bookings[0]);
  const day = formatDay(defined(first.timeBegin));
  const isOne = bookings.length === 1;
  const names = uniq(bookings.map(({ name }) => name));
  return {
    to: first.mail,
    subject: `Erinnerung: ${isOne ? defined(first.items[0]).snapshot.title : `${bookings.length} Termine`} am ${day}`,
    blocks: [
      greeting(names.length === 1 ? first.name : ''),
      { text: `wir möchten Sie an ${isOne ? 'Ihren Termin' : 'Ihre Termine'} am ${day} erinnern.` },
      ...bookings.flatMap((booking) => listBlocks(surroundings, booking)),
    ],
    ...encloseTickets(surroundings.context, bookings),
  };
}
