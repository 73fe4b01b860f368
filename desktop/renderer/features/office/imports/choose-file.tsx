import { Button, Icon } from '@blueprintjs/core';
import { useState, type DragEvent, type ReactNode } from 'react';
import { importExtensions, type ImportKind } from '#common/domain/import-fields.ts';
import { platform, usePermissions } from '#desktop/renderer/kit.ts';
import { kinds, mayImport } from './kinds.ts';

/** A plan names rooms and customers, so they come first. */
const ORDER: ImportKind[] = ['bookables', 'customers', 'bookings'];

interface Props {
  onChoose: (kind: ImportKind, file: File) => void;
}

function Target({ kind, onChoose }: Props & { kind: ImportKind }): ReactNode {
  const [isOver, setIsOver] = useState(false);
  const { icon, noun, formats, hint } = kinds[kind];

  async function take(file: File | undefined): Promise<void> {
    // A copy, because a browser refuses to read a file again that has been saved in Excel meanwhile.
    if (file) onChoose(kind, new File([await file.arrayBuffer()], file.name));
  }
  async function choose(): Promise<void> {
    const [file] = await platform.openFiles({
      accept: importExtensions[kind].map((extension) => `.${extension}`).join(),
    });
    await take(file);
  }
  function onDrag(event: DragEvent): void {
    event.preventDefault();
    event.stopPropagation();
    setIsOver(event.type === 'dragover');
    if (event.type === 'drop') void take(event.dataTransfer.files[0]);
  }

  return (
    <div
      className={isOver ? 'import-target is-over' : 'import-target'}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <Icon icon={icon} size={28} />
      <h2>{noun[1]} importieren</h2>
      <p>Ziehen Sie eine Datei hierher: {formats}.</p>
      <Button
        icon="folder-open"
        text={`Datei mit ${noun[1].replace(/e$/, 'en')} wählen`}
        onClick={() => void choose()}
      />
      <p className="muted">{hint}</p>
    </div>
  );
}

export function ChooseFile({ onChoose }: Props): ReactNode {
  const { mayOpen } = usePermissions();
  return (
    <div className="import-targets">
      {ORDER.filter((kind) => mayOpen((...user) => mayImport(kind, ...user))).map((kind) => (
        <Target key={kind} kind={kind} onChoose={onChoose} />
      ))}
    </div>
  );
}
