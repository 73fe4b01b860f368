import type { ReactNode } from 'react';
import type { PaymentApp } from '#common/api/tenants.ts';
import { Choice } from '#portal/components/fields.tsx';
import { Section } from '#portal/components/page.tsx';

interface Props {
  apps: PaymentApp[];
  value: PaymentApp['id'] | undefined;
  onChange: (id: PaymentApp['id']) => void;
}

export function PaymentSection({ apps, value, onChange }: Props): ReactNode {
  return (
    <Section title="Zahlungsart">
      {apps.length === 0 ? (
        <p>Sie bezahlen vor Ort.</p>
      ) : (
        <fieldset className="stack-small" aria-label="Zahlungsart">
          {apps.map(({ id, title }) => (
            <Choice
              key={id}
              type="radio"
              name="paymentProvider"
              isBoxed
              checked={id === value}
              onChange={() => onChange(id)}
            >
              {title}
            </Choice>
          ))}
        </fieldset>
      )}
    </Section>
  );
}
