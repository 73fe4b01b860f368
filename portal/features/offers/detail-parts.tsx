/** What the pages of an offer and of an event both show. */

import type { ReactNode } from 'react';
import type { Attachment } from '#common/api/offers/bookables.ts';
import { attachmentTypeLabels } from '#common/domain/uploads.ts';
import { IconLine } from '#portal/components/icon.tsx';
import { Section } from '#portal/components/page.tsx';

export function Features({ flags }: { flags: string[] }): ReactNode {
  if (flags.length === 0) return null;
  return (
    <ul className="row">
      {flags.map((flag) => (
        <li key={flag} className="badge" data-tone="info">
          {flag}
        </li>
      ))}
    </ul>
  );
}

export function Documents({ attachments }: { attachments: Attachment[] }): ReactNode {
  const linked = attachments.filter(({ url }) => url);
  if (linked.length === 0) return null;
  return (
    <Section title="Dokumente">
      {linked.map(({ title, url, type, caption }, index) => (
        <IconLine key={index} icon="file">
          <a href={url} target="_blank" rel="noreferrer">
            {title}
          </a>
          {(caption || title !== attachmentTypeLabels[type]) && (
            <span className="muted small"> · {caption || attachmentTypeLabels[type]}</span>
          )}
        </IconLine>
      ))}
    </Section>
  );
}
