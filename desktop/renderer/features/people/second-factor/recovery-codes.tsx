import { Button } from '@blueprintjs/core';
import { useEffect, useRef, type ReactNode } from 'react';
import { RECOVERY_FILE_NAME, secondFactorTexts, writeRecoveryFile } from '#common/domain/second-factor.ts';
import { platform, toast } from '#desktop/renderer/kit.ts';
import './second-factor.css';

interface RecoveryCodesProps {
  mail: string;
  codes: string[];
  onDone: () => void;
}

export function RecoveryCodes({ mail, codes, onDone }: RecoveryCodesProps): ReactNode {
  const saveButton = useRef<HTMLButtonElement>(null);
  useEffect(() => saveButton.current?.focus(), []);
  const save = (): Promise<boolean> =>
    platform.saveBlob(new Blob([writeRecoveryFile(mail, codes)], { type: 'text/plain' }), RECOVERY_FILE_NAME);
  return (
    <div className="stack">
      <strong>Ihre Wiederherstellungscodes</strong>
      <div>{secondFactorTexts.keepCodes}</div>
      <ul className="recovery-codes code" aria-label="Wiederherstellungscodes">
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <Button
        ref={saveButton}
        icon="download"
        text="Als Datei speichern"
        onClick={() => void save().catch(toast.problem)}
      />
      <Button intent="primary" text="Ich habe die Codes gesichert" onClick={onDone} />
    </div>
  );
}
