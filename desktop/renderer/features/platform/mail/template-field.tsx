import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { DEFAULT_MAIL_TEMPLATE, mailTemplateVariables } from '#common/domain/mail-template.ts';
import { TextAreaField } from '#desktop/renderer/kit.ts';

const PLACEHOLDERS = Object.entries(mailTemplateVariables)
  .map(([name, meaning]) => `{{ ${name} }} ${meaning}`)
  .join(', ');

/** `fallback` says what is used while the field is empty. */
export function MailTemplateField({ name, fallback }: { name: string; fallback: string }): ReactNode {
  const { field } = useController({ name });
  return (
    <>
      <TextAreaField
        isCode
        name={name}
        rows={field.value ? 14 : 2}
        placeholder={fallback}
        hint={Boolean(field.value) && `HTML mit Platzhaltern: ${PLACEHOLDERS}.`}
      />
      {!field.value && (
        <div>
          <Button
            icon="code"
            text="Standardvorlage zum Anpassen einfügen"
            onClick={() => field.onChange(DEFAULT_MAIL_TEMPLATE)}
          />
        </div>
      )}
    </>
  );
}
