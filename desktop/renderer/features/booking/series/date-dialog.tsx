import { Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { AddedDate, type SeriesDetails } from '#common/api/booking/series.ts';
import { formatEuros, formatPeriod } from '#common/domain/format.ts';
import { daysOf, periodOn } from '#common/domain/recurrence.ts';
import { addDays, addMonths, localDateOf, type LocalDate } from '#common/domain/time.ts';
import { problemOf } from '#common/errors.ts';
import {
  FormDialog,
  useApi,
  useApiMutation,
  useIsUnanswered,
  useSchemaForm,
  useTenantId,
  useToday,
} from '#desktop/renderer/kit.ts';
import { Times } from './change-dialog.tsx';
import { usePreviewBody } from './use-preview-body.ts';

const ROUTE = 'POST /api/{tenantId}/recurring-bookings/{id}/dates';

/** The next day that was taken, or else the one with which the rule would go on. */
function proposeDay(details: SeriesDetails, today: LocalDate): LocalDate {
  const taken = details.skippedDates.find(({ date, cause }) => date > today && cause === 'taken');
  const beyond = { ...details, repeatUntil: addMonths(details.repeatUntil, 12) };
  const next = daysOf(beyond, localDateOf(details.firstTimeBegin)).find((day) => day > details.repeatUntil);
  return taken?.date ?? next ?? addDays(details.repeatUntil, 1);
}

export function DateDialog({
  details,
  day,
  onClose,
}: {
  details: SeriesDetails;
  day?: LocalDate;
  onClose: () => void;
}): ReactNode {
  const params = { tenantId: useTenantId(), id: details.id };
  const today = useToday();
  const first = { timeBegin: details.firstTimeBegin, timeEnd: details.firstTimeEnd };
  const form = useSchemaForm(AddedDate, { values: periodOn(first, day ?? proposeDay(details, today)) });
  const body = usePreviewBody(AddedDate, useWatch({ control: form.control }));
  const save = useApiMutation(ROUTE, {
    success: (date) => `Termin hinzugefügt: ${formatPeriod(date)}`,
    failure: false,
  });
  const isUnanswered = useIsUnanswered(save, body);
  const { data, error } = useApi(
    ROUTE,
    { params, query: { simulate: true }, body: body ?? first },
    { enabled: body !== null && !isUnanswered && !save.isSuccess },
  );
  return (
    <FormDialog
      title="Termin hinzufügen"
      submitText="Hinzufügen"
      {...{ form, onClose }}
      onSubmit={(typed) => save.mutateAsync({ params, body: typed })}
    >
      <Times />
      <output>
        {error ? (
          <Callout compact intent="danger">
            {problemOf(error).detail}
          </Callout>
        ) : (
          data && (
            <Callout compact intent={data.warnings.length > 0 ? 'warning' : 'success'}>
              {formatPeriod(data)} ist frei und kostet {formatEuros(data.priceEur)}. {data.warnings.join(' ')}
            </Callout>
          )
        )}
      </output>
    </FormDialog>
  );
}
