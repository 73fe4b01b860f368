import { Button, Callout } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { OnlinePayment } from '#common/api/booking/online-payments.ts';
import { awaitsDecision } from '#common/domain/booking-state.ts';
import { formatDateTime, formatEuros, formatTime } from '#common/domain/format.ts';
import { balanceEurOf } from '#common/domain/open-items.ts';
import {
  isOnlineProvider,
  isPayableOnline,
  paymentMethodLabels,
  providerNames,
} from '#common/domain/payment-methods.ts';
import { Chip, DetailsSection, Loaded, useApi, useApiMutation, useConfirm, type Tone } from '#desktop/renderer/kit.ts';
import { RefundDialog } from './refund-dialog.tsx';

const TONES: Record<OnlinePayment['state'], Tone> = {
  open: 'info',
  done: 'success',
  failed: 'neutral',
  uncertain: 'danger',
  cleared: 'neutral',
  tested: 'info',
};

const MARKS: Record<OnlinePayment['kind'], Record<OnlinePayment['state'], string>> = {
  payment: {
    open: 'begonnen',
    done: 'eingegangen',
    failed: 'fehlgeschlagen',
    uncertain: 'falscher Betrag',
    cleared: 'geklärt',
    tested: 'Test gelungen',
  },
  refund: {
    open: 'läuft',
    done: 'erstattet',
    failed: 'fehlgeschlagen',
    uncertain: 'Ausgang unklar',
    cleared: 'geklärt',
    tested: 'Test gelungen',
  },
};

function Entry({ booking, payment }: { booking: Booking; payment: OnlinePayment }): ReactNode {
  const { id, kind, state, provider, isTest, method, amountEur, refundableEur, message, timeCreated } = payment;
  const [isRefunding, setRefunding] = useState(false);
  const outcome = useApiMutation('POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/outcome');
  const clearing = useApiMutation('POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/clear');
  const confirm = useConfirm();
  const params = { tenantId: booking.tenantId, id: booking.id, paymentId: id };
  const decide = (wasRefunded: boolean) => (): void => outcome.mutate({ params, body: { wasRefunded } });
  async function askAndClear(): Promise<void> {
    const question = `Haben Sie die Zahlung bei ${providerNames[provider]} geprüft und Geld, das eingegangen ist, erfasst oder zurückgezahlt? Die Markierung selbst verbucht nichts.`;
    if (await confirm({ title: 'Als geklärt markieren', message: question, confirm: 'Markieren' }))
      clearing.mutate({ params });
  }
  const way = [
    formatDateTime(timeCreated),
    providerNames[provider] + (isTest ? ' (Test)' : ''),
    method && paymentMethodLabels[method],
  ];
  return (
    <li>
      {kind === 'refund' ? 'Erstattung' : 'Zahlung'} über {formatEuros(amountEur)}{' '}
      <Chip tone={TONES[state]}>{MARKS[kind][state]}</Chip>
      <div className="muted">{way.filter(Boolean).join(' · ')}</div>
      {state !== 'failed' && <div className="muted code">{id}</div>}
      {message && <div>{message}</div>}
      {state === 'tested' && <div>Im Testbetrieb wird nichts verbucht.</div>}
      {booking.can.manageMoney && refundableEur > 0 && (
        <Button size="small" className="no-print" icon="undo" text="Erstatten..." onClick={() => setRefunding(true)} />
      )}
      {booking.can.manageMoney && kind === 'refund' && state === 'uncertain' && (
        <div className="row no-print">
          Laut {providerNames[provider]}:
          <Button size="small" text="Wurde erstattet" onClick={decide(true)} />
          <Button size="small" text="Wurde nicht erstattet" onClick={decide(false)} />
        </div>
      )}
      {booking.can.manageMoney && kind === 'payment' && state === 'uncertain' && (
        <Button
          size="small"
          className="no-print"
          icon="tick"
          text="Als geklärt markieren"
          onClick={() => void askAndClear()}
        />
      )}
      {isRefunding && <RefundDialog {...{ booking, payment }} onClose={() => setRefunding(false)} />}
    </li>
  );
}

export function OnlinePaymentsSection({ booking }: { booking: Booking }): ReactNode {
  const { tenantId, id, holdUntil, isUnproved, isPayed, can } = booking;
  const params = { tenantId, id };
  const payments = useApi('GET /api/{tenantId}/bookings/{id}/online-payments', { params });
  const link = useApiMutation('POST /api/{tenantId}/bookings/{id}/online-payments/link', {
    success: `Der Zahlungslink geht an ${booking.mail}.`,
  });
  const check = useApiMutation('POST /api/{tenantId}/bookings/{id}/online-payments/check', {
    success: 'Der Stand wurde beim Anbieter abgefragt.',
  });
  const entries = payments.data ?? [];
  if (!isOnlineProvider(booking.paymentProvider) && entries.length === 0) return null;

  const needsTransfer = balanceEurOf(booking) < 0 && entries.some(({ provider }) => provider === 'pmPayment');
  const mayLink = can.update && booking.mail !== '' && isPayableOnline(booking);
  const mayCheck =
    can.update &&
    !isPayed &&
    entries.some((entry) => entry.kind === 'payment' && !['done', 'tested'].includes(entry.state));
  return (
    <DetailsSection title="Online-Zahlung">
      <div className="stack">
        {holdUntil !== null && !isUnproved && (
          <Callout compact intent="primary">
            Wartet bis {formatTime(holdUntil)} Uhr auf die Zahlung und wird mit ihr von selbst freigegeben.
          </Callout>
        )}
        {needsTransfer && (
          <Callout compact intent="warning">
            pmPayment kann nicht erstatten. Bitte überweisen Sie den Betrag und erfassen Sie die Erstattung.
          </Callout>
        )}
        {payments.data?.length === 0 && (
          <span className="muted">
            {awaitsDecision(booking) && !isUnproved
              ? 'Der Zahlungslink geht mit der Freigabe hinaus.'
              : 'Es wurde keine Zahlung begonnen.'}
          </span>
        )}
        <Loaded source={payments}>
          {() =>
            entries.length > 0 && (
              <ul className="booking-entries">
                {entries.map((payment) => (
                  <Entry key={payment.id} {...{ booking, payment }} />
                ))}
              </ul>
            )
          }
        </Loaded>
        {(mayLink || mayCheck) && (
          <div className="row no-print">
            {mayLink && (
              <Button size="small" icon="envelope" text="Zahlungslink senden" onClick={() => link.mutate({ params })} />
            )}
            {mayCheck && (
              <Button
                size="small"
                icon="refresh"
                text="Stand abfragen"
                active={check.isPending}
                onClick={() => check.mutate({ params })}
              />
            )}
          </div>
        )}
      </div>
    </DetailsSection>
  );
}
