import { authorize } from '#backend/platform/authorize.ts';
import { readBlob } from '#backend/platform/files/blobs.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { handoverEndpoints } from '#common/api/accounting/handovers.ts';
import { findLastClosedDay } from '../ledger/periods.ts';
import { exportForAuditor } from './auditor-export.ts';
import {
  BATCH_COLUMNS,
  createBatch,
  getBatch,
  nameCover,
  presentBatch,
  previewBatch,
  readCover,
  type BatchHead,
} from './batches.ts';
import { closePeriod } from './closing.ts';
import { takeTreasuryPayments } from './payments.ts';
import { readSettings, saveSettings } from './settings.ts';
import { batchesTable } from './tables.ts';

export const handoverHandlers: Handlers<typeof handoverEndpoints> = {
  'GET /api/{tenantId}/handover-settings': (request) => {
    authorize(request, 'manageFinances', 'read');
    return readSettings(request.db);
  },
  'PUT /api/{tenantId}/handover-settings': (request) => {
    authorize(request, 'manageFinances', 'update');
    return saveSettings(request, request.body);
  },
  'GET /api/{tenantId}/handovers': (request) => {
    authorize(request, 'manageFinances', 'read');
    const rows = request.db.from(batchesTable).select(...BATCH_COLUMNS);
    const present = (batches: BatchHead[]): ReturnType<typeof presentBatch>[] => batches.map(presentBatch);
    return listOfRows({ rows, orderBy: ['sequence'], direction: 'desc', present }, request.query);
  },
  'GET /api/{tenantId}/handovers/preview': (request) => {
    authorize(request, 'manageFinances', 'read');
    return previewBatch(request);
  },
  'POST /api/{tenantId}/handovers': async (request) => {
    authorize(request, 'manageFinances', 'update');
    return presentBatch(await createBatch(request, request.body.fingerprint));
  },
  'GET /api/{tenantId}/handovers/{id}/file': async (request) => {
    authorize(request, 'manageFinances', 'read');
    const { fileName, mediaType, fileBlobPk } = await getBatch(request.db, request.params.id);
    return { fileName, mediaType, content: await readBlob(request.db, fileBlobPk) };
  },
  'GET /api/{tenantId}/handovers/{id}/cover': async (request) => {
    authorize(request, 'manageFinances', 'read');
    const batch = await getBatch(request.db, request.params.id);
    return { fileName: nameCover(batch), content: await readCover(request.db, batch) };
  },
  'POST /api/{tenantId}/treasury-payments': (request) => {
    authorize(request, 'manageFinances', 'update');
    return takeTreasuryPayments(request, request.body, request.query.simulate ?? false);
  },
  'GET /api/{tenantId}/closed-period': async (request) => {
    authorize(request, 'manageFinances', 'read');
    return { until: await findLastClosedDay(request.db) };
  },
  'POST /api/{tenantId}/closed-period': async (request) => {
    authorize(request, 'manageFinances', 'update');
    await closePeriod(request, request.body.until);
    return { until: request.body.until };
  },
  'GET /api/{tenantId}/auditor-export': async (request) => {
    authorize(request, 'manageFinances', 'read');
    return { fileName: 'Prüferexport.zip', content: await exportForAuditor(request, request.query) };
  },
};
