import { pick, uniq } from 'es-toolkit';
import { mergeBankAccounts } from '#backend/accounting/bank-accounts/commands.ts';
import { eraseBankDetails } from '#backend/accounting/bank-statements/privacy.ts';
import { sourcesTable } from '#backend/accounting/ledger/tables.ts';
import { followCustomer, isAccountInUse, mergeAccounts } from '#backend/accounting/posting/accounts.ts';
import { changeLedger } from '#backend/accounting/posting/change.ts';
import { hasOrderOnItsWay, mergeOrders } from '#backend/accounting/sepa/orders.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { moveBookings } from '#backend/booking/records/upkeep.ts';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { findFeeGroup, getFeeGroup } from '#backend/offers/fees/queries.ts';
import { findBookerMailsInUse } from '#backend/people/customers/booker-mails.ts';
import { changeMembers, findMemberships, listMembers } from '#backend/people/customers/members.ts';
import { getCustomer } from '#backend/people/customers/queries.ts';
import {
  insertCustomer,
  lockCustomer,
  moveCustomerKeys,
  unlistCustomers,
  updateCustomer,
} from '#backend/people/customers/store.ts';
import { customerIdOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesBetween } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { MOST_NOTE_LENGTH } from '#common/api/people/contact.ts';
import {
  billingAddressColumns,
  CustomerFields,
  type CustomerInput,
  type CustomerMerge,
} from '#common/api/people/customers.ts';
import type { FieldChange } from '#common/api/platform/history.ts';
import { billingLabels } from '#common/domain/billing.ts';
import { explainBadLeitwegId } from '#common/domain/e-invoice.ts';
import { NAME_MISSING } from '#common/domain/names.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { feedsTable } from '../calendar-feeds/tables.ts';
import { moveNotices } from '../season-publication/notices.ts';
import { lockAppliedSeasons, moveWishes } from '../seasons/customers.ts';
import { wishesTable } from '../seasons/tables.ts';
import { handOverDates } from './handover.ts';
import { chooseMembers, describeRoleChanges, mailRoles } from './members.ts';

export const COLUMNS = [
  ...billingAddressColumns,
  'debtorNumber',
  'leitwegId',
  'billing',
  'feeGroupId',
  'internalNote',
] as const;

const POSTAL_COLUMNS = ['street', 'zipCode', 'location'] as const;

export const BLANK: CustomerFields = {
  debtorNumber: '',
  leitwegId: '',
  name: '',
  company: '',
  mail: '',
  phone: '',
  street: '',
  zipCode: '',
  location: '',
  billing: 'onRelease',
  feeGroupId: null,
  internalNote: '',
  bookerMails: [],
};

const inWords = (catalogue: Catalogue, fields: CustomerFields): object => ({
  ...fields,
  billing: billingLabels[fields.billing],
  feeGroupId: findFeeGroup(catalogue, fields.feeGroupId)?.name,
});

export const describeChanges = (catalogue: Catalogue, before: CustomerFields, after: CustomerFields): FieldChange[] =>
  changesBetween(CustomerFields, inWords(catalogue, before), inWords(catalogue, after));

/** A save that leaves the address as a booker typed it does not make it the billing address, unless it is billed there. */
function hasSetAddress(stored: CustomerRow | null, after: CustomerFields): boolean {
  const isSet =
    !stored ||
    stored.hasBillingAddress ||
    after.billing === 'collective' ||
    POSTAL_COLUMNS.some((name) => stored[name] !== after[name]);
  return Boolean(isSet) && POSTAL_COLUMNS.every((name) => after[name] !== '');
}

type SavedColumn = (typeof COLUMNS)[number] | 'isMaintained' | 'isErased' | 'hasBillingAddress';

/** What a save by staff writes. */
export const buildColumns = (stored: CustomerRow | null, after: CustomerFields): Pick<CustomerRow, SavedColumn> => ({
  ...pick(after, COLUMNS),
  isMaintained: toFlag(true),
  isErased: toFlag(false),
  hasBillingAddress: toFlag(hasSetAddress(stored, after)),
});

export const saveCustomer = (outer: TenantContext, input: CustomerInput): Promise<CustomerRow> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    const stored = input.id ? await lockCustomer(db, input.id) : null;
    if (stored) assertCurrent(stored, input);
    const before = { ...BLANK, ...stored };
    const after = { ...before, ...pick(input, COLUMNS) };
    const formerMembers = stored ? listMembers(await findMemberships(db, [stored.pk])) : [];
    const members = chooseMembers(formerMembers, input);
    if (!after.name && !after.company) throw fieldProblem('name', NAME_MISSING);
    const fault = after.leitwegId && explainBadLeitwegId(after.leitwegId);
    if (fault) throw fieldProblem('leitwegId', fault);
    const catalogue = await catalogueOf(db);
    if (after.feeGroupId && after.feeGroupId !== before.feeGroupId) getFeeGroup(catalogue, after.feeGroupId);
    const isNewMail =
      after.mail !== '' && after.mail !== before.mail && !members.some(({ mail }) => mail === after.mail);
    if (isNewMail && (await findBookerMailsInUse(db, [after.mail])).size === 0)
      members.push({ mail: after.mail, role: 'coach' });

    const columns = buildColumns(stored, after);
    const pk = stored?.pk ?? (await insertCustomer(db, columns));
    if (stored) await updateCustomer(db, pk, columns);
    await changeMembers(db, pk, formerMembers, members);
    const removed = formerMembers.filter((old) => !members.some(({ mail }) => mail === old.mail));
    await handOverDates(
      context,
      removed.map(({ mail }) => ({ customerPk: pk, mail })),
    );
    if (stored) await followCustomer(context, pk, stored.billing);
    await recordHistory(context, [
      {
        action: stored ? 'customer.updated' : 'customer.created',
        subjectId: customerIdOf(pk),
        changes: stored
          ? [...describeChanges(catalogue, before, after), ...describeRoleChanges(formerMembers, members)]
          : [],
      },
    ]);
    const saved = await getCustomer(db, customerIdOf(pk));
    // A coach is what every booking address has always been, and is not told.
    const appointed = members.filter(
      ({ mail, role }) => role !== 'coach' && !formerMembers.some((old) => old.mail === mail && old.role === role),
    );
    await mailRoles(context, saved, appointed, 'appointed');
    return saved;
  });

/** What the remaining customer lacks. A postal address is taken whole or not at all, one that staff have set first, and both notes are kept. */
function gapsFilled(kept: CustomerRow, duplicate: CustomerRow): Partial<CustomerRow> {
  const internalNote = uniq([kept.internalNote, duplicate.internalNote]).filter(Boolean).join('\n\n');
  if (internalNote.length > MOST_NOTE_LENGTH) {
    throw fieldProblem(
      'duplicateId',
      'Die internen Notizen beider Kunden sind zusammen zu lang. Bitte kürzen Sie eine.',
    );
  }
  const keepsAddress =
    kept.hasBillingAddress || (!duplicate.hasBillingAddress && POSTAL_COLUMNS.some((name) => kept[name]));
  const addressed = keepsAddress ? kept : duplicate;
  return {
    name: duplicate.isErased || (kept.name && !kept.isErased) ? kept.name : duplicate.name,
    company: kept.company || duplicate.company,
    isErased: toFlag(Boolean(kept.isErased && duplicate.isErased)),
    mail: kept.mail || duplicate.mail,
    phone: kept.phone || duplicate.phone,
    debtorNumber: kept.debtorNumber || duplicate.debtorNumber,
    leitwegId: kept.leitwegId || duplicate.leitwegId,
    feeGroupId: kept.feeGroupId ?? duplicate.feeGroupId,
    internalNote,
    isMaintained: 1,
    ...pick(addressed, [...POSTAL_COLUMNS, 'hasBillingAddress']),
  };
}

/** A booking that had passed from one of two merged customers to the other is paid again by what it left behind. */
async function reuniteCredit(context: TenantContext, customerPk: number): Promise<void> {
  const { db } = context;
  const credited = db.from(sourcesTable).where({ customerPk, kind: 'former' }).where('creditCents', '>', 0);
  const bookingIds = await db
    .from(bookingsTable)
    .where({ customerPk })
    .whereIn('id', credited.select('sourceKey'))
    .pluck('id');
  if (bookingIds.length > 0) await changeLedger(context, { bookingIds }, () => null);
}

export const mergeCustomers = (outer: TenantContext, id: string, merge: CustomerMerge): Promise<CustomerRow> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    await lockAppliedSeasons(db, [(await getCustomer(db, merge.duplicateId, 'duplicateId')).pk]);
    const kept = await lockCustomer(db, id);
    const duplicate = await lockCustomer(db, merge.duplicateId, 'duplicateId');
    if (kept.pk === duplicate.pk) throw fieldProblem('duplicateId', 'Bitte wählen Sie einen anderen Kunden.');
    assertCurrent(kept, merge);
    assertCurrent(duplicate, { version: merge.duplicateVersion });

    const ofDuplicate = { customerPk: duplicate.pk };
    const bookingIds = await moveBookings(db, duplicate.pk, kept.pk);
    await mergeAccounts(db, duplicate.pk, kept.pk);
    await mergeBankAccounts(db, duplicate.pk, kept.pk);
    await mergeOrders(db, duplicate.pk, kept.pk);
    await moveCustomerKeys(db, duplicate.pk, kept.pk);
    await db.from(feedsTable).where(ofDuplicate).update({ customerPk: kept.pk });
    await moveWishes(db, duplicate.pk, kept.pk);
    await moveNotices(db, duplicate.pk, kept.pk);
    await updateCustomer(db, kept.pk, gapsFilled(kept, duplicate));
    await unlistCustomers(db, [duplicate.pk], kept.pk);
    await followCustomer(context, kept.pk, duplicate.billing);
    await reuniteCredit(context, kept.pk);

    const [from, to] = [customerIdOf(duplicate.pk), customerIdOf(kept.pk)];
    const changes = [{ label: 'Kunde', from, to }];
    await recordHistory(context, [
      { action: 'customer.merged', subjectId: to, changes },
      ...bookingIds.map((subjectId) => ({ action: 'booking.updated' as const, subjectId, changes })),
    ]);
    return getCustomer(db, to);
  });

export const deleteCustomer = (outer: TenantContext, id: string, seen: { version?: number }): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'delete');
    const customer = await lockCustomer(db, id);
    assertCurrent(customer, seen);
    const { pk } = customer;
    if (await db.from(bookingsTable).where({ customerPk: pk }).first('pk')) throw new Problem('customer.hasBookings');
    if (await db.from(wishesTable).where({ customerPk: pk }).first('pk')) throw new Problem('customer.hasWishes');
    if ((await isAccountInUse(db, pk)) || (await hasOrderOnItsWay(db, pk))) throw new Problem('customer.hasAccount');
    await eraseBankDetails(db, { customerPks: [pk] });
    await db.from(feedsTable).where({ customerPk: pk }).delete();
    await unlistCustomers(db, [pk]);
    await recordHistory(context, [{ action: 'customer.deleted', subjectId: customerIdOf(pk) }]);
  });
