import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { BookableType } from '#common/api/offers/bookables.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import { listQuestionsFor } from '#common/domain/questions.ts';
import { useApi, useCapability, useTenantId } from '#desktop/renderer/kit.ts';
import { useQuestions } from './use-questions.ts';

/** In an offer's form. The questions themselves are kept in one place, since most halls share them. */
export function QuestionsOfOffer({ offer }: { offer: { id?: string | null; type: BookableType } }): ReactNode {
  const { data: bookables = [] } = useApi('GET /api/{tenantId}/bookables', { params: { tenantId: useTenantId() } });
  const all = useQuestions();
  if (!useCapability('questions') && all.length === 0) return null;
  const own = listQuestionsFor(all, [{ id: offer.id ?? '', type: offer.type }], hierarchyOf(bookables));
  const labels = own.map(({ label, isInternal }) => (isInternal ? `${label} (intern)` : label));
  return (
    <div className="field">
      <span className="field-label">Eigene Felder</span>
      <div>
        {labels.join(', ') || 'Keine'} · <Link to="/admin/eigene-felder">Felder bearbeiten</Link>
      </div>
    </div>
  );
}
