import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { BookingPriceLine } from '#common/api/booking/price-lines.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { describeCancellationFees } from '#common/domain/fee-labels.ts';
import { formatDateTime, formatEuros } from '#common/domain/format.ts';
import { describePayment, describeWayToPay } from '#common/domain/payment-labels.ts';
import { isItemised } from '#common/domain/price-labels.ts';
import { DetailsSection, Facts, useCapability, type Action, type Actions } from '#desktop/renderer/kit.ts';
import { LineDialog, nameLineStep, type LineStep } from '../line-dialog.tsx';
import { PriceTable } from '../price-table.tsx';
import { WaiverDialog } from '../waiver-dialog.tsx';

export function ItemsSection({ booking }: { booking: Booking }): ReactNode {
  const { paidEur, priceEur, feeGroupName, isFeeGroupClaimed, cancellationFees, cancellationFeeEur, can } = booking;
  const [editing, setEditing] = useState<{ step: LineStep; lineId?: string }>();
  const [isWaiving, setWaiving] = useState(false);
  const stands = occupies(booking.state);
  const changesLines = (useCapability('fees') || isItemised(booking)) && can.update && stands;
  const editedLine = booking.priceLines.find(({ id }) => id === editing?.lineId);

  function listLineActions({ id, totalEur, byHand }: BookingPriceLine): Actions {
    const offer = (step: LineStep, icon: Action['icon']): Action => ({
      label: nameLineStep(step),
      icon,
      run: () => setEditing({ step, lineId: id }),
    });
    if (byHand?.listedEur === null) return [offer('change', 'edit'), offer('remove', 'trash')];
    return [
      offer('change', 'edit'),
      totalEur > 0 && offer('waive', 'eraser'),
      byHand !== null && offer('restore', 'undo'),
    ];
  }

  return (
    <DetailsSection title="Buchungsobjekte und Preis">
      <PriceTable booking={booking} listLineActions={changesLines ? listLineActions : undefined} />
      <Facts
        facts={[
          ['Tarifgruppe', feeGroupName && `${feeGroupName}${isFeeGroupClaimed ? ' (selbst angegeben)' : ''}`],
          ['Rücktritt', stands && describeCancellationFees(cancellationFees).join('\n')],
          ['Stornogebühr', cancellationFeeEur > 0 && formatEuros(cancellationFeeEur)],
          ['Zahlung', describePayment(booking)],
          ['Gezahlt', paidEur > 0 && paidEur !== priceEur && formatEuros(paidEur)],
          ['Zahlungsart', describeWayToPay(booking)],
          ['Erstellt am', formatDateTime(booking.timeCreated)],
        ]}
      />
      {changesLines && (
        <Button
          className="line-button"
          size="small"
          icon="plus"
          text={nameLineStep('add')}
          onClick={() => setEditing({ step: 'add' })}
        />
      )}
      {can.update && cancellationFeeEur > 0 && (
        <Button
          className="line-button"
          size="small"
          icon="eraser"
          text="Stornogebühr erlassen"
          onClick={() => setWaiving(true)}
        />
      )}
      {editing && (editedLine || editing.step === 'add') && (
        <LineDialog booking={booking} step={editing.step} line={editedLine} onClose={() => setEditing(undefined)} />
      )}
      {isWaiving && <WaiverDialog booking={booking} onClose={() => setWaiving(false)} />}
    </DetailsSection>
  );
}
