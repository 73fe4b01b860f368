import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { CalendarEntry, MovePreview } from '#common/api/office/calendar.ts';
import { formatEuros, formatPeriod } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { describeEffects, EffectList } from '#desktop/renderer/features/booking/bookings/effects.tsx';
import { Facts, Modal } from '#desktop/renderer/kit.ts';

export interface MoveQuestion {
  title: string;
  entry: Pick<CalendarEntry, 'id' | 'booker' | 'title' | 'priceEur'>;
  period: Interval;
  preview: MovePreview;
  /** Given where the clerk chooses between two prices. */
  atFormerPrice?: MovePreview;
  /** The verb of the button, where there is no such choice. */
  confirm: string;
}

/** Null gives the move up. */
type Props = MoveQuestion & { answer: (chosen: MovePreview | null) => void };

function Consequences({ preview, atFormerPrice = preview }: MoveQuestion): ReactNode {
  if (describeEffects(preview.effects).join() === describeEffects(atFormerPrice.effects).join())
    return <EffectList effects={preview.effects} />;
  return (
    <>
      <strong>Mit dem neuen Preis</strong>
      <EffectList effects={preview.effects} />
      <strong>Mit dem bisherigen Preis</strong>
      <EffectList effects={atFormerPrice.effects} />
    </>
  );
}

/** Asks before a drag changes the price or issues a document. */
export function MoveDialog({ answer, ...question }: Props): ReactNode {
  const { title, entry, period, preview, atFormerPrice, confirm } = question;
  const isRepriced = preview.priceEur !== entry.priceEur;
  const footer = (
    <>
      <Button text="Abbrechen" onClick={() => answer(null)} />
      {atFormerPrice && <Button text="Bisherigen Preis behalten" onClick={() => answer(atFormerPrice)} />}
      <Button
        data-autofocus
        text={atFormerPrice ? 'Neuen Preis übernehmen' : confirm}
        intent="primary"
        onClick={() => answer(preview)}
      />
    </>
  );
  return (
    <Modal title={title} className="move-dialog" onClose={() => answer(null)} footer={footer}>
      <Facts
        facts={[
          ['Buchung', `${entry.id}, ${entry.booker}`],
          ['Neuer Zeitraum', formatPeriod(period)],
          ['Bisher gebucht', preview.title !== entry.title && entry.title],
          ['Neu gebucht', preview.title !== entry.title && preview.title],
          ['Bisheriger Preis', isRepriced && formatEuros(entry.priceEur)],
          ['Neuer Preis', isRepriced && formatEuros(preview.priceEur)],
        ]}
      />
      <Consequences {...question} />
    </Modal>
  );
}
