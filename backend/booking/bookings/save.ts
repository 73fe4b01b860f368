/** Creating and editing a booking by staff. */

import { pick, uniq } from 'es-toolkit';
import { catalogueOf, unknownBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { getFeeGroup } from '#backend/offers/fees/queries.ts';
import { isBookedForAnother, matchCustomer, type Booker } from '#backend/people/customers/matching.ts';
import { getCustomer } from '#backend/people/customers/queries.ts';
import { updateCustomer } from '#backend/people/customers/store.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { findPersonByPk } from '#backend/people/members/person.ts';
import { userPksOf } from '#backend/people/users/queries.ts';
import type { Person } from '#backend/platform/actors.ts';
import { authorize, mayRelease } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { NO_ITEM, type BookingInput, type BookingSave } from '#common/api/booking/bookings.ts';
import type { SeriesPlan } from '#common/api/booking/recurrence.ts';
import { billingAddressColumns } from '#common/api/people/customers.ts';
import { flagsOf, occupies, stateOfFlags } from '#common/domain/booking-state.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { formatCents, toCents, type Cents } from '#common/domain/money.ts';
import { NAME_MISSING } from '#common/domain/names.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { readStaffAnswers } from '../answers/reading.ts';
import { basketField, basketOf, brokenTimeLimits, isAutoCommitted, linesOf } from '../basket.ts';
import { couponForCode } from '../coupons/redemption.ts';
import { findFeeGroupId, type Payer } from '../prices.ts';
import { changesUsage, type BookingChange } from '../records/change.ts';
import { mayReadNote } from '../records/internal-note.ts';
import { lockBookings } from '../records/lock.ts';
import { findBookings, mustExist } from '../records/queries.ts';
import { contactFields, draftBooking, isPaid, priceCentsOf, type BookingRecord } from '../records/record.ts';
import { withRevivalChecked } from '../records/revival.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { assertChangesFit, storeChange } from '../records/store.ts';
import { inState } from '../records/transitions.ts';
import { createSeries, simulateSeries } from '../series/create.ts';
import { assertAddressOnSave } from './invoice-address.ts';
import { priced } from './staff-price.ts';
import { findVisibleBookables } from './visible-offers.ts';

export interface SaveResult {
  booking: BookingRecord;
  series?: SeriesPlan;
  warnings: string[];
}

interface Plan {
  change: BookingChange;
  payer: Payer;
  warnings: string[];
}

const PLAIN_FIELDS = [
  ...contactFields,
  'timeBegin',
  'timeEnd',
  'paymentProvider',
  'paymentMethod',
  'billing',
  'internalNote',
  'color',
  'workflowStateId',
] as const;

async function bookerOf(
  db: TenantDb,
  before: BookingRecord | null,
  { assignedUserId }: BookingInput,
): Promise<Person | null> {
  const [pk] =
    assignedUserId === undefined
      ? [before?.assignedUserPk]
      : await userPksOf(db, assignedUserId ? [assignedUserId] : [], 'assignedUserId');
  return pk ? findPersonByPk(db, pk) : null;
}

/** A new booking takes the contact fields that it leaves out from the customer picked for it. */
async function withCustomer(
  context: StaffContext,
  booking: BookingRecord,
  { customerId }: BookingInput,
): Promise<BookingRecord> {
  if (!customerId || customerId === customerIdOf(booking.customerPk)) return booking;
  // Numbers run in sequence, so naming one would otherwise show any customer's address.
  authorize(context, 'manageBookings', 'read');
  const customer = await getCustomer(context.db, customerId, 'customerId');
  return { ...booking, ...(booking.id ? {} : pick(customer, billingAddressColumns)), customerPk: customer.pk };
}

type Paying = Pick<BookingChange, 'payment' | 'reversesPayments' | 'movesPayments'>;

/** Turning the switch records a payment of what is open, or reverses the payments by hand. Leaving it does neither. */
function readPaying(
  context: StaffContext,
  before: BookingRecord | null,
  after: BookingRecord,
  input: BookingInput,
): Paying {
  const isTurned = input.isPayed !== undefined && input.isPayed !== (before !== null && isPaid(before));
  const paying = {
    ...(isTurned && input.isPayed && priceCentsOf(after) > 0 && { payment: {} }),
    ...(isTurned && !input.isPayed && before?.paidCents !== 0 && { reversesPayments: true }),
    ...(input.movesPayments && before && before.customerPk !== after.customerPk && { movesPayments: true }),
  };
  if (Object.keys(paying).length > 0)
    authorizeOnBooking(context, before ? 'update' : 'create', before, 'manageFinances');
  return paying;
}

/** A preview posts nothing, and shows the booking as the switch would leave it. */
function asIfPosted({ after, payment, reversesPayments }: BookingChange): BookingRecord {
  if (payment) return { ...after, paidCents: Math.max(after.paidCents, priceCentsOf(after)) };
  return reversesPayments ? { ...after, paidCents: 0, forgivenCents: 0 } : after;
}

function withState(
  context: StaffContext,
  catalogue: Catalogue,
  booking: BookingRecord,
  input: BookingInput,
): BookingRecord {
  const usual =
    !booking.id && isAutoCommitted(linesOf(catalogue, input.bookableItems)) ? inState(booking, 'confirmed') : booking;
  const state = stateOfFlags({ ...flagsOf(usual.state), ...pick(input, ['isCommitted', 'isRejected']) });
  const isRelease = state === 'confirmed' && usual.state !== 'confirmed';
  if (isRelease && !mayRelease(context)) throw new Problem('auth.forbidden');
  return inState(usual, state);
}

function withItems(before: BookingRecord | null, sent: BookingSave): BookingInput {
  const bookableItems = sent.bookableItems ?? (before && basketOf(before.items));
  if (!bookableItems) throw fieldProblem('bookableItems', NO_ITEM);
  return { ...sent, bookableItems };
}

/** Where only a mail address is known, lists and documents name the booker by it. */
function named(booking: BookingRecord): BookingRecord {
  if (booking.name || booking.company) return booking;
  if (!booking.mail) throw fieldProblem('name', NAME_MISSING);
  return { ...booking, name: booking.mail.slice(0, 200) };
}

/** A price preview would otherwise show a hidden offer to a clerk who may not read it. */
async function assertItemsVisible(
  context: StaffContext,
  catalogue: Catalogue,
  before: BookingRecord | null,
  { bookableItems }: BookingInput,
): Promise<void> {
  const known = [
    ...(await findVisibleBookables(context, catalogue)).map(({ id }) => id),
    ...(before?.items ?? []).map(({ bookableId }) => bookableId),
  ];
  const index = bookableItems.findIndex(({ bookableId }) => !known.includes(bookableId));
  if (index !== -1) throw unknownBookable(basketField(index));
}

/** Clerks with rights on their own bookings name themselves as the booker of everyone's. */
function describeBooker({ viewer }: StaffContext, contact: BookingRecord, booker: Person | null): Booker {
  const isClerkOnly = booker?.pk === viewer.pk && isBookedForAnother(contact, booker);
  return { contact, account: isClerkOnly ? null : booker };
}

async function plan(
  context: StaffContext,
  catalogue: Catalogue,
  found: BookingRecord | undefined,
  sent: BookingSave,
): Promise<Plan> {
  const { db, tenant, viewer } = context;
  const before = sent.id ? mustExist(found) : null;
  const input = withItems(before, sent);
  authorizeOnBooking(context, before ? 'update' : 'create', before);
  if (before) assertCurrent(before, input);
  if (before && input.recurringBooking)
    throw fieldProblem('recurringBooking', 'Eine Wiederholung lässt sich nur beim Erstellen einer Buchung festlegen.');

  await assertItemsVisible(context, catalogue, before, input);

  const booker = await bookerOf(db, before, input);
  const base = await withCustomer(context, before ?? draftBooking(tenant.id, { ownerPk: viewer.pk }), input);
  const coupon = await couponForCode(db, input.couponCode, base.coupon);
  const hiddenNote = before && !mayReadNote(context, before) ? pick(before, ['internalNote']) : {};
  const edited = { ...base, ...pick(input, PLAIN_FIELDS), ...hiddenNote, coupon, assignedUserPk: booker?.pk ?? null };
  const seesInternal = !before || mayReadNote(context, before);
  edited.answers = await readStaffAnswers(db, catalogue, base.answers, input.answers, seesInternal);
  if (before?.isErased)
    edited.isErased = ([...contactFields, 'internalNote', 'answers'] as const).every(
      (field) => edited[field] === before[field],
    );
  if (input.feeGroupId !== undefined && input.feeGroupId !== edited.feeGroupId)
    Object.assign(edited, {
      feeGroupId: input.feeGroupId && getFeeGroup(catalogue, input.feeGroupId).id,
      isFeeGroupClaimed: false,
    });
  // The clerk who picks a customer vouches for the booking.
  const billed = { ...edited, isProved: edited.isProved || edited.customerPk !== before?.customerPk };
  const payer = {
    booker,
    feeGroupId: await findFeeGroupId(db, catalogue, billed, describeBooker(context, edited, booker)),
  };
  const atItsPrice = await priced(db, catalogue, before, edited, payer, input);
  const after = withState(context, catalogue, atItsPrice, input);

  const change = { before, after, ...readPaying(context, before, after, input) };
  const needsWarnings = occupies(after.state) && changesUsage(change);
  const broken = needsWarnings
    ? brokenTimeLimits(tenant, catalogue, linesOf(catalogue, input.bookableItems), intervalOf(after))
    : [];
  return { change, payer, warnings: uniq(broken.map(({ message }) => message)) };
}

const idsOf = ({ id }: BookingSave): string[] => (id ? [id] : []);

/** Price, warnings and conflicts of a save, while the form is being filled in. */
export async function simulateSave(context: StaffContext, input: BookingSave): Promise<SaveResult> {
  const catalogue = await catalogueOf(context.db);
  const [found] = await findBookings(context.db, idsOf(input));
  const { change, payer, warnings } = await plan(context, catalogue, found, input);
  const rule = input.recurringBooking;
  if (rule) return simulateSeries(context, catalogue, { model: change.after, payer, rule });
  const checked = withRevivalChecked(catalogue, change);
  await assertChangesFit(context, catalogue, [checked]);
  return { booking: asIfPosted(checked), warnings };
}

/** While the form is open a colleague can change a price, or take a date of the series. */
function assertPriceAsSeen({ expectedPriceEur }: BookingSave, cents: Cents): void {
  if (expectedPriceEur === undefined || toCents(expectedPriceEur) === cents) return;
  const change = `Die Buchung kostet jetzt ${formatCents(cents)} statt ${formatCents(toCents(expectedPriceEur))}.`;
  throw new Problem('checkout.priceChanged', {
    detail: `${change} Es wurde nichts gespeichert. Bitte prüfen Sie den Preis und speichern Sie erneut.`,
  });
}

export const saveBooking = (outer: StaffContext, input: BookingSave): Promise<SaveResult> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { catalogue, bookings } = await lockBookings(
      db,
      idsOf(input),
      input.bookableItems?.map(({ bookableId }) => bookableId),
    );
    const { change, payer, warnings } = await plan(context, catalogue, bookings[0], input);
    const { before } = change;
    const after = named(change.after);

    const customer = after.customerPk
      ? await getCustomer(db, customerIdOf(after.customerPk), 'customerId')
      : await matchCustomer(db, describeBooker(context, after, payer.booker));
    const customerPk = customer.pk;
    // A clerk who picks a customer has read its record.
    if (after.customerPk && after.customerPk !== before?.customerPk && !customer.isMaintained)
      await updateCustomer(db, customerPk, { isMaintained: 1 });
    const rule = input.recurringBooking;
    const result: SaveResult = rule
      ? await createSeries(context, catalogue, { model: { ...after, customerPk }, payer, rule }, change.payment)
      : { booking: await storeChange(context, catalogue, { ...change, after: { ...after, customerPk } }), warnings };
    const cents = result.series ? toCents(result.series.priceEur) : priceCentsOf(result.booking);
    assertPriceAsSeen(input, cents);
    assertAddressOnSave(context.tenant, { before, after: result.booking }, customer, cents);
    return result;
  });
