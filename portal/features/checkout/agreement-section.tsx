import type { ReactNode } from 'react';
import type { Attachment } from '#common/api/offers/bookables.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { FieldErrors } from '#common/errors.ts';
import { Choice } from '#portal/components/fields.tsx';
import { Section } from '#portal/components/page.tsx';
import { agreementField } from './check-order.ts';

/** The documents that must be accepted for these offers, each once. */
export function agreementsOf(offers: Offer[]): Attachment[] {
  const required = offers.flatMap((offer) => offer.attachments).filter((attachment) => attachment.required);
  return [...new Map(required.map((attachment) => [attachment.id, attachment])).values()];
}

interface Props {
  agreements: Attachment[];
  accepted: string[];
  errors: FieldErrors;
  onChange: (accepted: string[]) => void;
}

export function AgreementSection({ agreements, accepted, errors, onChange }: Props): ReactNode {
  if (agreements.length === 0) return null;
  return (
    <Section title="Zustimmung">
      {agreements.map((agreement) => {
        const { id, title, caption, url } = agreement;
        const name = agreementField(agreement);
        const change = (isChecked: boolean): void =>
          onChange(isChecked ? [...accepted, id] : accepted.filter((other) => other !== id));
        return (
          <Choice
            key={id}
            type="checkbox"
            name={name}
            required
            checked={accepted.includes(id)}
            error={errors[name]}
            onChange={change}
          >
            Gelesen und akzeptiert:{' '}
            {url ? (
              <a href={url} target="_blank" rel="noreferrer">
                {title}
              </a>
            ) : (
              title
            )}
            {caption && <span className="agreement-caption muted small">{caption}</span>}
          </Choice>
        );
      })}
    </Section>
  );
}
