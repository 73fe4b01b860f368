import type { ReactNode } from 'react';
import { Choice } from '#portal/components/fields.tsx';
import { Section } from '#portal/components/page.tsx';
import { ANOTHER_COMPANY, MYSELF, nameCustomer, type Party } from './use-party.ts';

interface Props {
  party: Party;
  /** The offer is let to clubs and companies only. */
  needsCompany: boolean;
  error: string | undefined;
}

export function PartySection({ party, needsCompany, error }: Props): ReactNode {
  if (party.clubs.length === 0) return null;
  const options = [
    ...party.clubs.map((club) => ({ value: club.id, label: nameCustomer(club) })),
    ...(needsCompany ? [] : [{ value: MYSELF, label: 'Für mich privat' }]),
    { value: ANOTHER_COMPANY, label: 'Für einen anderen Verein oder eine Firma' },
  ];
  return (
    <Section title="Für wen buchen Sie?">
      <fieldset className="stack-small" aria-label="Für wen buchen Sie?">
        {options.map(({ value, label }, index) => (
          <Choice
            key={value}
            type="radio"
            name="party"
            isBoxed
            checked={value === party.value}
            error={index === options.length - 1 ? error : undefined}
            onChange={() => party.choose(value)}
          >
            {label}
          </Choice>
        ))}
      </fieldset>
      {party.customer?.hasBillingAddress && (
        <p className="muted small">Eine Rechnung geht an die Anschrift, die dafür hinterlegt ist.</p>
      )}
    </Section>
  );
}
