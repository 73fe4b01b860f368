import { uniq } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { DocumentKind } from '#common/domain/documents.ts';
import { listNamedQuestions } from '#common/domain/questions.ts';
import { bookingIdsOf, type Draft } from './letter.ts';
import { templateOf } from './templates.ts';

declare module '#backend/platform/hooks.ts' {
  interface Hooks {
    /** Reads many bookings at once, and answers what any of them say to the questions. */
    loadTemplateFields(
      db: TenantDb,
      questionIds: readonly string[],
      bookingIds: readonly string[],
    ): Promise<(bookingIds: readonly string[]) => Record<string, string>>;
  }
}

/** A document is never erased, so it keeps only those of its bookings' own fields that its template prints. */
export async function addTemplateFields(
  { db, tenant, services }: TenantContext,
  kind: DocumentKind,
  drafts: Draft[],
): Promise<Draft[]> {
  const questionIds = listNamedQuestions(templateOf(tenant.settings, kind));
  if (questionIds.length === 0) return drafts;
  const bookingIds = uniq(drafts.flatMap(({ lines }) => bookingIdsOf(lines)));
  const findFields = await services.hooks.loadTemplateFields(db, questionIds, bookingIds);
  return drafts.map((draft) => ({ ...draft, fields: findFields(bookingIdsOf(draft.lines)) }));
}
