import { useEffect, useRef, type ReactNode } from 'react';
import { RECOVERY_FILE_NAME, secondFactorTexts, writeRecoveryFile } from '#common/domain/second-factor.ts';
import './second-factor.css';

interface RecoveryCodesProps {
  mail: string;
  codes: string[];
  onDone: () => void;
}

export function RecoveryCodes({ mail, codes, onDone }: RecoveryCodesProps): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const file = `data:text/plain;charset=utf-8,${encodeURIComponent(writeRecoveryFile(mail, codes))}`;
  return (
    <section className="card stack">
      <h2 ref={heading} tabIndex={-1}>
        Ihre Wiederherstellungscodes
      </h2>
      <p>{secondFactorTexts.keepCodes}</p>
      <ul className="recovery-codes" aria-label="Wiederherstellungscodes">
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <a className="button large" href={file} download={RECOVERY_FILE_NAME}>
        Als Datei speichern
      </a>
      <button type="button" className="button large primary" onClick={onDone}>
        Ich habe die Codes gesichert
      </button>
    </section>
  );
}
