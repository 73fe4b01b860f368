import { useNavigate } from '@tanstack/react-router';
import { useMemo, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Continuation, type SeriesDetails } from '#common/api/booking/series.ts';
import { formatCount } from '#common/domain/format.ts';
import { latestEndOf } from '#common/domain/recurrence.ts';
import { addDays } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import {
  DateField,
  FieldRow,
  FormDialog,
  SwitchField,
  useApi,
  useApiMutation,
  useCatchUp,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { seriesPathOf } from '../bookings/series-link.tsx';
import { OutcomePreview } from './outcome-preview.tsx';
import { usePreviewBody } from './use-preview-body.ts';

const CHANGED_MEANWHILE = new Problem('entity.stale', {
  detail:
    'Die Serie wurde inzwischen geändert oder schon fortgeführt. Bitte sehen Sie bei den Buchungen des Kunden nach, bevor Sie sie fortführen.',
}).document;

export function ContinuationDialog({ details, onClose }: { details: SeriesDetails; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId(), id: details.id };
  const navigate = useNavigate();
  const repeatFrom = addDays(details.repeatUntil, 1);
  const { repeatUntil, version } = details;
  const proposed = useMemo(
    () => ({ repeatFrom, repeatUntil: latestEndOf(repeatUntil), isAvailableOnly: false, version }),
    [repeatFrom, repeatUntil, version],
  );
  const form = useSchemaForm(Continuation, { values: proposed });
  useCatchUp(form, proposed, CHANGED_MEANWHILE);
  const values = useWatch({ control: form.control }) as Continuation;
  const body = usePreviewBody(Continuation, values);
  const preview = useApi(
    'POST /api/{tenantId}/recurring-bookings/{id}/continuation',
    { params, query: { simulate: true }, body: body ?? values },
    { enabled: body !== null, keepPrevious: true },
  );
  const save = useApiMutation('POST /api/{tenantId}/recurring-bookings/{id}/continuation', {
    success: ({ dates }) => `Serie fortgeführt: ${formatCount(dates.length, 'Termin', 'Termine')}`,
    failure: false,
  });

  async function submit(typed: Continuation): Promise<void> {
    const { recurringBookingId } = await save.mutateAsync({ params, body: typed });
    await navigate({ href: seriesPathOf(recurringBookingId) });
  }

  return (
    <FormDialog
      title="Serie fortführen"
      size="large"
      className="series-dialog"
      submitText="Fortführen"
      {...{ form, onClose }}
      onSubmit={submit}
    >
      <div className="muted">
        Es entsteht eine neue Serie im selben Rhythmus, zur selben Zeit und für denselben Kunden. Es gelten die
        aktuellen Preise; ein von Hand gesetzter Preis bleibt.
      </div>
      <FieldRow>
        <DateField name="repeatFrom" min={repeatFrom} />
        <DateField name="repeatUntil" min={repeatFrom} />
      </FieldRow>
      <SwitchField isCheckbox name="isAvailableOnly" />
      <OutcomePreview source={body && preview} />
    </FormDialog>
  );
}
