import { useEffect, useRef, useState, type ReactNode } from 'react';
import { FirstCode, type AppSetup } from '#common/api/people/second-factor.ts';
import type { User } from '#common/api/people/users.ts';
import { groupInFours, secondFactorTexts } from '#common/domain/second-factor.ts';
import { problemOf } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { api } from '#portal/api.ts';
import { Form, useForm } from '#portal/components/form.tsx';
import { CodeField } from '../auth/code-field.tsx';
import { ProofForm } from './proof-form.tsx';
import { RecoveryCodes } from './recovery-codes.tsx';
import './second-factor.css';

interface ScanStepProps {
  setup: AppSetup;
  onActivated: (recoveryCodes: string[]) => void;
  onRestart: () => void;
}

function ScanStep({ setup, onActivated, onRestart }: ScanStepProps): ReactNode {
  const form = useForm({
    initial: { code: '' },
    check: (values) => checkForm(FirstCode, values),
    send: async (body) => onActivated((await api('POST /api/user/second-factor/activate', { body })).recoveryCodes),
  });
  // The focus goes to the text and not to the field, where a phone's keyboard would cover the code.
  const lead = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    lead.current?.focus({ preventScroll: true });
    lead.current?.closest('form')?.scrollIntoView({ block: 'nearest' });
  }, []);
  return (
    <>
      <Form form={form} action="Aktivieren">
        <p ref={lead} tabIndex={-1}>
          {secondFactorTexts.scan}
        </p>
        <div className="app-setup">
          <img src={setup.qrCode} alt="QR-Code für die Authenticator-App" width={200} height={200} />
          <a href={setup.uri}>App auf diesem Gerät öffnen</a>
          <p className="muted small">Oder tippen Sie diesen Schlüssel ein:</p>
          <code>{groupInFours(setup.secret)}</code>
        </div>
        <CodeField label="Code aus der App" inputMode="numeric" {...form.field('code')} />
      </Form>
      {form.failure != null && problemOf(form.failure).code === 'secondFactor.setupExpired' && (
        <button type="button" className="button large" onClick={onRestart}>
          Von vorn beginnen
        </button>
      )}
    </>
  );
}

interface SetupStepsProps {
  user: User;
  intro: string;
  /** The QR code is shown. From here on the steps must stay, or the recovery codes would never be seen. */
  onStarted?: () => void;
  onDone: () => void;
}

/** Password, QR code, recovery codes. */
export function SetupSteps({ user, intro, onStarted, onDone }: SetupStepsProps): ReactNode {
  const [setup, setSetup] = useState<AppSetup>();
  const [codes, setCodes] = useState<string[]>();
  if (codes) return <RecoveryCodes mail={user.id} codes={codes} onDone={onDone} />;
  if (setup) return <ScanStep setup={setup} onActivated={setCodes} onRestart={() => setSetup(undefined)} />;
  return (
    <ProofForm
      intro={intro}
      needsCode={user.hasSecondFactor}
      action="Weiter"
      send={async (body) => {
        setSetup(await api('POST /api/user/second-factor/setup', { body }));
        onStarted?.();
      }}
    />
  );
}
