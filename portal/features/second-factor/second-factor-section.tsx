import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { SecondFactor } from '#common/api/people/second-factor.ts';
import type { User } from '#common/api/people/users.ts';
import { formatCount } from '#common/domain/format.ts';
import { secondFactorTexts } from '#common/domain/second-factor.ts';
import { api, queryClient } from '#portal/api.ts';
import { Section } from '#portal/components/page.tsx';
import { ErrorNotice, Notice, Skeleton } from '#portal/components/states.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { ProofForm } from './proof-form.tsx';
import { RecoveryCodes } from './recovery-codes.tsx';
import { SetupSteps } from './setup-steps.tsx';

interface TaskProps {
  user: User;
  onDone: () => void;
}

function SetUpApp({ user, onDone }: TaskProps): ReactNode {
  const intro = user.hasSecondFactor
    ? 'Die bisherige App und Ihre Wiederherstellungscodes gelten, bis die neue App aktiviert ist.'
    : 'Bitte bestätigen Sie zuerst, dass Sie es sind.';
  return <SetupSteps user={user} intro={intro} onDone={onDone} />;
}

function RenewCodes({ user, onDone }: TaskProps): ReactNode {
  const [codes, setCodes] = useState<string[]>();
  if (codes) return <RecoveryCodes mail={user.id} codes={codes} onDone={onDone} />;
  return (
    <ProofForm
      intro="Ihre bisherigen Wiederherstellungscodes gelten danach nicht mehr."
      needsCode
      action="Neue Codes erstellen"
      send={async (body) =>
        setCodes((await api('POST /api/user/second-factor/recovery-codes', { body })).recoveryCodes)
      }
    />
  );
}

function TurnOff({ onDone }: TaskProps): ReactNode {
  return (
    <ProofForm
      intro="Zur Anmeldung genügt danach wieder Ihr Passwort."
      needsCode
      action="Zweiten Faktor ausschalten"
      send={async (body) => {
        await api('POST /api/user/second-factor/remove', { body });
        showToast('Der zweite Faktor ist ausgeschaltet');
        onDone();
      }}
    />
  );
}

const TASKS = { setUp: SetUpApp, renew: RenewCodes, turnOff: TurnOff };

type Task = keyof typeof TASKS;

function Overview({ factor, onChoose }: { factor: SecondFactor; onChoose: (task: Task) => void }): ReactNode {
  const { isActive, isRequired, isAppUsable, recoveryCodesLeft } = factor;
  const left = formatCount(recoveryCodesLeft, 'Wiederherstellungscode', 'Wiederherstellungscodes');
  const offer = (task: Task, text: string): ReactNode => (
    <button type="button" className="button large" onClick={() => onChoose(task)}>
      {text}
    </button>
  );
  return (
    <>
      <p>
        {isActive ? `Ihre Authenticator-App ist eingerichtet. Sie haben ${left} übrig.` : secondFactorTexts.purpose}
      </p>
      {isActive && !isAppUsable && <Notice tone="warning">{secondFactorTexts.appUnusable}</Notice>}
      {offer('setUp', isActive ? 'Andere App einrichten' : 'Zweiten Faktor einrichten')}
      {isActive && offer('renew', 'Neue Wiederherstellungscodes')}
      {isActive && !isRequired && offer('turnOff', 'Ausschalten')}
    </>
  );
}

export function SecondFactorSection({ user }: { user: User }): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ['second-factor'],
    queryFn: () => api('GET /api/user/second-factor'),
  });
  const [task, setTask] = useState<Task>();

  function close(): void {
    setTask(undefined);
    void queryClient.invalidateQueries();
  }

  if (task) {
    const Content = TASKS[task];
    return (
      <>
        <div className="row apart">
          <h2>Zweiter Faktor</h2>
          <button type="button" className="button quiet" onClick={close}>
            Schließen
          </button>
        </div>
        <Content user={user} onDone={close} />
      </>
    );
  }
  return (
    <Section title="Zweiter Faktor">
      {data && <Overview factor={data} onChoose={setTask} />}
      {!data && (error ? <ErrorNotice error={error} onRetry={refetch} /> : <Skeleton />)}
    </Section>
  );
}
