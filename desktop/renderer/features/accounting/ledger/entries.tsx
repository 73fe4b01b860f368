/** Charges and payments in a short list, as a booking's details and a customer's account show them. */

import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Charge, Payment } from '#common/api/accounting/ledger.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { cashKinds, chargeKindLabels, paymentKindLabels } from '#common/domain/ledger.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { present } from '#desktop/renderer/app/actions.ts';
import { ActionMenuButton, Chip, NO_RIGHT, type Actions } from '#desktop/renderer/kit.ts';
import { offerDepositRelease } from './deposit-dialog.tsx';
import { offerChargeReversal, offerPaymentReversal } from './reversal-dialog.tsx';
import '../documents/documents.css';

/** Disables the actions for a user who may only read the finances. */
export const requireRight = (mayUpdate: boolean, actions: Actions): Actions =>
  mayUpdate ? actions : present(actions).map((action) => ({ ...action, disabled: NO_RIGHT }));

/** A write-off and the like has no way to pay. */
export const describeMethod = ({ kind, method }: Payment): string =>
  cashKinds.includes(kind) ? paymentMethodLabels[method] : '';

export function ReversalChip({ reversesId, isReversed }: Payment): ReactNode {
  return isReversed ? <Chip tone="warning">zurückgenommen</Chip> : reversesId && <Chip>Rücknahme</Chip>;
}

function Entry(props: { name: string; amountEur: number; actions: Actions; children: ReactNode }): ReactNode {
  const { name, amountEur, actions, children } = props;
  return (
    <li>
      <div className="grow">{children}</div>
      <span className="amount">{formatEuros(amountEur)}</span>
      <span className="entry-menu no-print">
        {present(actions).length > 0 && (
          <ActionMenuButton label={`Aktionen für ${name} über ${formatEuros(amountEur)}`} actions={actions} />
        )}
      </span>
    </li>
  );
}

/** Once its booking `isOver`, settling a deposit is the next step, and so gets a button. */
export function ChargeEntry({
  charge,
  mayUpdate,
  isOver,
}: {
  charge: Charge;
  mayUpdate: boolean;
  isOver?: boolean;
}): ReactNode {
  const { kind, text, amountEur, openEur, heldEur, timePosted } = charge;
  const release = mayUpdate && offerDepositRelease(charge);
  const actions = mayUpdate ? [release, offerChargeReversal(charge)] : [];
  return (
    <Entry name={text} {...{ amountEur, actions }}>
      {text}
      <div className="muted">
        {formatDate(timePosted)} · {chargeKindLabels[kind]} {openEur > 0 && <Chip tone="warning">offen</Chip>}{' '}
        {heldEur > 0 && <Chip tone="info">{formatEuros(heldEur)} verwahrt</Chip>}
      </div>
      {isOver && release && (
        <Button size="small" icon={release.icon} text={release.label} onClick={() => void release.run()} />
      )}
    </Entry>
  );
}

export function PaymentEntry({ payment, mayUpdate }: { payment: Payment; mayUpdate: boolean }): ReactNode {
  const { kind, amountEur, timePaid, reference } = payment;
  const name = paymentKindLabels[kind];
  return (
    <Entry {...{ name, amountEur }} actions={[mayUpdate && offerPaymentReversal(payment)]}>
      {name} <ReversalChip {...payment} />
      <div className="muted">
        {[formatDate(timePaid), describeMethod(payment), reference].filter(Boolean).join(' · ')}
      </div>
    </Entry>
  );
}
