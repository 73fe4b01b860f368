import type { Column } from '#backend/platform/http/csv.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import {
  MOST_TRIAL_CUSTOMERS,
  type feeChangeEndpoints,
  type FeeTrial,
  type TrialRow,
} from '#common/api/office/fee-changes.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { workbookOf } from '../exports/workbook.ts';
import { enactSchedule, previewRepricing } from './repricing.ts';
import { trySchedule } from './trial.ts';

type SheetRow = TrialRow & { kind: string };

const columns: Column<SheetRow>[] = [
  { header: 'Summe je', cell: ({ kind }) => kind },
  { header: 'Name', cell: ({ name }) => name },
  { header: 'Kundennummer', cell: ({ kind, id }) => (kind === 'Kunde' ? (id ?? '') : '') },
  { header: 'Buchungen', cell: ({ bookings }) => ({ count: bookings }) },
  { header: 'Bisher', cell: ({ oldEur }) => ({ euros: oldEur }) },
  { header: 'Neu', cell: ({ newEur }) => ({ euros: newEur }) },
  { header: 'Unterschied', cell: ({ oldEur, newEur }) => ({ euros: toEuros(toCents(newEur) - toCents(oldEur)) }) },
];

const listSheetRows = (trial: FeeTrial): SheetRow[] => [
  { ...trial, kind: 'Zeitraum', id: null, name: 'Alle Buchungen' },
  ...trial.byGroup.map((row) => ({ ...row, kind: 'Tarifgruppe' })),
  ...trial.byBookable.map((row) => ({ ...row, kind: 'Buchungsobjekt' })),
  ...trial.byCustomer.map((row) => ({ ...row, kind: 'Kunde' })),
];

export const feeChangeHandlers: Handlers<typeof feeChangeEndpoints> = {
  'GET /api/{tenantId}/fee-schedules/{id}/trial': (request) =>
    trySchedule(request, request.params.id, request.query, MOST_TRIAL_CUSTOMERS),
  'GET /api/{tenantId}/fee-schedules/{id}/trial/export': async (request) => {
    const { params, query } = request;
    const leaving = new AbortController();
    request.http.res.once('close', () => leaving.abort());
    const batches = [listSheetRows(await trySchedule(request, params.id, query))];
    return {
      fileName: `Proberechnung ${query.startDate} bis ${query.endDate}.xlsx`,
      content: await workbookOf({ sheetName: 'Proberechnung', columns, batches }, leaving.signal),
    };
  },
  'GET /api/{tenantId}/fee-schedules/{id}/repricing': (request) => previewRepricing(request, request.params.id),
  'POST /api/{tenantId}/fee-schedules/{id}/enact': (request) => enactSchedule(request, request.params.id, request.body),
};
