import { Button, Callout } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { SecondFactor } from '#common/api/people/second-factor.ts';
import type { User } from '#common/api/people/users.ts';
import { formatCount } from '#common/domain/format.ts';
import { secondFactorTexts } from '#common/domain/second-factor.ts';
import { Chip, Loaded, Modal, useApi, useApiMutation } from '#desktop/renderer/kit.ts';
import { ProofForm } from './proof-form.tsx';
import { RecoveryCodes } from './recovery-codes.tsx';
import { SetupSteps } from './setup-steps.tsx';

interface TaskProps {
  user: User;
  onCodesShown: () => void;
  onDone: () => void;
}

function SetUpApp({ user, ...events }: TaskProps): ReactNode {
  const intro = user.hasSecondFactor
    ? 'Die bisherige App und Ihre Wiederherstellungscodes gelten, bis die neue App aktiviert ist.'
    : 'Bitte bestätigen Sie zuerst, dass Sie es sind.';
  return <SetupSteps user={user} intro={intro} {...events} />;
}

function RenewCodes({ user, onCodesShown, onDone }: TaskProps): ReactNode {
  const renew = useApiMutation('POST /api/user/second-factor/recovery-codes', { failure: false });
  if (renew.data) return <RecoveryCodes mail={user.id} codes={renew.data.recoveryCodes} onDone={onDone} />;
  return (
    <ProofForm
      intro="Ihre bisherigen Wiederherstellungscodes gelten danach nicht mehr."
      needsCode
      submitText="Neue Codes erstellen"
      onSubmit={(body) => renew.mutateAsync({ body }).then(onCodesShown)}
    />
  );
}

function TurnOff({ onDone }: TaskProps): ReactNode {
  const remove = useApiMutation('POST /api/user/second-factor/remove', {
    success: 'Der zweite Faktor ist ausgeschaltet.',
    failure: false,
  });
  return (
    <ProofForm
      intro="Zur Anmeldung genügt danach wieder Ihr Passwort."
      needsCode
      submitText="Ausschalten"
      intent="danger"
      onSubmit={(body) => remove.mutateAsync({ body }).then(onDone)}
    />
  );
}

const TASKS = {
  setUp: { title: 'Zweiten Faktor einrichten', Content: SetUpApp },
  renew: { title: 'Neue Wiederherstellungscodes', Content: RenewCodes },
  turnOff: { title: 'Zweiten Faktor ausschalten', Content: TurnOff },
};

type Task = keyof typeof TASKS;

const FEW_CODES = 3;

function Overview({ factor, onChoose }: { factor: SecondFactor; onChoose: (task: Task) => void }): ReactNode {
  const { isActive, isRequired, isAppUsable, recoveryCodesLeft } = factor;
  const left = `${formatCount(recoveryCodesLeft, 'Wiederherstellungscode', 'Wiederherstellungscodes')} übrig`;
  return (
    <>
      {isActive ? (
        <div className="row">
          <Chip tone="success">eingerichtet</Chip>
          <Chip tone={recoveryCodesLeft > FEW_CODES ? 'neutral' : 'warning'}>{left}</Chip>
          {isRequired && <span className="muted">Für die Verwaltung ist er vorgeschrieben.</span>}
        </div>
      ) : (
        <div>{secondFactorTexts.purpose}</div>
      )}
      {isActive && !isAppUsable && <Callout intent="warning">{secondFactorTexts.appUnusable}</Callout>}
      <div className="row">
        <Button
          icon="mobile-phone"
          text={isActive ? 'Andere App einrichten' : 'Zweiten Faktor einrichten'}
          onClick={() => onChoose('setUp')}
        />
        {isActive && <Button icon="refresh" text="Neue Wiederherstellungscodes" onClick={() => onChoose('renew')} />}
        {isActive && !isRequired && <Button icon="disable" text="Ausschalten" onClick={() => onChoose('turnOff')} />}
      </div>
    </>
  );
}

export function SecondFactorPanel({ user }: { user: User }): ReactNode {
  const factor = useApi('GET /api/user/second-factor', {});
  const [task, setTask] = useState<Task>();
  const [areCodesShown, setCodesShown] = useState(false);
  const open = task && TASKS[task];

  function close(): void {
    setTask(undefined);
    setCodesShown(false);
  }

  return (
    <>
      <h3>Zweiter Faktor</h3>
      <Loaded source={factor}>{(loaded) => <Overview factor={loaded} onChoose={setTask} />}</Loaded>
      {open && (
        <Modal title={open.title} size="small" onClose={areCodesShown ? undefined : close}>
          <open.Content user={user} onCodesShown={() => setCodesShown(true)} onDone={close} />
        </Modal>
      )}
    </>
  );
}
