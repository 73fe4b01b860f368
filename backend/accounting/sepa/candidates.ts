/** What a run would take. */

import { group as groupBy } from 'd3-array';
import { pick, uniq, uniqBy } from 'es-toolkit';
import type { Knex } from 'knex';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { RunChoice, RunPreview } from '#common/api/accounting/sepa.ts';
import { findEarliestRunDate, MOST_DAYS_AHEAD, MOST_ORDERS } from '#common/domain/bank.ts';
import { formatDate } from '#common/domain/format.ts';
import { isIban } from '#common/domain/iban.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import { addDays, localDateOf, type LocalDate } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import {
  explainMissingSettings,
  explainUnusableMandate,
  MANDATE_MONTHS,
  readBankAccounts,
} from '../bank-accounts/mandates.ts';
import { openSealed, openText, type Account } from '../bank-accounts/sealing.ts';
import type { DebitNoticeRow } from '../bank-accounts/tables.ts';
import { findBookingId } from '../ledger/ledger.ts';
import { allocationsTable, sourcesTable } from '../ledger/tables.ts';
import { findMembers, type Member } from '../open-items/members.ts';
import { openItemsTable, type OpenItemRow } from '../open-items/tables.ts';
import { toSepaText } from './pain.ts';
import { ordersTable, type Mandate } from './tables.ts';

export interface Candidate extends Account {
  itemId: string;
  customerPk: number;
  documentPk: number | null;
  sourcePks: number[];
  /** Below 0 for a refund. */
  cents: Cents;
  purpose: string;
  mandate: Mandate | null;
  obstacle: string | null;
}

export interface RunPlan {
  date: LocalDate;
  candidates: Candidate[];
  hasMore: boolean;
}

/** Those with an obstacle are listed too, and must not crowd the others out. */
const MOST_ITEMS = 5 * MOST_ORDERS;

const PURPOSE_LENGTH = 140;

const listSourcePks = (members: readonly Member[] = []): number[] => uniq(members.map(({ pk }) => pk));

const findMembersByItem = async (db: TenantDb, items: readonly OpenItemRow[]): Promise<Map<string, Member[]>> =>
  groupBy(
    await findMembers(
      db,
      items.map(({ id }) => id),
    ),
    ({ itemId }) => itemId,
  );

type NoticedItem = OpenItemRow & DebitNoticeRow & { cashReference: string | null };

/** An invoice is debited once. After a return its customer is asked to pay like any other. */
const selectNoticedItems = (db: TenantDb, date: LocalDate): Knex.QueryBuilder =>
  db
    .from(openItemsTable)
    .join('documents', { 'documents.tenantId': 'open_items.tenantId', 'documents.number': 'open_items.number' })
    .join('debit_notices', 'debit_notices.documentPk', 'documents.pk')
    .where('open_items.kind', 'due')
    .where('open_items.dueDate', '<=', date)
    .whereNotExists(
      db.from(ordersTable).whereRaw('sepa_orders.documentPk = documents.pk').whereNot({ state: 'discarded' }),
    )
    .select('open_items.*', 'debit_notices.documentPk', 'mandateReference', 'announcedCents', 'cashReference');

async function findDebits(context: TenantContext, date: LocalDate): Promise<Candidate[]> {
  const { db, tenant } = context;
  const items = (await selectNoticedItems(db, date).orderBy('documents.pk').limit(MOST_ITEMS)) as NoticedItem[];
  const customerPks = uniq(items.map(({ customerPk }) => customerPk));
  const accounts = await readBankAccounts(context, customerPks);
  const members = await findMembersByItem(db, items);
  const sent = await db
    .from(ordersTable)
    .whereIn('customerPk', customerPks)
    .where({ state: 'sent' })
    .where('cents', '>', 0);
  const sentPks = new Set(sent.flatMap(({ sourcePks }) => fromJson(sourcePks)));

  return items.map((item) => {
    const account = accounts.get(item.customerPk);
    const { holder = item.name, iban = '', mandateReference, mandateDate, isAmended } = account ?? {};
    const sourcePks = listSourcePks(members.get(item.id));
    const obstacles = [
      explainUnusableMandate(account, date),
      mandateReference !== item.mandateReference && `Die Rechnung nennt das frühere Mandat ${item.mandateReference}.`,
      sourcePks.some((pk) => sentPks.has(pk)) && 'Für dieselbe Buchung ist noch eine Lastschrift unterwegs.',
    ];
    return {
      ...pick(item, ['customerPk', 'documentPk']),
      itemId: item.id,
      sourcePks,
      cents: Math.min(item.cents, item.announcedCents),
      holder,
      iban,
      purpose: toSepaText(`${item.cashReference ?? ''} Rechnung ${item.number} ${tenant.name}`, PURPOSE_LENGTH),
      mandate: mandateDate
        ? { reference: item.mandateReference, date: mandateDate, isAmended: Boolean(isAmended) }
        : null,
      obstacle: obstacles.find((obstacle) => typeof obstacle === 'string') ?? null,
    };
  });
}

/** For each source, the accounts from which the statements say that its money came. Other money gives an empty one. */
async function findPayingAccounts(
  { db, services }: TenantContext,
  sourcePks: readonly number[],
): Promise<Map<number, Account[]>> {
  const rows = await db
    .from(allocationsTable)
    .leftJoin('bank_entry_payments', 'bank_entry_payments.paymentPk', 'allocations.paymentPk')
    .leftJoin('bank_entries', 'bank_entries.pk', 'entryPk')
    .whereIn('sourcePk', sourcePks)
    .whereIn('usedAs', ['held', 'freed'])
    .groupBy('sourcePk', 'allocations.paymentPk', 'bank_entries.pk')
    .havingRaw('SUM(allocations.cents) > 0')
    .select<{ sourcePk: number; sealedName: string | null; sealedIban: string | null }[]>(
      'sourcePk',
      db.knex.raw('MIN(sealedName) AS sealedName, MIN(sealedIban) AS sealedIban'),
    );
  const accounts = new Map<number, Account[]>();
  for (const { sourcePk, sealedName, sealedIban } of rows) {
    const account = {
      holder: openText(services.secrets, sealedName ?? ''),
      iban: openSealed(services.secrets, sealedIban ?? ''),
    };
    accounts.set(sourcePk, [...(accounts.get(sourcePk) ?? []), account]);
  }
  return accounts;
}

/** A credit goes to the customer's account. Without one, and for a guest, who may be anyone, it goes back where it came from. */
async function findRefunds(context: TenantContext): Promise<Candidate[]> {
  const { db, tenant } = context;
  const items = await db
    .from(openItemsTable)
    .where({ kind: 'refund' })
    .orderBy(['timeSince', 'firstPk'])
    .limit(MOST_ITEMS);
  const accounts = await readBankAccounts(context, uniq(items.map(({ customerPk }) => customerPk)));
  const members = await findMembersByItem(db, items);
  const allPks = listSourcePks([...members.values()].flat());
  const paying = await findPayingAccounts(context, allPks);
  const guestPks = new Set(await db.from(sourcesTable).whereIn('pk', allPks).where({ trust: 'guest' }).pluck('pk'));

  return items.map((item) => {
    const own = members.get(item.id) ?? [];
    const sourcePks = listSourcePks(own);
    const [origin, other] = uniqBy(
      sourcePks.flatMap((pk) => paying.get(pk) ?? []),
      ({ iban }) => iban,
    );
    const isOfGuest = sourcePks.some((pk) => guestPks.has(pk));
    const stored = accounts.get(item.customerPk);
    const known = [!other && origin, stored].filter((one): one is Account =>
      Boolean(one && one.holder && isIban(one.iban)),
    );
    const account = isOfGuest ? known[0] : known.at(-1);
    const bookingIds = uniq(own.map(findBookingId)).filter(Boolean).slice(0, 5);
    return {
      ...pick(item, ['customerPk', 'cents']),
      itemId: item.id,
      documentPk: null,
      sourcePks,
      holder: account?.holder ?? item.name,
      iban: account?.iban ?? '',
      purpose: toSepaText(`Erstattung ${bookingIds.join(' ')} ${tenant.name}`, PURPOSE_LENGTH),
      mandate: null,
      obstacle: account ? null : 'Beim Kunden ist keine Bankverbindung hinterlegt.',
    };
  });
}

export async function planRun(context: TenantContext, { kind, date: wanted }: RunChoice): Promise<RunPlan> {
  const today = localDateOf(Date.now());
  const [earliest, latest] = [findEarliestRunDate(kind, today), addDays(today, MOST_DAYS_AHEAD)];
  const date = wanted ?? earliest;
  if (date < earliest || date > latest)
    throw fieldProblem(
      'date',
      `Die Bank nimmt nur einen Tag vom ${formatDate(earliest)} bis ${formatDate(latest)} an.`,
    );
  const all = kind === 'debit' ? await findDebits(context, date) : await findRefunds(context);
  const [ready, held] = [all.filter(({ obstacle }) => !obstacle), all.filter(({ obstacle }) => obstacle)];
  return { date, candidates: [...ready.slice(0, MOST_ORDERS), ...held], hasMore: ready.length > MOST_ORDERS };
}

export const fingerprintPlan = (plan: RunPlan): string => digestOf(JSON.stringify(plan));

export async function previewRun(context: TenantContext, choice: RunChoice): Promise<RunPreview> {
  const plan = await planRun(context, choice);
  return {
    ...pick(plan, ['date', 'hasMore']),
    obstacle: explainMissingSettings(context.tenant, choice.kind === 'debit'),
    fingerprint: fingerprintPlan(plan),
    candidates: plan.candidates.map((candidate) => ({
      ...pick(candidate, ['itemId', 'iban', 'purpose', 'obstacle']),
      customerId: customerIdOf(candidate.customerPk),
      name: candidate.holder,
      amountEur: toEuros(Math.abs(candidate.cents)),
    })),
  };
}

/**
 * A condition on `open_items`: the invoice has told its customer not to transfer, and the town has yet to collect. That ends
 * when no run can take it any more, because its mandate is gone or has lapsed, or the settings allow no debits.
 */
export function awaitsDebit({ db, tenant }: TenantContext): Knex.Raw {
  return db.knex.raw(
    `EXISTS (SELECT 1 FROM documents JOIN debit_notices ON debit_notices.documentPk = documents.pk
      LEFT JOIN sepa_orders ON sepa_orders.documentPk = documents.pk AND sepa_orders.state <> 'discarded'
      LEFT JOIN bank_accounts ON bank_accounts.customerPk = open_items.customerPk
      WHERE documents.tenantId = open_items.tenantId AND documents.number = open_items.number
      AND COALESCE(sepa_orders.state = 'sent', :mayDebit AND bank_accounts.mandateReference = debit_notices.mandateReference
        AND COALESCE(lastDebitDate, mandateDate) + INTERVAL ${MANDATE_MONTHS} MONTH >= CAST(:nextRun AS DATE)))`,
    { mayDebit: !explainMissingSettings(tenant, true), nextRun: findEarliestRunDate('debit', localDateOf(Date.now())) },
  );
}
