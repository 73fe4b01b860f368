/** The path of a letting in a booking's details: what is done, and what comes next. */

import { Button, Icon } from '@blueprintjs/core';
import { useLocation, useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { Stage } from '#common/api/booking/lettings.ts';
import { awaitsDecision, occupies } from '#common/domain/booking-state.ts';
import { formatCount, formatDate, formatDateTime, formatEuros } from '#common/domain/format.ts';
import { countKeysOut } from '#common/domain/lettings.ts';
import { present } from '#desktop/renderer/app/actions.ts';
import {
  ActionButtons,
  ActionMenuButton,
  Chip,
  DetailsSection,
  Loaded,
  NO_RIGHT,
  openDialog,
  useApiMutation,
  useCapability,
  type Action,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { ContractDialog, OptionDialog, StatementDialog, StatementRows } from './dialogs.tsx';
import { openFile, openSheet } from './papers.tsx';
import { useFiling } from './use-filing.ts';
import { locate, useLetting, type LettingProps } from './use-letting.ts';
import './lettings.css';

interface Step {
  title: string;
  isDone: boolean;
  status: ReactNode;
  /** The first is the button of the step whose turn it is. */
  actions: Actions;
}

const guard = ({ can }: Booking, action: Action): Action => ({ ...action, disabled: !can.update && NO_RIGHT });

function useOptionStep(props: LettingProps): Step | false {
  const { booking, letting } = props;
  const { optionUntil, contract } = letting;
  const lifting = useApiMutation('PUT /api/{tenantId}/bookings/{id}/letting/option', { success: 'Frist aufgehoben' });
  return (
    awaitsDecision(booking) && {
      title: 'Option',
      isDone: optionUntil !== null || contract !== null,
      status: optionUntil ? `Reserviert bis ${formatDate(optionUntil)}` : 'Reserviert ohne Frist',
      actions: [
        guard(booking, {
          label: optionUntil ? 'Frist ändern' : 'Option setzen',
          icon: 'time',
          run: () => openDialog((onClose) => <OptionDialog {...props} onClose={onClose} />),
        }),
        optionUntil !== null &&
          guard(booking, {
            label: 'Frist aufheben',
            icon: 'cross',
            run: () => lifting.mutate({ params: locate(booking), body: { until: null, expectedUntil: optionUntil } }),
          }),
      ],
    }
  );
}

function describeContract({ contract }: LettingProps['letting']): ReactNode {
  if (!contract) return null;
  const { timeIssued, timeAccepted, acceptedBy, isOutdated } = contract;
  if (isOutdated) return <Chip tone="warning">Buchung seither geändert</Chip>;
  if (timeAccepted === null) return `Ausgestellt am ${formatDate(timeIssued)}, wartet auf Annahme`;
  const day = formatDate(timeAccepted);
  return acceptedBy === null ? `Unterschrieben abgelegt am ${day}` : `Angenommen am ${day} von ${acceptedBy}`;
}

function useContractStep(props: LettingProps): Step {
  const { booking, letting } = props;
  const { contract } = letting;
  const { upload } = useFiling(booking, 'signed', contract?.fileId);
  const file = letting.files.find(({ id }) => id === contract?.fileId);
  const isOpen = occupies(booking.state) && !letting.statement?.timeSettled;
  const isValid = contract !== null && !contract.isOutdated;
  return {
    title: contract?.title ?? 'Vertrag',
    isDone: isValid && contract.timeAccepted !== null,
    status: describeContract(letting),
    actions: [
      isValid &&
        occupies(booking.state) &&
        guard(booking, { label: 'Unterschrieben ablegen', icon: 'upload', run: () => upload() }),
      isOpen &&
        guard(booking, {
          label: contract ? 'Neu ausstellen' : 'Vertrag ausstellen',
          icon: 'document',
          run: () => openDialog((onClose) => <ContractDialog {...props} onClose={onClose} />),
        }),
      file && { label: 'Ansehen und drucken', icon: 'print', run: () => openFile(booking, file) },
    ],
  };
}

function useProtocolSteps({ booking, letting }: LettingProps): Step[] {
  const { protocol, timeHandedOver, timeReturned } = letting;
  const navigate = useNavigate();
  const back = useLocation({ select: ({ href }) => href });
  const keysOut = countKeysOut(protocol.keys);
  const damages = protocol.damages.filter(({ isPrior }) => !isPrior).length;
  const offer = (stage: Stage, label: string): Actions => [
    (booking.state === 'confirmed' || timeHandedOver !== null) &&
      guard(booking, {
        label,
        icon: 'key',
        run: () => navigate({ to: `/admin/uebergabe/${booking.id}`, search: { stage, back } }),
      }),
    {
      label: timeReturned ? 'Protokoll drucken' : 'Formular drucken',
      icon: 'print',
      run: () => openSheet(booking, 'protocol'),
    },
  ];
  return [
    {
      title: 'Übergabe',
      isDone: timeHandedOver !== null,
      status: timeHandedOver && `${formatDateTime(timeHandedOver)} Uhr`,
      actions: offer('handover', timeHandedOver ? 'Übergabe ändern' : 'Übergabe erfassen'),
    },
    {
      title: 'Rückgabe',
      isDone: timeReturned !== null,
      status: timeHandedOver && (
        <>
          {timeReturned && `${formatDateTime(timeReturned)} Uhr, ${formatCount(damages, 'Schaden', 'Schäden')} `}
          {keysOut > 0 && <Chip tone="warning">{keysOut} Schlüssel außer Haus</Chip>}
        </>
      ),
      actions: offer('return', timeReturned ? 'Rückgabe ändern' : 'Rückgabe erfassen'),
    },
  ];
}

function describeStatementStep(props: LettingProps): Step {
  const { booking, letting } = props;
  const { statement, obstacle, depositEur } = letting;
  const title = 'Endabrechnung';
  if (statement?.timeSettled)
    return {
      title,
      isDone: true,
      status: <StatementRows statement={statement} />,
      actions: [{ label: 'Abrechnung drucken', icon: 'print', run: () => openSheet(booking, 'statement') }],
    };
  return {
    title,
    isDone: false,
    status: obstacle ?? (depositEur > 0 && `Mit der Kaution von ${formatEuros(depositEur)}`),
    actions: [
      statement !== null && {
        label: 'Abrechnen',
        icon: 'calculator',
        disabled: obstacle ?? (!booking.can.manageMoney && NO_RIGHT),
        run: () => openDialog((onClose) => <StatementDialog {...props} {...{ statement, onClose }} />),
      },
    ],
  };
}

function Path(props: LettingProps): ReactNode {
  const all = [useOptionStep(props), useContractStep(props), ...useProtocolSteps(props), describeStatementStep(props)];
  const steps = all.filter((step) => step !== false);
  // A step may be left out, so it is the turn of the one after the last that is done.
  const current = occupies(props.booking.state) ? steps.findLastIndex(({ isDone }) => isDone) + 1 : -1;
  return (
    <ol className="letting-path">
      {steps.map(({ title, isDone, status, actions }, index) => {
        const offered = present(actions);
        const buttons = offered.splice(0, index === current ? 1 : 0);
        return (
          <li key={title} aria-current={index === current ? 'step' : undefined} data-done={isDone}>
            <Icon icon={isDone ? 'tick-circle' : 'circle'} title={isDone ? 'erledigt' : 'offen'} />
            <div className="grow">
              <strong>{title}</strong>
              <div className="muted">{status}</div>
              <div className="no-print">
                <ActionButtons actions={buttons} />
              </div>
            </div>
            {offered.length > 0 && <ActionMenuButton label={`Weiteres zu ${title}`} actions={offered} />}
          </li>
        );
      })}
    </ol>
  );
}

/** Most bookings are a training hour, so the path stays folded until a clerk begins it. */
export function LettingSection({ booking }: { booking: Booking }): ReactNode {
  const isOn = useCapability('lettings');
  const isAmongLettings = useLocation({ select: ({ pathname }) => pathname === '/admin/vermietungen' });
  const [isUnfolded, setUnfolded] = useState(isAmongLettings);
  const source = useLetting(booking);
  const { optionUntil, contract, timeHandedOver } = source.data ?? {};
  const hasBegun = Boolean(optionUntil ?? contract ?? timeHandedOver);
  const isLettable =
    booking.timeBegin !== null && booking.bookableItems.some(({ bookable }) => bookable.type !== 'ticket');
  const mayBegin = isOn && booking.can.update && occupies(booking.state) && isLettable;
  if (!hasBegun && !mayBegin) return null;
  return (
    <DetailsSection title="Vermietung">
      {hasBegun || isUnfolded ? (
        <Loaded source={source}>{(letting) => <Path {...{ booking, letting }} />}</Loaded>
      ) : (
        <div className="no-print">
          <Button icon="key" text="Option, Vertrag und Übergabe" onClick={() => setUnfolded(true)} />
        </div>
      )}
    </DetailsSection>
  );
}
