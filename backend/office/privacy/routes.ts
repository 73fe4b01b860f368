import { inTenant, type Context } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { Download } from '#backend/platform/http/reply.ts';
import {
  countErasableBookings,
  type DataSubject,
  type Erasure,
  type Holdings,
  type privacyEndpoints,
} from '#common/api/office/privacy.ts';
import { localDateOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { eraseSubject } from './erase.ts';
import { copyOf } from './export.ts';
import { findSubject, numbersOf, presentHoldings } from './subject.ts';

const overview = async (request: Context & { query: DataSubject }): Promise<Holdings> =>
  presentHoldings(request, await findSubject(request, request.query.person));

async function copy(request: Context & { query: DataSubject }): Promise<Download> {
  const subject = await findSubject(request, request.query.person);
  // By number, which names nobody once the person is erased.
  if (subject.account)
    await recordHistory(request, [
      { action: 'privacy.exported', subjectId: 'person', note: `Konto Nr. ${subject.account.pk}` },
    ]);
  for (const traces of subject.traces)
    await recordHistory(inTenant(request, traces.tenant), [
      { action: 'privacy.exported', subjectId: 'person', note: numbersOf(traces) },
    ]);
  return { fileName: `Auskunft ${localDateOf(Date.now())}.json`, content: copyOf(request, subject) };
}

async function erase(request: Context & { body: Erasure }): Promise<Holdings> {
  const { person, expectedBookings } = request.body;
  const subject = await findSubject(request, person);
  if (
    expectedBookings !== undefined &&
    expectedBookings !== countErasableBookings(await presentHoldings(request, subject))
  )
    throw new Problem('entity.stale', {
      detail: 'Die Buchungen dieser Person haben sich inzwischen geändert. Bitte prüfen Sie den neuen Stand.',
    });
  await eraseSubject(request, subject);
  return presentHoldings(request, await findSubject(request, person));
}

export const privacyHandlers: Handlers<typeof privacyEndpoints> = {
  'GET /api/{tenantId}/privacy': overview,
  'GET /api/{tenantId}/privacy/export': copy,
  'POST /api/{tenantId}/privacy/erase': erase,
  'GET /api/privacy': overview,
  'GET /api/privacy/export': copy,
  'POST /api/privacy/erase': erase,
};
