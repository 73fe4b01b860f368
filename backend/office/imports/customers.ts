/** Takes in a list of customers: judges each row against what is stored, then adds and updates them together. */

import { chunk, pick, uniq, zip } from 'es-toolkit';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { findBookerMailsInUse, bookerMailsOf } from '#backend/people/customers/booker-mails.ts';
import { findMemberships } from '#backend/people/customers/members.ts';
import { customerIdOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import { makeTitleKey } from '#backend/people/customers/titles.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { UploadedFile } from '#backend/platform/http/body.ts';
import { forEachInTurns, mapInTurns } from '#backend/platform/turns.ts';
import type { ImportOptions, ImportResult, ImportRow } from '#common/api/office/imports.ts';
import type { CustomerFields } from '#common/api/people/customers.ts';
import { billingLabels } from '#common/domain/billing.ts';
import { clubRoleLabels } from '#common/domain/clubs.ts';
import { importFields, type CustomerField } from '#common/domain/import-fields.ts';
import { formatAddress } from '#common/domain/names.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { addCustomers, appointAdmins, updateCustomers, type CustomerUpdate } from '../customers/bulk.ts';
import { BLANK, COLUMNS, describeChanges } from '../customers/commands.ts';
import { importedTable } from '../imported-records.ts';
import { RowReader } from './cells.ts';
import { KnownCustomers } from './customer-matching.ts';
import { readCustomer, type CustomerInFile } from './customer-rows.ts';
import { describePlace } from './findings.ts';
import { guessFields } from './headers.ts';
import { readSheets } from './reader.ts';
import { assertAnswered, assertAsPreviewed, assertNoBadRows, presentResult } from './report.ts';
import { runImport } from './runs.ts';
import { findTable, type Table } from './table.ts';

interface Judgement {
  reports: ImportRow[];
  additions: CustomerFields[];
  updates: CustomerUpdate[];
  /** Those of the added and updated whose own address becomes an admin. */
  appointed: Set<CustomerFields>;
}

const ADDED_AT_ONCE = 1000;

function summarize(given: Partial<CustomerFields>): string {
  const fields = { ...BLANK, ...given };
  const address = formatAddress(fields).replace('\n', ', ');
  const billing = given.billing && billingLabels[given.billing];
  return [fields.debtorNumber, fields.company, fields.name, address, fields.mail, billing].filter(Boolean).join(' · ');
}

const tidyText = (text: string): string => text.replace(/\s+/g, ' ').trim().normalize();

/** What a spreadsheet does to spaces and line breaks is no correction. */
function applyRow(before: CustomerFields, given: Partial<CustomerFields>): CustomerFields {
  const corrected = Object.entries(given).filter(
    ([name, value]) => tidyText(String(value)) !== tidyText(String(before[name as keyof CustomerFields])),
  );
  const after: CustomerFields = { ...before, ...Object.fromEntries(corrected) };
  // A club that a booking made has its name under "Name", where it would stay as its contact person.
  if (!before.company && given.company && !given.name && makeTitleKey(before) === makeTitleKey(given)) after.name = '';
  // A list of coaches need not repeat the customer's own address.
  const own = before.bookerMails.filter((mail) => mail === given.mail);
  return { ...after, bookerMails: uniq([...after.bookerMails, ...own]).toSorted() };
}

/** What no two rows may share. Namesakes are told apart by their numbers or addresses. */
function identifyRow({ pk, fields }: CustomerInFile, stored: CustomerRow | undefined): string {
  const { debtorNumber, name, mail, street } = fields;
  if (stored || pk) return `customer ${stored?.pk ?? pk}`;
  return nameKeyOf(debtorNumber ? `debtor ${debtorNumber}` : [makeTitleKey(fields), name, mail, street].join());
}

async function judge(
  db: TenantDb,
  table: Table<CustomerField>,
  { appointsAdmins }: ImportOptions,
  isStoring: boolean,
): Promise<Judgement> {
  const catalogue = await catalogueOf(db);
  const rows = await mapInTurns(table.rows, (row) => {
    const reader = new RowReader(table, row);
    return { reader, ...readCustomer(reader, catalogue) };
  });
  const known = await KnownCustomers.load(db, rows, isStoring);
  const bookerMails = await bookerMailsOf(
    db,
    known.all.map(({ pk }) => pk),
  );
  const mailsInUse = await findBookerMailsInUse(
    db,
    rows.flatMap(({ fields }) => fields.mail ?? []),
  );
  const memberships = await findMemberships(db, appointsAdmins ? known.all.map(({ pk }) => pk) : []);
  const admins = new Set(
    memberships
      .filter(({ role, isInvited }) => role === 'admin' && !isInvited)
      .map(({ customerPk, mail }) => `${customerPk} ${mail}`),
  );
  const judgement: Judgement = { reports: [], additions: [], updates: [], appointed: new Set() };
  const places = new Map<string, string>();
  const titles = new Map<string, string>();

  await forEachInTurns(rows, (row) => {
    const { reader, pk, fields } = row;
    const report = reader.report('bad', summarize(fields));
    judgement.reports.push(report);
    if (reader.errors.length > 0) return;
    const remaining = known.findRemaining(pk);
    if (remaining) {
      report.status = 'known';
      reader.warnings.push(`Dieser Kunde wurde mit ${remaining} zusammengeführt. Die Zeile ändert nichts.`);
      return;
    }
    const stored = reader.attempt(pk || fields.debtorNumber ? 'number' : 'name', () => known.find(row));
    const identity = identifyRow(row, stored);
    if (places.has(identity)) reader.fail('name', `Dieser Kunde steht schon in ${places.get(identity)}.`);
    if (reader.errors.length > 0) return;
    places.set(identity, describePlace(reader.row));

    const before = stored ? { ...pick(stored, COLUMNS), bookerMails: bookerMails.get(stored.pk) ?? [] } : BLANK;
    const after = applyRow(before, fields);
    const isAppointed =
      Boolean(appointsAdmins && after.company && fields.mail) && !admins.has(`${stored?.pk} ${after.mail}`);
    if (isAppointed) judgement.appointed.add(after);
    // As in the form, a new address books for its customer unless it does so for another.
    if (isAppointed || (after.mail !== before.mail && !mailsInUse.has(after.mail)))
      after.bookerMails = uniq([...after.bookerMails, after.mail]).toSorted();
    for (const mail of after.bookerMails) mailsInUse.add(mail);

    if (stored) {
      report.differences = describeChanges(catalogue, before, after).map(({ label, from, to }) => ({
        label,
        stored: from,
        inFile: to,
      }));
      if (isAppointed) report.differences.push({ label: clubRoleLabels.admin, stored: '', inFile: after.mail });
      report.status = report.differences.length > 0 ? 'changed' : 'known';
      if (report.status === 'changed') judgement.updates.push({ stored, before, after });
      return;
    }
    report.status = 'new';
    judgement.additions.push(after);
    const [namesake] = known.listNamesakes(fields);
    const twin = namesake ? customerIdOf(namesake.pk) : titles.get(makeTitleKey(fields));
    if (twin) reader.warnings.push(`Diesen Namen gibt es schon (${twin}). Es entsteht ein weiterer Kunde.`);
    else titles.set(makeTitleKey(fields), describePlace(reader.row));
    if (pk) reader.warnings.push(`${customerIdOf(pk)} gibt es hier nicht. Der Kunde erhält eine neue Nummer.`);
    if (/^\d{4}$/.test(after.zipCode))
      reader.warnings.push('Die Postleitzahl hat nur vier Ziffern. Fehlt vorn eine Null?');
  });
  return judgement;
}

/** Outlook writes all its columns of addresses, so of two for one field the one that is filled counts. */
const settleFields = (headers: readonly string[], examples: readonly string[]): (CustomerField | '')[] =>
  guessFields(
    headers.map((header, column) => (examples[column] ? header : '')),
    importFields.customers,
  );

export async function importCustomers(
  outer: StaffContext,
  file: UploadedFile,
  options: ImportOptions,
  isSimulation: boolean,
): Promise<ImportResult> {
  // The preview shows what is stored.
  authorize(outer, 'manageBookings', 'read');
  authorize(outer, 'manageBookings', 'update');
  const sheets = await readSheets(file.content);
  const table = await findTable(sheets, importFields.customers, options, {
    keyFields: ['company', 'name'],
    settleFields,
  });
  if (isSimulation) return presentResult(null, table, (await judge(outer.db, table, options, false)).reports);
  assertAnswered(table);

  let reports: ImportRow[] = [];
  const run = { kind: 'customers', fileName: file.name, rowCount: table.rows.length } as const;
  const id = await runImport(outer, run, async (context, { pk: importPk }) => {
    const judgement = await judge(context.db, table, options, true);
    reports = judgement.reports;
    if (!options.skipBadRows) assertNoBadRows(reports);
    assertAsPreviewed(reports, options);
    const { additions, appointed } = judgement;
    const updates = options.updateChangedRows ? judgement.updates : [];
    if (updates.length > 0) await updateCustomers(context, updates);
    const pks: number[] = [];
    for (const some of chunk(additions, ADDED_AT_ONCE)) pks.push(...(await addCustomers(context, some)));
    const saved = [...zip(pks, additions), ...updates.map(({ stored, after }) => [stored.pk, after] as const)];
    await appointAdmins(
      context,
      saved.flatMap(([customerPk, fields]) => (appointed.has(fields) ? { customerPk, mail: fields.mail } : [])),
    );
    await context.db.insert(
      importedTable,
      pks.map((pk) => ({ fingerprint: customerIdOf(pk), importPk, bookingPk: null, bookableId: null })),
    );
    return pks.length;
  });
  return presentResult(id, table, reports);
}
