import { Radio, RadioGroup } from '@blueprintjs/core';
import { sumBy } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { StaffRejection, type Booking, type ListedBooking } from '#common/api/booking/bookings.ts';
import { formatCount } from '#common/domain/format.ts';
import { formatCents, toCents, type Cents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { problemOf } from '#common/errors.ts';
import {
  client,
  Facts,
  Field,
  FormDialog,
  SwitchField,
  TextAreaField,
  useApiMutation,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { bookerOf, describeTime, itemsOf } from './booking-columns.tsx';
import { countBookings, decideInBulk, decisionLabel, rejectionWords } from './bulk.ts';
import './bookings.css';

/** Nothing is chosen beforehand, since either guess would cost someone money. */
function FeeFields({ feeCents }: { feeCents: Cents }): ReactNode {
  const cause = useWatch<StaffRejection, 'cause'>({ name: 'cause' });
  return (
    <>
      <Field<string> name="cause" label="Wer sagt ab?" hasOwnLabel>
        {({ value, onChange, label }) => (
          <RadioGroup
            className="stack rejection-cause"
            label={label}
            selectedValue={value ?? undefined}
            onChange={({ currentTarget }) => onChange(currentTarget.value)}
          >
            <Radio value="customer" label={`Der Kunde: ${formatCents(feeCents)} Stornogebühr`} />
            <Radio value="office" label="Die Verwaltung: keine Gebühr" />
          </RadioGroup>
        )}
      </Field>
      {cause === 'customer' && <SwitchField isCheckbox name="waivesFee" label="Stornogebühr erlassen" />}
    </>
  );
}

export function RejectDialog({
  bookings: chosen,
  onClose,
}: {
  bookings: ListedBooking[];
  onClose: () => void;
}): ReactNode {
  const [bookings, setBookings] = useState(chosen);
  const tenantId = useTenantId();
  const feeCents = sumBy(bookings, ({ feeIfCancelledEur }) => toCents(feeIfCancelledEur));
  const form = useSchemaForm(StaffRejection, {
    values: { reason: '' },
    check: ({ cause }) => ({ cause: feeCents > 0 && !cause && 'Bitte wählen Sie, wer absagt.' }),
  });
  const { verb, done } = rejectionWords(bookings);
  const label = decisionLabel(verb, bookings);
  const only = bookings.length === 1 ? bookings[0] : undefined;
  const rejectOne = useApiMutation('POST /api/{tenantId}/bookings/{id}/reject', {
    success: ({ id }) => `Buchung ${id} wurde ${done}.`,
    failure: false,
  });
  const rejectAll = useApiMutation('POST /api/{tenantId}/bookings/bulk-reject', { failure: false });

  /** After a refusal the dialog follows a change of the booking, but not of its state: a second click must not cancel. */
  async function rejectOnly({ id, version, state }: Booking, rejection: StaffRejection): Promise<void> {
    const params = { tenantId, id };
    try {
      await rejectOne.mutateAsync({ params, body: { ...rejection, version } });
    } catch (error) {
      if (problemOf(error).code === 'entity.stale') {
        const current = await client('GET /api/{tenantId}/bookings/{id}', { params });
        if (current.state === state) setBookings([current]);
      }
      throw error;
    }
  }

  async function reject(rejection: StaffRejection): Promise<unknown> {
    if (only && !only.folded) return rejectOnly(only, rejection);
    return decideInBulk(bookings, done, (selection) =>
      rejectAll.mutateAsync({ params: { tenantId }, body: { ...rejection, ...selection } }),
    );
  }

  const hasMail = bookings.some(({ mail, isUnproved, holdUntil }) => mail && !(isUnproved && holdUntil !== null));
  return (
    <FormDialog title={label} submitText={label} intent="danger" form={form} onSubmit={reject} onClose={onClose}>
      <Facts
        facts={
          only
            ? [
                only.folded
                  ? ['Serie', `${only.recurringBookingId}, ${bookerNameOf(only)}`]
                  : ['Buchung', `${only.id}, ${bookerOf(only)}`],
                ['Buchungsobjekte', itemsOf(only)],
                ['Zeitraum', describeTime(only)],
              ]
            : [['Auswahl', formatCount(countBookings(bookings), 'Buchung', 'Buchungen')]]
        }
      />
      {feeCents > 0 && <FeeFields feeCents={feeCents} />}
      <TextAreaField
        name="reason"
        hint={hasMail ? `Freiwillig. Sie steht in der E-Mail an ${only?.mail ?? 'die Buchenden'}.` : 'Freiwillig.'}
      />
    </FormDialog>
  );
}
