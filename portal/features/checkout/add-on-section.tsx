import type { ReactNode } from 'react';
import type { Basket } from '#common/api/booking/bookings.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { Choice } from '#portal/components/fields.tsx';
import { Section } from '#portal/components/page.tsx';
import { Stepper } from '#portal/components/stepper.tsx';
import { remainingText, useLargestAmount, useRemaining } from '../availability/amount-picker.tsx';
import { OfferPrice } from '../offers/price.tsx';

interface AddOnProps {
  addOn: Offer;
  isMandatory: boolean;
  amount: number;
  held: number;
  period: Interval | null;
  onChange: (amount: number) => void;
}

function AddOn({ addOn, isMandatory, amount, held, period, onChange }: AddOnProps): ReactNode {
  const remaining = useRemaining(addOn, period, held);
  const most = useLargestAmount(addOn, remaining);
  const isGone = remaining === 0 || !addOn.isBookable;
  return (
    <li className="row apart add-on">
      <Choice
        type="checkbox"
        checked={amount > 0}
        disabled={isMandatory || (isGone && amount === 0)}
        onChange={(isChecked) => onChange(isChecked ? 1 : 0)}
      >
        {addOn.title} {isMandatory && <span className="badge">verpflichtend</span>}
        <span className="add-on-price small">
          <OfferPrice offer={addOn} />
          {isGone && <span className="muted"> · {remainingText(0)}</span>}
        </span>
      </Choice>
      {amount > 0 && !isMandatory && addOn.amount !== 1 && (
        <Stepper label={`Anzahl ${addOn.title}`} value={amount} most={most} onChange={onChange} />
      )}
    </li>
  );
}

interface Props {
  offer: Offer;
  addOns: Offer[];
  basket: Basket;
  /** How many of the offer the waiting list holds for this visitor. */
  held: number;
  period: Interval | null;
  onChange: (bookableId: string, amount: number) => void;
}

export function AddOnSection({ offer, addOns, basket, held, period, onChange }: Props): ReactNode {
  if (addOns.length === 0) return null;
  const isMandatory = ({ id }: Offer): boolean =>
    offer.checkoutBookableIds.some(({ bookableId, mandatory }) => mandatory && bookableId === id);
  // Held seats serve any ticket of their event.
  const sharesHold = (addOn: Offer): boolean => isMandatory(addOn) || (addOn.eventId ?? '') === offer.eventId;
  return (
    <Section title="Dazu buchen">
      <ul className="divided">
        {addOns.map((addOn) => (
          <AddOn
            key={addOn.id}
            addOn={addOn}
            period={period}
            isMandatory={isMandatory(addOn)}
            held={sharesHold(addOn) ? held : 0}
            amount={basket.find(({ bookableId }) => bookableId === addOn.id)?.amount ?? 0}
            onChange={(amount) => onChange(addOn.id, amount)}
          />
        ))}
      </ul>
    </Section>
  );
}
