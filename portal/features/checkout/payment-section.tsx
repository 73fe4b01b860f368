import type { ReactNode } from 'react';
import type { PaymentApp } from '#common/api/people/tenants.ts';
import { HOLD_MINUTES, isOnlineProvider } from '#common/domain/payment-methods.ts';
import { Choice } from '#portal/components/fields.tsx';
import { Section } from '#portal/components/page.tsx';

interface Props {
  apps: PaymentApp[];
  value: PaymentApp['id'] | undefined;
  /** The office must still release the booking. */
  isRequest: boolean;
  isBilledCollectively: boolean;
  hasMail: boolean;
  onChange: (id: PaymentApp['id']) => void;
}

export function PaymentSection({ apps, value, isRequest, isBilledCollectively, hasMail, onChange }: Props): ReactNode {
  return (
    <Section title="Zahlungsart">
      {apps.length === 0 ? (
        <p>{isBilledCollectively ? 'Die Buchung kommt auf die nächste Sammelrechnung.' : 'Sie bezahlen vor Ort.'}</p>
      ) : (
        <fieldset className="stack-small" aria-label="Zahlungsart">
          {apps.map(({ id, title, isTest }) => (
            <Choice
              key={id}
              type="radio"
              name="paymentProvider"
              isBoxed
              checked={id === value}
              onChange={() => onChange(id)}
            >
              {title}
              {isTest && <span className="muted"> (Testbetrieb, nur für Mitarbeitende)</span>}
            </Choice>
          ))}
        </fieldset>
      )}
      {value === 'onSite' && apps.length > 0 && <p className="muted small">Den Beleg erhalten Sie nach der Zahlung.</p>}
      {isOnlineProvider(value) && (
        <p className="muted small">
          {isRequest
            ? `${hasMail ? 'Den Link zum Bezahlen erhalten Sie per E-Mail' : 'Sie bezahlen erst'}, sobald Ihre Anfrage freigegeben ist.`
            : `Sie bezahlen im nächsten Schritt. Ihre Auswahl bleibt dafür ${HOLD_MINUTES} Minuten reserviert.`}
        </p>
      )}
    </Section>
  );
}
