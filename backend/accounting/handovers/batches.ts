/** Previews, makes and fetches the batches that go to the treasury. */

import { min } from 'd3-array';
import { chunk, difference, partition, pick, sumBy, uniq } from 'es-toolkit';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toJson } from '#backend/platform/db/table.ts';
import { readBlob, storeBlob } from '#backend/platform/files/blobs.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { assertNotPaused } from '#backend/platform/system/pause.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { Handover, HandoverPreview, HandoverSettings } from '#common/api/accounting/handovers.ts';
import { defined } from '#common/defined.ts';
import { formatCount } from '#common/domain/format.ts';
import { formatCents, toEuros } from '#common/domain/money.ts';
import { notFound, Problem } from '#common/errors.ts';
import { takeNumbers } from '../documents/counts.ts';
import { renderPdf } from '../documents/pdf/renderer.ts';
import { chargesTable } from '../ledger/tables.ts';
import { draftCover } from './cover.ts';
import { writeCsvFile } from './csv-file.ts';
import { listDatevObstacles, writeDatevFile } from './datev-file.ts';
import { findPending, type Difference } from './differences.ts';
import { addReferences, buildLines, readDebtors, type BatchLine } from './lines.ts';
import { lockSettings, readSettings } from './settings.ts';
import { batchesTable, entriesTable, type BatchRow } from './tables.ts';

interface Plan extends Pick<HandoverPreview, 'year' | 'hasMore' | 'obstacles' | 'fingerprint'> {
  differences: Difference[];
  lines: BatchLine[];
  /** The charges about which the treasury then knows all. */
  finishedPks: number[];
}

/** All but the cover sheet, which is long. */
export const BATCH_COLUMNS = ['sequence', 'year', 'format', 'fileName', 'lineCount', 'cents', 'timeCreated'] as const;

export type BatchHead = Pick<BatchRow, (typeof BATCH_COLUMNS)[number]>;

export const presentBatch = (batch: BatchHead): Handover => ({
  id: String(batch.sequence),
  ...pick(batch, ['year', 'format', 'fileName', 'lineCount', 'timeCreated']),
  totalEur: toEuros(batch.cents),
});

const readYear = ({ date }: Difference): number => Number(date.slice(0, 4));

/** An order to the treasury is for one fiscal year, and so is a DATEV file. */
async function planBatch(context: TenantContext, settings: HandoverSettings, isPreview: boolean): Promise<Plan> {
  const pending = await findPending(context.db, settings.startDate);
  const year = min(pending.differences, readYear) ?? null;
  const [ofYear, later] = partition(pending.differences, (one) => readYear(one) === year);
  const debtors = await readDebtors(context.db, ofYear);
  const differences = await addReferences(context, ofYear, debtors, isPreview);
  const lines = await buildLines(differences, debtors);
  const amounts = ofYear.map(({ charge, part, reference, cents }) => [charge.pk, part, reference, cents]);
  return {
    year,
    differences,
    lines,
    finishedPks: difference(
      pending.chargePks,
      later.map(({ charge }) => charge.pk),
    ),
    hasMore: pending.isCutShort || later.length > 0,
    obstacles: settings.format === 'datev' && lines.length > 0 ? listDatevObstacles(lines, settings) : [],
    fingerprint: digestOf(JSON.stringify([settings.version, amounts])),
  };
}

function listWarnings({ tenant }: TenantContext, settings: HandoverSettings, lines: readonly BatchLine[]): string[] {
  const unassigned = lines.filter(({ budgetAccount }) => !budgetAccount).length;
  const fields = settings.format === 'csv' ? settings.columns.map(({ field }) => field) : [];
  const unnumbered = uniq(lines.filter(({ debtorNumber }) => !debtorNumber).map(({ customerId }) => customerId)).length;
  return [
    lines.length > 0 &&
      !tenant.settings.cashReferencePattern &&
      'Unter „Mandant verwalten“ ist kein Kassenzeichen eingerichtet. An seiner Stelle steht die Nummer der Rechnung oder Buchung.',
    unassigned > 0 &&
      `${formatCount(unassigned, 'Posten hat', 'Posten haben')} keine Haushaltsstelle; für neue Buchungen tragen Sie sie am Buchungsobjekt oder in der Entgeltordnung ein.`,
    unnumbered > 0 &&
      fields.includes('debtorNumber') &&
      `${formatCount(unnumbered, 'Kunde hat', 'Kunden haben')} keine Debitorennummer.`,
  ].filter((warning) => warning !== false);
}

export async function previewBatch(context: TenantContext): Promise<HandoverPreview> {
  const settings = await readSettings(context.db);
  const plan = await planBatch(context, settings, true);
  return {
    ...pick(plan, ['year', 'hasMore', 'obstacles', 'fingerprint']),
    format: settings.format,
    lines: plan.lines.map((line) => ({
      ...pick(line, ['kind', 'reference', 'documentNumber', 'date', 'name', 'text', 'budgetAccount']),
      amountEur: toEuros(line.cents),
    })),
    totalEur: toEuros(sumBy(plan.lines, ({ cents }) => cents)),
    warnings: listWarnings(context, settings, plan.lines),
  };
}

export const createBatch = (outer: TenantContext, seenFingerprint?: string): Promise<BatchHead> =>
  inTransaction(outer, async (context) => {
    const { db, tenant } = context;
    await assertNotPaused(db);
    const settings = await lockSettings(db);
    const { year, differences, lines, finishedPks, obstacles, fingerprint } = await planBatch(context, settings, false);
    if (year === null || lines.length === 0) throw new Problem('handover.nothingPending');
    if (fingerprint !== (seenFingerprint ?? fingerprint))
      throw new Problem('entity.stale', {
        detail: 'Seit der Vorschau hat sich etwas geändert. Es wurde nichts übergeben.',
      });
    if (obstacles.length > 0) throw new Problem('handover.incomplete', { detail: obstacles.join(' ') });

    const batch = { sequence: await takeNumbers(db, 'handover', 0, 1), year, timeCreated: Date.now(), lines };
    const file = await (settings.format === 'datev' ? writeDatevFile : writeCsvFile)(batch, settings);
    const row = {
      ...pick(batch, ['sequence', 'year', 'timeCreated']),
      ...pick(file, ['fileName', 'mediaType']),
      format: settings.format,
      lineCount: lines.length,
      cents: sumBy(lines, ({ cents }) => cents),
      fileBlobPk: await storeBlob(db, file.content, 'text/csv'),
      cover: toJson(draftCover(tenant, settings.treasuryName, batch, file)),
      coverBlobPk: null,
    };
    const batchPk = await db.insert(batchesTable, [row]);
    await db.insert(
      entriesTable,
      differences.map(({ charge, part, reference, cents, taxCents }) => ({
        batchPk,
        chargePk: charge.pk,
        part,
        reference: defined(reference),
        cents,
        taxCents,
      })),
    );
    for (const pks of chunk(finishedPks, 5000))
      await db.from(chargesTable).whereIn('pk', pks).update({ awaitsHandover: 0 });
    const note = `Nr. ${row.sequence}: ${formatCount(lines.length, 'Posten', 'Posten')} über ${formatCents(row.cents)}`;
    await recordHistory(context, [{ action: 'treasury.handedOver', subjectId: String(row.sequence), note }]);
    return row;
  });

export async function getBatch(db: TenantDb, id: string): Promise<BatchRow> {
  const batch = await db
    .from(batchesTable)
    .where({ sequence: /^\d{1,9}$/.test(id) ? Number(id) : 0 })
    .first();
  if (!batch) throw notFound('Diese Übergabe gibt es nicht.');
  return batch;
}

export const nameCover = ({ sequence }: BatchHead): string => `Annahmeanordnung-${sequence}.pdf`;

/** Sets it when it is first needed. Of copies made at once the first stored wins. */
export async function readCover(outer: TenantDb, batch: BatchRow): Promise<Buffer> {
  if (batch.coverBlobPk) return readBlob(outer, batch.coverBlobPk);
  const pdf = defined(await renderPdf({ paper: fromJson(batch.cover), logo: null }));
  return outer.transaction(async (db) => {
    const row = (): Query<BatchRow> => db.from(batchesTable).where({ pk: batch.pk });
    const [blobPk] = await row().forUpdate().pluck('coverBlobPk');
    if (blobPk) return readBlob(db, blobPk);
    await row().update({ coverBlobPk: await storeBlob(db, pdf, 'application/pdf') });
    return pdf;
  });
}
