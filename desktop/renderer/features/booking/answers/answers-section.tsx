import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { ShownAnswer } from '#common/api/booking/answers.ts';
import type { Booking } from '#common/api/booking/bookings.ts';
import { pathOf } from '#common/client.ts';
import { DetailsSection, download, Facts } from '#desktop/renderer/kit.ts';

export function AnswersSection({ booking: { tenantId, id, shownAnswers } }: { booking: Booking }): ReactNode {
  if (shownAnswers.length === 0) return null;

  function present({ questionId, type, text }: ShownAnswer): ReactNode {
    if (type !== 'file') return text;
    const path = pathOf('GET /api/{tenantId}/bookings/{id}/answers/{questionId}/file', {
      params: { tenantId, id, questionId },
    });
    return (
      <Button
        size="small"
        variant="minimal"
        intent="primary"
        icon="download"
        text={text}
        onClick={() => void download(path, text)}
      />
    );
  }

  return (
    <DetailsSection title="Eigene Felder">
      <Facts
        facts={shownAnswers.map((answer) => [answer.label + (answer.isInternal ? ' (intern)' : ''), present(answer)])}
      />
    </DetailsSection>
  );
}
