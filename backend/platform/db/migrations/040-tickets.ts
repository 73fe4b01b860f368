import { randomInt } from 'node:crypto';
import { chunk } from 'es-toolkit';
import type { Knex } from 'knex';
import { selectRows } from '../raw.ts';
import { BINARY, createTable, ID, PK, TENANT } from './sql.ts';

const STATE = "ENUM('valid', 'unreleased', 'unpaid', 'cancelled', 'removed', 'replaced')";
const ALPHABET = '23456789ABCDEFGHJKMNPQRSTUVWX';
const BOOKINGS_PER_STEP = 2000;

const makeCode = (): string => Array.from({ length: 20 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

async function findInvoicingTenants(session: Knex): Promise<string[]> {
  const tenants = await selectRows<{ id: string; settings: string }>(session, 'SELECT id, settings FROM tenants');
  const offersInvoices = ({ settings }: { settings: string }): boolean => {
    const { applications = [] } = JSON.parse(settings) as { applications?: { id: string; active: boolean }[] };
    return applications.some(({ id, active }) => id === 'invoice' && active);
  };
  return tenants.filter(offersInvoices).map(({ id }) => id);
}

/** Each step gives some bookings all their tickets or none, so a second run goes on where the first was interrupted. */
async function issueForOldBookings(session: Knex): Promise<void> {
  const invoicing = ['', ...(await findInvoicingTenants(session))];
  const [{ lastPk } = { lastPk: 0 }] = await selectRows<{ lastPk: number }>(
    session,
    'SELECT COALESCE(MAX(pk), 0) AS lastPk FROM bookings',
  );
  for (let first = 1; first <= lastPk; first += BOOKINGS_PER_STEP) {
    const items = await selectRows<{ amount: number; state: string; mail: string }>(
      session,
      `SELECT i.tenantId, i.bookingPk, i.eventId, i.bookableId, i.title, i.amount, b.mail,
         CASE WHEN b.state = 'requested' THEN 'unreleased'
           WHEN b.isPayed OR b.paymentProvider = 'invoice' THEN 'valid'
           WHEN b.paymentProvider = 'onSite' THEN 'unpaid'
           WHEN b.billing IN ('onRelease', 'collective') OR b.attachments LIKE '%"type":"invoice"%' THEN 'valid'
           WHEN b.billing IS NULL AND b.recurringBookingId IS NOT NULL THEN 'valid'
           WHEN b.paymentProvider IS NULL AND b.tenantId IN (?) THEN 'valid'
           ELSE 'unpaid' END AS state
       FROM booking_items i JOIN bookings b ON b.pk = i.bookingPk
       WHERE i.bookingPk BETWEEN ? AND ? AND i.eventId IS NOT NULL AND b.state IN ('requested', 'confirmed')
         AND NOT EXISTS (SELECT 1 FROM tickets t WHERE t.bookingPk = i.bookingPk)
       ORDER BY i.bookingPk, i.position`,
      [invoicing, first, first + BOOKINGS_PER_STEP - 1],
    );
    if (items.length === 0) continue;
    await session.raw('START TRANSACTION');
    for (const batch of chunk(
      items.flatMap(({ amount, mail, ...seat }) =>
        Array.from({ length: amount }, () => ({ ...seat, isUnsent: mail !== '' && seat.state === 'valid' })),
      ),
      1000,
    ))
      await session('tickets').insert(batch.map((seat) => ({ ...seat, code: makeCode(), timeChanged: Date.now() })));
    await session.raw('COMMIT');
  }
}

export const tickets = [
  // Like an item, a ticket outlives its offer and its event.
  createTable(
    'tickets',
    `
    ${PK},
    ${TENANT},
    bookingPk BIGINT NOT NULL,
    eventId ${ID} NOT NULL,
    bookableId ${ID} NOT NULL,
    title VARCHAR(500) NOT NULL,
    code VARCHAR(20) ${BINARY} NOT NULL,
    state ${STATE} NOT NULL,
    isUnsent BOOLEAN NOT NULL,
    timeCheckedIn BIGINT NULL,
    door VARCHAR(60) NOT NULL DEFAULT '',
    checkInId ${ID} NULL,
    timeChanged BIGINT NOT NULL,
    lockCount BIGINT NOT NULL DEFAULT 0,
    UNIQUE byCode (code),
    INDEX byEvent (eventId, timeChanged),
    CONSTRAINT tickets_booking FOREIGN KEY (bookingPk) REFERENCES bookings (pk) ON DELETE CASCADE`,
  ),
  createTable(
    'check_ins',
    `
    ${PK},
    ${TENANT},
    id ${ID} NOT NULL,
    ticketPk BIGINT NOT NULL,
    eventId ${ID} NOT NULL,
    door VARCHAR(60) NOT NULL,
    time BIGINT NOT NULL,
    state ${STATE} NOT NULL,
    isIncident BOOLEAN NOT NULL,
    isUndone BOOLEAN NOT NULL,
    UNIQUE byTicket (ticketPk, id),
    INDEX byIncident (eventId, isIncident),
    CONSTRAINT check_ins_ticket FOREIGN KEY (ticketPk) REFERENCES tickets (pk) ON DELETE CASCADE`,
  ),
  createTable(
    'door_links',
    `
    ${PK},
    id ${ID} NOT NULL,
    ${TENANT},
    eventPk BIGINT NOT NULL,
    name VARCHAR(60) NOT NULL,
    timeCreated BIGINT NOT NULL,
    UNIQUE byId (id),
    CONSTRAINT door_links_event FOREIGN KEY (eventPk) REFERENCES events (pk) ON DELETE CASCADE`,
  ),
  // A ticket is judged by its booking alone, which so has to say that it goes onto a collective invoice.
  `UPDATE bookings b JOIN customers c ON c.pk = b.customerPk
     LEFT JOIN charge_sources s ON s.bookingPk = b.pk AND s.kind = 'booking'
   SET b.billing = 'collective', s.billing = 'collective'
   WHERE c.billing = 'collective' AND b.billing IS NULL AND b.state = 'confirmed' AND NOT b.isPayed
     AND COALESCE(b.paymentProvider, '') NOT IN ('invoice', 'onSite')
     AND EXISTS (SELECT 1 FROM booking_items i WHERE i.bookingPk = b.pk AND i.eventId IS NOT NULL)`,
  issueForOldBookings,
];
