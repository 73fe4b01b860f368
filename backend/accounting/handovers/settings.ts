import { omit } from 'es-toolkit';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesBetween } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { HandoverSettings } from '#common/api/accounting/handovers.ts';
import type { HandoverField } from '#common/domain/handover.ts';
import { fieldProblem } from '#common/errors.ts';
import { batchesTable, settingsTable } from './tables.ts';

const USUAL_FIELDS: HandoverField[] = [
  'reference',
  'kind',
  'documentNumber',
  'date',
  'dueDate',
  'debtorNumber',
  'customerId',
  'name',
  'street',
  'zipCode',
  'location',
  'text',
  'budgetAccount',
  'costCentre',
  'taxRate',
  'net',
  'tax',
  'gross',
];

const DEFAULTS: HandoverSettings = {
  treasuryName: '',
  startDate: null,
  format: 'csv',
  columns: USUAL_FIELDS.map((field) => ({ field, header: '', value: '' })),
  hasHeader: true,
  delimiter: 'semicolon',
  encoding: 'utf8bom',
  dateFormat: 'DD.MM.YYYY',
  amountFormat: 'comma',
  adviserNumber: '',
  clientNumber: '',
  accountLength: 4,
  collectiveDebtor: '',
  accounts: [],
  referenceHeader: '',
  amountHeader: '',
  dateHeader: '',
  version: 0,
};

export async function readSettings(db: TenantDb): Promise<HandoverSettings> {
  const row = await db.from(settingsTable).first();
  return { ...DEFAULTS, ...(row && fromJson(row.settings)) };
}

/** Batches, files of payments and closings take turns. This lock comes before all others. */
export async function lockSettings(db: TenantDb): Promise<HandoverSettings> {
  await db
    .acrossTenants(settingsTable)
    .insert({ tenantId: db.tenantId, settings: toJson({}), lockCount: 1 })
    .onConflict()
    .merge({ lockCount: db.knex.raw('lockCount + 1') });
  return readSettings(db);
}

export const hasBatches = async (db: TenantDb): Promise<boolean> =>
  (await db.from(batchesTable).first('pk')) !== undefined;

export const saveSettings = (outer: TenantContext, input: Partial<HandoverSettings>): Promise<HandoverSettings> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const stored = await lockSettings(db);
    assertCurrent(stored, input);
    const settings = { ...stored, ...input, version: stored.version + 1 };
    // A later start would hide claims whose write-offs the treasury still has to hear of.
    if ((settings.startDate ?? '') > (stored.startDate ?? '') && (await hasBatches(db)))
      throw fieldProblem('startDate', 'Nach der ersten Übergabe lässt sich dieser Tag nur noch vorverlegen.');
    await db.from(settingsTable).update({ settings: toJson(settings) });
    const changes = changesBetween(HandoverSettings, omit(stored, ['version']), omit(settings, ['version']));
    await recordHistory(context, [{ action: 'treasury.updated', subjectId: '', changes }]);
    return settings;
  });
