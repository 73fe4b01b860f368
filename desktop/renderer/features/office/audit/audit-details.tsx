import type { ReactNode } from 'react';
import type { AuditEntry } from '#common/api/office/audit.ts';
import type { FieldChange } from '#common/api/platform/history.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { Details, DetailsSection, Facts } from '#desktop/renderer/kit.ts';

const describeValues = ({ from, to }: FieldChange): string => (from ? `${from} → ${to || 'leer'}` : to);

export const describeChange = (change: FieldChange): string => `${change.label}: ${describeValues(change)}`;

export function AuditDetails({ entry, onClose }: { entry: AuditEntry; onClose: () => void }): ReactNode {
  const { title, time, actor, subject, note, changes } = entry;
  return (
    <Details title={title} onClose={onClose}>
      <DetailsSection title="Vorgang">
        <Facts
          facts={[
            ['Wann', formatDateTime(time)],
            ['Wer', actor],
            ['Betrifft', subject],
            ['Anmerkung', note],
          ]}
        />
      </DetailsSection>
      {changes.length > 0 && (
        <DetailsSection title="Einzelheiten">
          <dl className="audit-changes">
            {changes.map((change, index) => (
              <div key={index}>
                <dt className="muted">{change.label}</dt>
                <dd>{describeValues(change)}</dd>
              </div>
            ))}
          </dl>
        </DetailsSection>
      )}
    </Details>
  );
}
