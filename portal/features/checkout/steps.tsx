import type { ReactNode } from 'react';
import { Icon } from '#portal/components/icon.tsx';
import './checkout.css';

const STEPS = ['Auswahl', 'Angaben', 'Bestätigung'] as const;

export function Steps({ current }: { current: (typeof STEPS)[number] }): ReactNode {
  const position = STEPS.indexOf(current);
  return (
    <ol className="steps no-print" aria-label="Schritte der Buchung">
      {STEPS.map((step, index) => (
        <li key={step} aria-current={index === position ? 'step' : undefined}>
          <span aria-hidden="true">{index < position ? <Icon name="check" /> : index + 1}</span>
          {step}
        </li>
      ))}
    </ol>
  );
}
