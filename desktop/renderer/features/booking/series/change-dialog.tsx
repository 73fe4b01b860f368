import { HTMLSelect } from '@blueprintjs/core';
import { pick } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Booking } from '#common/api/booking/bookings.ts';
import { SeriesChange, type SeriesDetails } from '#common/api/booking/series.ts';
import { defined } from '#common/defined.ts';
import { formatCount, formatPeriod } from '#common/domain/format.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { latestEndOf } from '#common/domain/recurrence.ts';
import { localDateOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { FeeGroupField } from '#desktop/renderer/components/fee-group-field.tsx';
import {
  DateField,
  Field,
  FieldRow,
  FormDialog,
  InstantField,
  optionsOf,
  SelectField,
  SwitchField,
  TextField,
  useApi,
  useApiMutation,
  useIsUnanswered,
  usePermissions,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { useEndFollowingStart } from '../bookings/editor/time-section.tsx';
import { OutcomePreview } from './outcome-preview.tsx';
import { usePreviewBody } from './use-preview-body.ts';

const SCOPES = optionsOf<SeriesChange['scope']>({
  date: 'Nur diesen Termin',
  following: 'Diesen und die folgenden',
  all: 'Alle kommenden Termine',
});

const CHANGED_MEANWHILE =
  'Die Serie oder der gewählte Termin wurde inzwischen geändert. Bitte prüfen Sie Ihre Angaben und speichern Sie erneut.';

const NO_EXTENDING = 'Verlängern kann nur, wer Buchungen erstellen darf.';

interface Props {
  details: SeriesDetails;
  team: string;
  /** The dates that can still be changed. There is at least one. */
  upcoming: Booking[];
  /** The date whose row it was opened from. */
  chosen?: Booking;
  onClose: () => void;
}

const valuesOf = (date: Booking): Partial<SeriesChange> => ({
  bookingId: date.id,
  feeGroupId: date.feeGroupId,
  ...intervalOf(date),
  bookableItems: date.bookableItems.map((item) => pick(item, ['bookableId', 'amount'])),
});

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** What was left as the form showed it is not sent, so that each date keeps its own room and time. */
function bodyOf(
  { bookableItems, timeBegin, timeEnd, feeGroupId, ...values }: SeriesChange,
  date: Booking,
): SeriesChange {
  const isMoved = timeBegin !== date.timeBegin || timeEnd !== date.timeEnd;
  return {
    ...values,
    ...(feeGroupId !== date.feeGroupId && { feeGroupId }),
    ...(isMoved && { timeBegin, timeEnd }),
    ...(!isSame(bookableItems, valuesOf(date).bookableItems) && { bookableItems }),
  };
}

export function Times(): ReactNode {
  useEndFollowingStart();
  return (
    <FieldRow>
      <InstantField name="timeBegin" />
      <InstantField name="timeEnd" defaultTime="24:00" />
    </FieldRow>
  );
}

export function ChangeDialog({ details, team, upcoming, chosen, onClose }: Props): ReactNode {
  const tenantId = useTenantId();
  const params = { tenantId, id: details.id };
  /** The chosen date as it was when the form took its values. */
  const [date, setDate] = useState(chosen ?? defined(upcoming[0]));
  const [shownEnd, setShownEnd] = useState(details.repeatUntil);
  const mayExtend = usePermissions().may('manageBookings', 'create');
  const form = useSchemaForm(SeriesChange, {
    check: ({ repeatUntil = shownEnd }) => ({ repeatUntil: !mayExtend && repeatUntil > shownEnd && NO_EXTENDING }),
    values: {
      scope: chosen ? 'following' : 'all',
      team,
      ...valuesOf(date),
      ...pick(details, ['repeatUntil', 'version']),
    },
  });
  const values = useWatch({ control: form.control }) as SeriesChange;
  const current = upcoming.find(({ id }) => id === date.id) ?? defined(upcoming[0]);
  const isOutdated = !isSame(valuesOf(current), valuesOf(date));
  const save = useApiMutation('PUT /api/{tenantId}/recurring-bookings/{id}', {
    success: ({ dates }) =>
      dates.length > 0 ? `Serie geändert: ${formatCount(dates.length, 'Termin', 'Termine')}` : 'Serie geändert',
    failure: false,
  });
  const isUnanswered = useIsUnanswered(save, values);

  /** Fills the form from the series as it is now. A typed end stays, and a chosen room where it fits the date. */
  function choose(next: Booking): void {
    const { bookableItems, feeGroupId } = bodyOf(values, date);
    const keepsRoom = bookableItems?.length === next.bookableItems.length;
    const repeatUntil = values.repeatUntil === shownEnd ? details.repeatUntil : values.repeatUntil;
    form.reset({
      ...values,
      ...valuesOf(next),
      ...(keepsRoom && { bookableItems }),
      ...(feeGroupId !== undefined && { feeGroupId }),
      repeatUntil,
      version: details.version,
    });
    setShownEnd(details.repeatUntil);
    setDate(next);
  }

  async function submit(typed: SeriesChange): Promise<unknown> {
    if (isUnanswered && save.variables) return save.mutateAsync(save.variables);
    const change = bodyOf(typed, date);
    const movesDates = change.timeBegin !== undefined || change.bookableItems !== undefined;
    if (typed.version !== details.version || (isOutdated && movesDates)) {
      choose(current);
      throw new Problem('entity.stale', { detail: CHANGED_MEANWHILE });
    }
    const seenDates = upcoming.map((seen) => pick(seen, ['id', 'version']));
    return save.mutateAsync({ params, body: { ...change, seenDates } });
  }

  const body = usePreviewBody(SeriesChange, bodyOf(values, date));
  const preview = useApi(
    'PUT /api/{tenantId}/recurring-bookings/{id}',
    { params, query: { simulate: true }, body: body ?? values },
    { enabled: body !== null && !isUnanswered && !save.isSuccess, keepPrevious: true },
  );

  const bookables = useApi('GET /api/{tenantId}/bookables', { params: { tenantId } }).data ?? [];
  const optionsFor = ({
    bookableId,
    bookable,
  }: Booking['bookableItems'][number]): { value: string; label: string }[] => [
    { value: bookableId, label: bookable.title },
    ...bookables
      .filter(({ id, allowRecurringBooking }) => allowRecurringBooking && id !== bookableId)
      .map(({ id, title }) => ({ value: id, label: title })),
  ];
  const firstDay = localDateOf(details.firstTimeBegin);

  return (
    <FormDialog title="Serie ändern" size="large" className="series-dialog" {...{ form, onClose }} onSubmit={submit}>
      <FieldRow>
        <Field<string> name="bookingId">
          {({ control }) => (
            <HTMLSelect
              fill
              {...control}
              options={upcoming.map((option) => ({ value: option.id, label: formatPeriod(option) }))}
              value={current.id}
              onChange={({ target }) => choose(defined(upcoming[target.selectedIndex]))}
            />
          )}
        </Field>
        <SelectField name="scope" options={SCOPES} hint="Vergangene Termine bleiben, wie sie sind." />
      </FieldRow>
      <Times key={`${date.id} ${date.version}`} />
      <FieldRow>
        {date.bookableItems.map((item, index) => (
          <SelectField key={index} name={`bookableItems.${index}.bookableId`} options={optionsFor(item)} />
        ))}
        <DateField
          name="repeatUntil"
          label="Ende der Serie"
          min={firstDay}
          max={mayExtend ? latestEndOf(firstDay) : details.repeatUntil}
          hint={!mayExtend && NO_EXTENDING}
        />
        <FeeGroupField emptyLabel="Wie beim Kunden" />
      </FieldRow>
      <TextField name="team" />
      <FieldRow>
        <SwitchField isCheckbox name="keepPrices" />
        <SwitchField isCheckbox name="isAvailableOnly" label="Termine mit Konflikt auslassen" />
      </FieldRow>
      <OutcomePreview source={body && preview} />
    </FormDialog>
  );
}
