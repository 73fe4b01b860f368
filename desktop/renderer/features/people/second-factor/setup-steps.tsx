import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { FirstCode, type AppSetup } from '#common/api/people/second-factor.ts';
import type { User } from '#common/api/people/users.ts';
import { groupInFours, secondFactorTexts } from '#common/domain/second-factor.ts';
import { Form, FormSummary, SubmitButton, useApiMutation, useSchemaForm } from '#desktop/renderer/kit.ts';
import { CodeField } from './code-field.tsx';
import { ProofForm } from './proof-form.tsx';
import { RecoveryCodes } from './recovery-codes.tsx';
import './second-factor.css';

interface ScanStepProps {
  setup: AppSetup;
  onActivated: (recoveryCodes: string[]) => void;
  onRestart: () => void;
}

function ScanStep({ setup, onActivated, onRestart }: ScanStepProps): ReactNode {
  const form = useSchemaForm(FirstCode, { values: { code: '' } });
  const activate = useApiMutation('POST /api/user/second-factor/activate', { failure: false });
  return (
    <Form form={form} onSubmit={async (body) => onActivated((await activate.mutateAsync({ body })).recoveryCodes)}>
      <div>{secondFactorTexts.scan}</div>
      <div className="app-setup">
        <img src={setup.qrCode} alt="QR-Code für die Authenticator-App" width={200} height={200} />
        <div className="muted">Oder tippen Sie diesen Schlüssel ein:</div>
        <div className="code">{groupInFours(setup.secret)}</div>
      </div>
      <CodeField takesFocus />
      <FormSummary />
      {form.status.problem?.code === 'secondFactor.setupExpired' ? (
        <Button intent="primary" text="Von vorn beginnen" onClick={onRestart} />
      ) : (
        <SubmitButton text="Aktivieren" fill />
      )}
    </Form>
  );
}

interface SetupStepsProps {
  user: User;
  intro: string;
  /** The QR code is shown. From here on the steps must stay, or the recovery codes would never be seen. */
  onStarted?: () => void;
  /** The recovery codes are shown, and no slip of the hand should make them vanish. */
  onCodesShown: () => void;
  onDone: () => void;
}

/** Password, QR code, recovery codes. */
export function SetupSteps({ user, intro, onStarted, onCodesShown, onDone }: SetupStepsProps): ReactNode {
  const [setup, setSetup] = useState<AppSetup>();
  const [codes, setCodes] = useState<string[]>();
  const start = useApiMutation('POST /api/user/second-factor/setup', { failure: false, refreshes: ['second-factor'] });

  function showCodes(recoveryCodes: string[]): void {
    setCodes(recoveryCodes);
    onCodesShown();
  }

  if (codes) return <RecoveryCodes mail={user.id} codes={codes} onDone={onDone} />;
  if (setup) return <ScanStep setup={setup} onActivated={showCodes} onRestart={() => setSetup(undefined)} />;
  return (
    <ProofForm
      intro={intro}
      needsCode={user.hasSecondFactor}
      submitText="Weiter"
      onSubmit={async (body) => {
        setSetup(await start.mutateAsync({ body }));
        onStarted?.();
      }}
    />
  );
}
