import { useState, type ReactNode } from 'react';
import { DateReturn, type PublicStatus } from '#common/api/booking/self-service.ts';
import { formatEuros } from '#common/domain/format.ts';
import { isUnreachable } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { api, queryClient } from '#portal/api.ts';
import { Choice } from '#portal/components/fields.tsx';
import { useForm } from '#portal/components/form.tsx';
import { ErrorNotice, Notice } from '#portal/components/states.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { describeShown } from '../orders/cancellation-note.tsx';
import { countDates } from './dates.tsx';

const reload = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ['my-bookings'] });

interface Props<Date> {
  tenantId: string;
  dates: Date[];
  renderDate: (date: Date) => ReactNode;
}

/** A list of dates, of which a signed-in visitor chooses some and gives them back. */
export function ReturnableDates<
  Date extends Pick<PublicStatus, 'id' | 'isCancellable' | 'feeIfCancelledEur' | 'checksum'>,
>({ tenantId, dates, renderDate }: Props<Date>): ReactNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const returnable = dates.filter(({ isCancellable }) => isCancellable);
  const chosen = returnable.filter(({ id }) => ticked.includes(id));
  const areAllChosen = chosen.length === returnable.length;
  const { expectedFeeEur, expectedChecksum } = describeShown(chosen);
  const form = useForm({
    initial: {},
    check: () => checkForm(DateReturn, { ids: chosen.map(({ id }) => id), expectedFeeEur, expectedChecksum }),
    async send(body) {
      try {
        await api('POST /api/{tenantId}/mybookings/reject', { params: { tenantId }, body });
      } catch (error) {
        // After a refusal the list shows the dates as they are now. After a lost answer it stays, for the same button to fetch it.
        if (!isUnreachable(error)) await reload();
        throw error;
      }
      showToast(`${countDates(body.ids)} zurückgegeben`);
      setTicked([]);
      await reload();
    },
  });

  return (
    <form className="stack" noValidate onSubmit={form.submit}>
      {returnable.length > 0 && (
        <div className="row apart">
          <p className="muted small">Wählen Sie, was Sie zurückgeben möchten.</p>
          {returnable.length > 1 && (
            <button
              type="button"
              className="link-button"
              onClick={() => setTicked(areAllChosen ? [] : returnable.map(({ id }) => id))}
            >
              {areAllChosen ? 'Keinen wählen' : 'Alle wählen'}
            </button>
          )}
        </div>
      )}
      <ul className="series-dates" aria-label="Termine">
        {dates.map((date) => (
          <li key={date.id}>
            {returnable.length === 0 ? (
              renderDate(date)
            ) : (
              <Choice
                type="checkbox"
                disabled={!date.isCancellable}
                checked={chosen.includes(date)}
                onChange={(isOn) => setTicked(isOn ? [...ticked, date.id] : ticked.filter((id) => id !== date.id))}
              >
                {renderDate(date)}
              </Choice>
            )}
          </li>
        ))}
      </ul>
      {(chosen.length > 0 || form.failure != null) && (
        <div className="date-return stack-small">
          {form.failure != null && <ErrorNotice error={form.failure} />}
          {expectedFeeEur > 0 ? (
            <Notice tone="warning" title={`Die Rückgabe kostet ${formatEuros(expectedFeeEur)}`}>
              Was schon gezahlt ist, wird darauf angerechnet.
            </Notice>
          ) : (
            <p className="small">Die Rückgabe ist kostenfrei. Die Zeit ist sofort für andere buchbar.</p>
          )}
          <button className="button danger" aria-busy={form.isSending} disabled={chosen.length === 0}>
            {countDates(chosen)} zurückgeben
          </button>
        </div>
      )}
    </form>
  );
}
