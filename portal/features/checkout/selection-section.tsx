import { useState, type ReactNode } from 'react';
import type { Basket } from '#common/api/booking/bookings.ts';
import type { OwnWaitingEntry } from '#common/api/booking/waiting-list.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { formatPeriod } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { problemOf } from '#common/errors.ts';
import { IconLine } from '#portal/components/icon.tsx';
import { Section } from '#portal/components/page.tsx';
import { Picture } from '#portal/components/picture.tsx';
import { ErrorNotice, Notice } from '#portal/components/states.tsx';
import { AmountPicker } from '../availability/amount-picker.tsx';
import { NextFreeTimes } from '../availability/next-free-times.tsx';
import { TimePicker } from '../availability/time-picker.tsx';
import type { Selection } from '../offers/basket.ts';
import { offerKinds } from '../offers/kinds.ts';
import { WaitingLink } from '../offers/waiting-link.tsx';
import type { Quote } from '../orders/use-quote.ts';
import { formatOfferEnd } from '../orders/waiting-entry.ts';

interface Props {
  offer: Offer;
  /** The item whose time mode decides the picker. */
  timed: Offer;
  basket: Basket;
  amount: number;
  period: Interval | null;
  quote: Quote;
  /** The entry of the waiting list whose offer is being taken up. Its time is fixed. */
  entry: OwnWaitingEntry | undefined;
  /** What is in the way may be the visitor's own order, whose answer was lost. */
  mayBeOwn: boolean;
  error: string | undefined;
  onChange: (change: Selection) => void;
}

export function SelectionSection({
  offer,
  timed,
  basket,
  amount,
  period,
  quote,
  entry,
  mayBeOwn,
  error,
  onChange,
}: Props): ReactNode {
  const [isChanging, setIsChanging] = useState(period === null);
  const choose = (next: Interval | null): void => onChange({ timeBegin: next?.timeBegin, timeEnd: next?.timeEnd });
  const problem = quote.error && problemOf(quote.error);
  const toggle = period && !entry && (
    <button type="button" className="link-button" aria-expanded={isChanging} onClick={() => setIsChanging(!isChanging)}>
      {isChanging ? 'Fertig' : 'Termin ändern'}
    </button>
  );

  return (
    <div id="choice" className="focus-target" tabIndex={-1} data-invalid={Boolean(error)}>
      <Section title="Ihre Auswahl" action={toggle}>
        <div className="chosen-offer">
          <Picture src={offer.imgUrl} sizes="6rem" icon={offerKinds[offer.type].icon} isEager />
          <div>
            <h3>{offer.title}</h3>
            {period ? (
              <IconLine icon="calendar">{formatPeriod(period)}</IconLine>
            ) : (
              <p className="muted">{offer.location}</p>
            )}
          </div>
        </div>
        {mayBeOwn ? (
          <Notice tone="warning" title="Ihre Buchung ist vielleicht schon angekommen">
            <p>Bitte senden Sie sie unten noch einmal ab. Dann sehen Sie, ob es geklappt hat.</p>
          </Notice>
        ) : problem?.code === 'checkout.unavailable' && period && !entry ? (
          <Notice tone="danger" title={problem.title}>
            <p>{problem.detail} Ihre Angaben bleiben erhalten.</p>
            <NextFreeTimes offer={timed} basket={basket} taken={period} onChange={choose} />
          </Notice>
        ) : (
          problem && <ErrorNotice error={quote.error} onRetry={quote.refetch} />
        )}
        {problem?.code === 'checkout.unavailable' && !mayBeOwn && !entry && (
          <WaitingLink {...{ offer, amount, period }} />
        )}
        {entry?.offeredUntil && !problem && (
          <Notice tone="success">Für Sie reserviert bis {formatOfferEnd(entry.offeredUntil)}</Notice>
        )}
        {error && !problem && <p className="field-error">{error}</p>}
        <AmountPicker
          offer={offer}
          period={period}
          value={amount}
          held={entry?.amount}
          onChange={(next) => onChange({ amount: next })}
        />
        {(isChanging || !period) && !entry && (
          <TimePicker offer={timed} basket={basket} value={period} onChange={choose} />
        )}
      </Section>
    </div>
  );
}
