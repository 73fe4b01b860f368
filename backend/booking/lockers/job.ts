/**
 * Carries out a booking's plan, one call at a time: first what ends, then what starts.
 *
 * Its entries are not in the booking's line of the outbox, so that a locker system that is down holds up no mail, nor
 * the other way round. They need no order, since each reads the plan as it is by then.
 */

import { isDeepStrictEqual } from 'node:util';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { getTenant } from '#backend/people/tenants/queries.ts';
import { inTenant, systemContext, type TenantContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { TryLater } from '#backend/platform/jobs/failures.ts';
import { enqueue, type OutboxJob } from '#backend/platform/jobs/outbox.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { asFailure, ServiceFailure } from '#backend/platform/network/service-call.ts';
import type { LockerRental } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import type { BookingChange } from '../records/change.ts';
import type { BookingRecord } from '../records/record.ts';
import { parevaOf, planAnew, storeRental, withLockedBooking } from './store.ts';
import { chooseProduct } from './units.ts';

const nextOf = (rentals: readonly LockerRental[]): LockerRental | undefined =>
  rentals.find(({ state }) => state === 'starting') ??
  rentals.find(({ state, isEnding }) => isEnding && state === 'active') ??
  rentals.find(({ state }) => state === 'waiting');

/** The thousands of dates of a season are spread out, so that mails get their turn between them. */
const SPACING_MS = 100;

export const queueRentals = ({ db }: TenantContext, bookings: readonly BookingRecord[]): Promise<void> =>
  enqueue(
    db,
    lockerJob,
    bookings
      .filter(({ lockerInfo }) => nextOf(lockerInfo))
      .map(({ id }, index) => ({ payload: { bookingId: id }, delayMs: index * SPACING_MS })),
  );

export const queueChangedRentals = (context: TenantContext, changes: readonly BookingChange[]): Promise<void> =>
  queueRentals(
    context,
    changes.flatMap(({ before, after }) => (isDeepStrictEqual(before?.lockerInfo, after.lockerInfo) ? [] : after)),
  );

/** Nobody watches a booking's details, and its booker would find out at the door. */
async function alertOffice(
  context: TenantContext,
  booking: BookingRecord,
  rental: LockerRental,
  cause: string,
): Promise<void> {
  const { db, tenant } = context;
  const text = `Die Miete eines Schließfachs konnte nicht sicher ${rental.isEnding ? 'beendet' : 'begonnen'} werden.`;
  await recordHistory(context, [{ action: 'booking.lockerFailed', subjectId: booking.id, note: `${text} ${cause}` }]);
  if (booking.lockerInfo.some(({ state, error }) => state !== 'waiting' && state !== 'active' && error === cause))
    return;
  const facts: [string, string][] = [
    ['Buchungsnummer', booking.id],
    ['Zeitraum', formatPeriod(rental)],
    ['Ursache', cause],
  ];
  const button = { button: 'Buchung öffnen', url: `/admin/buchungen/${booking.id}?tenant=${tenant.id}` };
  const subject = `Schließfach der Buchung ${booking.id} braucht Ihre Hilfe`;
  await enqueue(db, mailJob, [{ payload: { to: tenant.mail, subject, blocks: [{ text }, { facts }, button] } }]);
}

/** Ending is safe to repeat. Starting is only if the first call is known to have had no effect. */
const isRepeated = (rental: LockerRental, { kind }: ServiceFailure): boolean =>
  kind === 'down' || (kind === 'uncertain' && rental.state === 'active');

async function recordOutcome(
  context: TenantContext,
  booking: BookingRecord,
  key: string,
  outcome: string | ServiceFailure,
): Promise<void> {
  const rental = booking.lockerInfo.find((it) => it.key === key);
  if (!rental) return;
  const wasEnding = rental.state === 'active';
  let fields: Partial<LockerRental> | null;
  if (typeof outcome === 'string') {
    fields = wasEnding ? null : { state: 'active', processId: outcome, error: '' };
    const action = wasEnding ? 'booking.lockerEnded' : 'booking.lockerStarted';
    await recordHistory(context, [{ action, subjectId: booking.id, note: `Vorgang ${outcome}` }]);
  } else if (rental.isEnding && !wasEnding && outcome.kind !== 'uncertain') {
    // It was given up while it was being started, and never started.
    fields = null;
  } else if (isRepeated(rental, outcome)) {
    await storeRental(context, booking, key, { state: wasEnding ? 'active' : 'waiting', error: outcome.message });
    return;
  } else {
    fields = { state: outcome.kind === 'refused' ? 'failed' : 'uncertain', error: outcome.message };
    await alertOffice(context, booking, rental, outcome.message);
  }
  await queueRentals(context, [await storeRental(context, booking, key, fields)]);
}

/** A start is noted before it is sent, so that it is never sent twice. */
async function claim(
  context: TenantContext,
  booking: BookingRecord,
  catalogue: Catalogue,
): Promise<LockerRental | undefined> {
  const rental = nextOf(booking.lockerInfo);
  if (rental?.state === 'starting') {
    if (Date.now() - rental.timeChanged < MINUTE_MS) throw new TryLater('Ein Aufruf läuft noch.', Date.now() + 1000);
    const cutOff = new ServiceFailure('uncertain', 'Der Server wurde während des Aufrufs beendet.');
    await recordOutcome(context, booking, rental.key, cutOff);
    return undefined;
  }
  if (rental?.state !== 'waiting') return rental;
  const fields = { state: 'starting', id: await chooseProduct(context.db, catalogue, rental) } as const;
  await storeRental(context, booking, rental.key, fields);
  return { ...rental, ...fields };
}

/** Answers the id of the process that was started or ended. */
async function send({ services, tenant }: TenantContext, rental: LockerRental): Promise<string> {
  const pareva = parevaOf(services, tenant.settings);
  if (rental.state === 'active') return pareva.cancel(rental.processId).then(() => rental.processId);
  if (!rental.id) throw new ServiceFailure('refused', 'Das Buchungsobjekt hat keine Schließfächer mehr.');
  if (!rental.mail) throw new ServiceFailure('refused', 'Die Buchung hat keine E-Mail-Adresse für den Zugangscode.');
  if (rental.timeEnd <= Date.now()) throw new ServiceFailure('refused', 'Der gebuchte Zeitraum ist vorbei.');
  return pareva.rent({ ...rental, productId: rental.id, officeMail: tenant.mail });
}

export const lockerJob: OutboxJob<{ bookingId: string; plansAnew?: boolean }> = {
  kind: 'locker',
  async run(services, { bookingId, plansAnew }, { tenantId }): Promise<void> {
    const outer = inTenant(systemContext(services), await getTenant(services.db, defined(tenantId)));
    if (plansAnew) await withLockedBooking(outer, bookingId, planAnew);
    const rental = await withLockedBooking(outer, bookingId, claim);
    if (!rental) return;
    const outcome = await send(outer, rental).catch(asFailure);
    await withLockedBooking(outer, bookingId, (context, booking) =>
      recordOutcome(context, booking, rental.key, outcome),
    );
    if (outcome instanceof ServiceFailure && isRepeated(rental, outcome)) {
      throw new Error(`Buchung ${bookingId}: ${outcome.message}`);
    }
  },
};
