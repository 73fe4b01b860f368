import { Button, InputGroup } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { Field, type FieldProps } from '#desktop/renderer/kit.ts';
import { DropZone } from './drop-zone.tsx';
import { FileChooser, fileKinds, type FileKind } from './file-chooser.tsx';
import { scaledPicture, storedNameOf } from './links.ts';
import { useUpload } from './use-upload.ts';

/** Holds a link: to a file that is chosen, uploaded or dropped here, or a web address that is typed. */
export function FileField({ kind, ...field }: FieldProps & { kind: FileKind }): ReactNode {
  const [isChoosing, setChoosing] = useState(false);
  const { extensions, folder } = fileKinds[kind];
  const { upload, isUploading, refusals } = useUpload(extensions);
  return (
    <Field<string> {...field}>
      {({ value, onChange, control, label }) => {
        const link = value ?? '';
        const name = storedNameOf(link);
        async function addDropped(files: File[]): Promise<void> {
          const [stored] = await upload(files.slice(0, 1), { accessLevel: 'public', customDirectory: folder });
          if (stored) onChange(stored.link);
        }
        return (
          <>
            <DropZone className="file-field" onDrop={addDropped}>
              {kind === 'picture' && name && <img src={scaledPicture(link, 160)} alt="" />}
              <InputGroup
                {...control}
                fill
                autoComplete="off"
                placeholder="Datei hierher ziehen oder Adresse eingeben"
                readOnly={name !== undefined}
                value={name ?? link}
                onValueChange={(text) => onChange(text)}
                rightElement={
                  link ? (
                    <Button
                      variant="minimal"
                      icon="cross"
                      aria-label={`${label} entfernen`}
                      onClick={() => onChange('')}
                    />
                  ) : undefined
                }
              />
              <Button
                icon="folder-open"
                text="Auswählen"
                aria-label={`${label} auswählen`}
                loading={isUploading}
                onClick={() => setChoosing(true)}
              />
            </DropZone>
            {refusals.map((refusal) => (
              <div key={refusal} role="alert" className="field-notes field-message">
                {refusal}
              </div>
            ))}
            {isChoosing && (
              <FileChooser
                kind={kind}
                onChoose={(file) => onChange(file.link)}
                onDeleted={(file) => file.link === link && onChange('')}
                onClose={() => setChoosing(false)}
              />
            )}
          </>
        );
      }}
    </Field>
  );
}
