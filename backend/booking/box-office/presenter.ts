import { pick } from 'es-toolkit';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { EventFacts } from '#backend/offers/bookables/event-tables.ts';
import { seatCounterFor } from '#backend/offers/events/queries.ts';
import { usersTable } from '#backend/people/users/tables.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { BoxOffice, BoxOfficeEvent, Till, TillHead, TillSale } from '#common/api/booking/box-office.ts';
import { defined } from '#common/defined.ts';
import { settleCount } from '#common/domain/box-office.ts';
import { toEuros } from '#common/domain/money.ts';
import { bookerNameOf, fullNameOf } from '#common/domain/names.ts';
import { balanceOf, refundCentsOf } from '../records/record.ts';
import { explainEndedSale, findReservations, findTicketsOnSale, priceTickets } from './offer.ts';
import { findDueRefunds } from './refunds.ts';
import { listSaleLines } from './sales.ts';
import { describeLines, findSales, sumUpSales, type SaleRecord } from './sums.ts';
import type { Closing, TillRow } from './tables.ts';
import { findOwnTill } from './tills.ts';

export const presentEvent = (event: EventFacts): BoxOfficeEvent => pick(event, ['id', 'name', 'timeBegin', 'timeEnd']);

export const presentSale = (sale: SaleRecord): TillSale => ({
  ...pick(sale, ['id', 'bookingId', 'time', 'method', 'text', 'totalEur', 'receiptNumber']),
  ...pick(sale, ['isReservation', 'isRefund', 'isTakenBack', 'isCancelled']),
});

function presentClosing({ sums, ...closing }: Closing): TillHead['closing'] {
  const counted = { ...closing, ...pick(sums, ['cashEur', 'cardEur']) };
  return { ...counted, ...settleCount(counted) };
}

export async function presentTillHeads({ db, viewer }: StaffContext, tills: readonly TillRow[]): Promise<TillHead[]> {
  const sellerPks = tills.flatMap(({ sellerPk }) => sellerPk ?? []);
  const users = await db.shared(usersTable).whereIn('pk', sellerPks).select('pk', 'firstName', 'lastName', 'mail');
  const names = new Map<number | null, string>(users.map((user) => [user.pk, fullNameOf(user) || user.mail]));
  return tills.map((till) => ({
    ...pick(till, ['id', 'eventId', 'eventName', 'cashReference', 'timeOpened']),
    seller: names.get(till.sellerPk) ?? '',
    isOwn: till.sellerPk === viewer.pk,
    closing: till.closing === null ? null : presentClosing(fromJson(till.closing)),
  }));
}

export async function presentTill(context: StaffContext, till: TillRow): Promise<Till> {
  const { db } = context;
  const sales = await findSales(db, { tillPk: till.pk });
  return {
    ...defined((await presentTillHeads(context, [till]))[0]),
    sums: till.closing === null ? await sumUpSales(db, sales) : fromJson(till.closing).sums,
    sales: sales.map(presentSale),
  };
}

export async function presentBoxOffice(context: StaffContext, event: EventFacts): Promise<BoxOffice> {
  const { db } = context;
  const catalogue = await catalogueOf(db);
  const onSale = (await findTicketsOnSale(context, catalogue)).filter(({ eventId }) => eventId === event.id);
  const till = await findOwnTill(context, event.id);
  return {
    event: presentEvent(event),
    obstacle:
      explainEndedSale(catalogue, event.id) ??
      (onSale.length > 0 ? '' : 'Für diese Veranstaltung gibt es kein Ticket, das Sie verkaufen können.'),
    seatsLeft: (await seatCounterFor(db, catalogue, [event]))(event).seatsLeft,
    tickets: onSale.map(({ id: bookableId }) => {
      const one = priceTickets(context, catalogue, [{ bookableId, amount: 1 }]);
      const { title, cents } = defined(listSaleLines(one, event.name)[0]);
      return { bookableId, title, priceEur: toEuros(cents) };
    }),
    reservations: (await findReservations(context, catalogue, event.id)).map((booking) => ({
      bookingId: booking.id,
      name: bookerNameOf(booking),
      text: describeLines(listSaleLines(booking, event.name)),
      openEur: toEuros(balanceOf(booking)),
    })),
    refunds: (await findDueRefunds(context, event.id, till)).map(({ booking, sale }) => ({
      bookingId: booking.id,
      name: bookerNameOf(booking),
      text: describeLines(fromJson(sale.items)),
      method: sale.method,
      refundEur: toEuros(refundCentsOf(booking)),
    })),
    till: till ? await presentTill(context, till) : null,
  };
}
