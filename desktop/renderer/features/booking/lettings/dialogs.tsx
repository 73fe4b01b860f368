import { Callout, Switch } from '@blueprintjs/core';
import { useRef, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import * as Type from 'typebox';
import type { Booking } from '#common/api/booking/bookings.ts';
import { ContractInput, StatementInput, type Statement } from '#common/api/booking/lettings.ts';
import { date } from '#common/api/schema.ts';
import { formatDateTime, formatEuros, formatPeriod } from '#common/domain/format.ts';
import { listStatementRows, OPTION_REMINDER_DAYS } from '#common/domain/lettings.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { yieldToNewAmount } from '#desktop/renderer/features/accounting/ledger/claim.ts';
import {
  DateField,
  FieldRow,
  FormDialog,
  MoneyField,
  optionsOf,
  SelectField,
  TextAreaField,
  useApi,
  useApiMutation,
  useCatchUp,
  useSchemaForm,
  useToday,
} from '#desktop/renderer/kit.ts';
import { locate, useLetting, type LettingProps } from './use-letting.ts';

type DialogProps = LettingProps & { onClose: () => void };

const USUAL_OPTION_DAYS = 14;

const OptionInput = Type.Object({ until: date('Option bis') });

const describeMailing = ({ mail }: Booking, what: string): string =>
  mail ? `${what} geht per E-Mail an ${mail}.` : 'Die Buchung hat keine E-Mail-Adresse, deshalb wird nichts gesendet.';

export function OptionDialog({ booking, letting, onClose }: DialogProps): ReactNode {
  const today = useToday();
  const usual = addDays(today, USUAL_OPTION_DAYS);
  const latest = booking.timeBegin === null ? undefined : addDays(localDateOf(booking.timeBegin), -1);
  const form = useSchemaForm(OptionInput, {
    values: { until: letting.optionUntil ?? (latest && latest < usual ? latest : usual) },
  });
  const save = useApiMutation('PUT /api/{tenantId}/bookings/{id}/letting/option', {
    success: 'Option gesetzt',
    failure: false,
  });
  return (
    <FormDialog
      title="Option setzen"
      size="small"
      {...{ form, onClose }}
      onSubmit={({ until }) =>
        yieldToNewAmount(
          save.mutateAsync({ params: locate(booking), body: { until, expectedUntil: letting.optionUntil } }),
          'Die Frist wurde nicht gespeichert.',
        )
      }
    >
      <DateField name="until" isRequired min={today} max={latest} />
      <span className="muted">
        {OPTION_REMINDER_DAYS} Tage vorher werden beide Seiten erinnert. Ohne Vertrag oder Freigabe wird der Termin nach
        diesem Tag wieder frei. {describeMailing(booking, 'Die Frist')}
      </span>
    </FormDialog>
  );
}

const BOOKING_CHANGED = new Problem('entity.stale', {
  detail:
    'Jemand anderes hat die Buchung inzwischen geändert. Bitte prüfen Sie Zeit und Preis, und stellen Sie den Vertrag dann aus.',
}).document;

export function ContractDialog({ onClose, ...opened }: DialogProps): ReactNode {
  const { data: booking = opened.booking } = useApi('GET /api/{tenantId}/bookings/{id}', {
    params: locate(opened.booking),
  });
  const { data: letting = opened.letting } = useLetting(booking);
  const { contract, depositEur } = letting;
  const asksForDeposit = depositEur === 0 && booking.can.manageMoney;
  const values = {
    agreements: contract?.agreements ?? '',
    depositEur: (asksForDeposit && contract?.depositEur) || null,
    version: booking.version,
  };
  const form = useSchemaForm(ContractInput, { values });
  useCatchUp<ContractInput>(form, values, BOOKING_CHANGED);
  const issue = useApiMutation('POST /api/{tenantId}/bookings/{id}/letting/contract', {
    success: 'Vertrag ausgestellt',
    failure: false,
  });
  const seenId = useRef(contract?.fileId ?? '');
  const isRefused = form.status.problem?.code === 'entity.stale';

  function submit(typed: ContractInput): Promise<unknown> {
    // The refusal has shown the colleague's contract.
    if (isRefused) seenId.current = contract?.fileId ?? '';
    return issue.mutateAsync({ params: locate(booking), body: { ...typed, expectedFileId: seenId.current } });
  }

  return (
    <FormDialog title="Vertrag ausstellen" submitText="Ausstellen" {...{ form, onClose }} onSubmit={submit}>
      <span>
        {formatPeriod(booking)}
        <br />
        Preis: <strong>{formatEuros(booking.priceEur)}</strong>
        {depositEur > 0 && `, dazu ${formatEuros(depositEur)} Kaution`}
      </span>
      {isRefused && contract && (
        <Callout
          compact
          intent="warning"
          title={`Bisher gilt der Vertrag vom ${formatDateTime(contract.timeIssued)} Uhr`}
        >
          Kaution: {formatEuros(contract.depositEur)}. Besondere Vereinbarungen: {contract.agreements || 'keine'}
        </Callout>
      )}
      {asksForDeposit && (
        <MoneyField name="depositEur" hint="Sie wird berechnet, sobald der Vertrag geschlossen ist." />
      )}
      <TextAreaField name="agreements" rows={4} placeholder="etwa: Musik im Freien endet um 22 Uhr." />
      <span className="muted">
        {contract && 'Er ersetzt den bisherigen und muss neu angenommen werden. '}
        {describeMailing(booking, 'Der Link zum Vertrag')}
        {booking.state === 'requested' && ' Mit der Annahme ist die Buchung freigegeben.'}
      </span>
    </FormDialog>
  );
}

export function StatementRows({ statement }: { statement: Statement }): ReactNode {
  return (
    <table className="statement-rows">
      <tbody>
        {listStatementRows(statement).map(([label, amount], index) => (
          <tr key={index}>
            <th scope="row">{label}</th>
            <td>{amount}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function StatementDialog({
  statement,
  booking,
  letting,
  onClose,
}: DialogProps & { statement: Statement }): ReactNode {
  const today = useToday();
  const seen = { expectedRestEur: statement.restEur, version: letting.version };
  const form = useSchemaForm(StatementInput, { values: seen });
  const payout = useWatch({ control: form.control, name: 'payout' });
  const settle = useApiMutation('POST /api/{tenantId}/bookings/{id}/letting/statement', {
    success: 'Vermietung abgerechnet',
    failure: false,
  });
  const choosePayout = (isPaidOut: boolean): void =>
    form.reset(
      { ...seen, payout: isPaidOut ? { date: today, method: 'TRANSFER' } : undefined },
      { keepDefaultValues: true },
    );
  return (
    <FormDialog
      title="Endabrechnung"
      submitText="Abrechnen"
      {...{ form, onClose }}
      onSubmit={(body) =>
        yieldToNewAmount(settle.mutateAsync({ params: locate(booking), body }), 'Es wurde nichts abgerechnet.')
      }
    >
      <StatementRows statement={statement} />
      {statement.restEur > 0 && (
        <div className="field">
          <Switch
            label="Den Rest als ausgezahlt erfassen"
            checked={Boolean(payout)}
            onChange={({ target }) => choosePayout(target.checked)}
          />
        </div>
      )}
      {payout && (
        <FieldRow>
          <DateField name="payout.date" isRequired max={today} />
          <SelectField name="payout.method" options={optionsOf(paymentMethodLabels)} />
        </FieldRow>
      )}
      <span className="muted">
        {statement.restEur > 0 &&
          (payout
            ? 'Hier wird nur gebucht, kein Geld überwiesen. '
            : 'Der Rest steht dann unter „Offene Posten“ zur Erstattung an. ')}
        Zählerstände und Schäden lassen sich danach nicht mehr ändern. {describeMailing(booking, 'Die Abrechnung')}
      </span>
    </FormDialog>
  );
}
