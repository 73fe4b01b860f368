import { Button, Callout, HTMLSelect, Icon, InputGroup } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { AccessLevel, StoredFile } from '#common/api/platform/files.ts';
import { formatDate, formatNumber } from '#common/domain/format.ts';
import { extensionOf, pictureExtensions, uploadExtensions } from '#common/domain/uploads.ts';
import { matchesSearch } from '#common/domain/words.ts';
import {
  Chip,
  deletionQuestion,
  Empty,
  Loaded,
  Modal,
  optionsOf,
  platform,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { DropZone } from './drop-zone.tsx';
import { scaledPicture } from './links.ts';
import { useUpload } from './use-upload.ts';

export const fileKinds = {
  picture: { title: 'Bild auswählen', extensions: pictureExtensions as readonly string[], folder: 'bilder' },
  document: { title: 'Datei auswählen', extensions: uploadExtensions as readonly string[], folder: 'dokumente' },
};
export type FileKind = keyof typeof fileKinds;

const accessLabels: Record<AccessLevel, string> = { public: 'Jeder', protected: 'Nur angemeldete Benutzer' };

const formatSize = (bytes: number): string =>
  bytes < 1e6 ? `${formatNumber(Math.ceil(bytes / 1e3))} kB` : `${formatNumber(Math.round(bytes / 1e5) / 10)} MB`;

function FileButton({ file, onChoose }: { file: StoredFile; onChoose: () => void }): ReactNode {
  return (
    <button type="button" title={file.filename} onClick={onChoose}>
      {file.mediaType.startsWith('image/') ? (
        <img src={scaledPicture(file.link, 160)} alt="" loading="lazy" />
      ) : (
        <Icon icon="document" size={24} />
      )}
      <span className="grow">
        <strong className="ellipsis">{file.basename}</strong>
        <span className="muted">
          {formatSize(file.size)} · {formatDate(file.timeCreated)}
        </span>
        {file.accessLevel === 'protected' && <Chip tone="warning">{accessLabels.protected}</Chip>}
      </span>
    </button>
  );
}

interface FileChooserProps {
  kind: FileKind;
  onChoose: (file: StoredFile) => void;
  onDeleted: (file: StoredFile) => void;
  onClose: () => void;
}

/** The tenant's files, and the way to add to them. A single upload is chosen at once. */
export function FileChooser({ kind, onChoose, onDeleted, onClose }: FileChooserProps): ReactNode {
  const { title, extensions, folder } = fileKinds[kind];
  const params = { tenantId: useTenantId() };
  const files = useApi('GET /api/{tenantId}/files/list', { params, query: { includeProtected: true } });
  const { upload, isUploading, refusals } = useUpload(extensions);
  const [search, setSearch] = useState('');
  const [accessLevel, setAccessLevel] = useState<AccessLevel>('public');
  const [customDirectory, setDirectory] = useState(folder);

  const mayDelete = usePermissions().may('manageBookables', 'delete');
  const confirm = useConfirm();
  const deletion = useApiMutation('DELETE /api/{tenantId}/files', { success: 'Datei gelöscht', refreshes: ['/files'] });

  async function remove(file: StoredFile): Promise<void> {
    const question = deletionQuestion(
      'Datei löschen',
      `„${file.basename}“`,
      'Links darauf, etwa auf Ihrer Website, führen dann ins Leere.',
    );
    if (await confirm(question))
      deletion.mutate({ params, query: { name: file.filename } }, { onSuccess: () => onDeleted(file) });
  }

  function choose(file: StoredFile): void {
    onChoose(file);
    onClose();
  }

  async function add(chosen: File[]): Promise<void> {
    const [stored] = await upload(chosen, { accessLevel, customDirectory });
    if (stored && chosen.length === 1) choose(stored);
  }

  const accept = extensions.map((extension) => `.${extension}`).join(',');
  const isShown = ({ filename }: StoredFile): boolean =>
    extensions.includes(extensionOf(filename)) && matchesSearch(search, filename);

  return (
    <Modal title={title} size="large" onClose={onClose} footer={<Button text="Abbrechen" onClick={onClose} />}>
      <DropZone className="stack" onDrop={add}>
        <div className="upload stack">
          <div className="row">
            <Button
              intent="primary"
              icon="upload"
              text="Datei hochladen"
              aria-label="Datei hochladen"
              loading={isUploading}
              onClick={() => void platform.openFiles({ accept, multiple: true }).then(add)}
            />
            <span className="grow">oder hierher ziehen</span>
            <label className="row" htmlFor="upload-access">
              Zugriff
              <HTMLSelect
                id="upload-access"
                options={optionsOf(accessLabels)}
                value={accessLevel}
                onChange={({ target }) => setAccessLevel(target.value as AccessLevel)}
              />
            </label>
            <label className="row" htmlFor="upload-folder">
              Ordner
              <InputGroup id="upload-folder" inputSize={12} value={customDirectory} onValueChange={setDirectory} />
            </label>
          </div>
          <span className="muted">Bis 10 MB: {extensions.join(', ')}</span>
        </div>
        {refusals.map((refusal) => (
          <Callout key={refusal} compact intent="danger" role="alert">
            {refusal}
          </Callout>
        ))}
        <InputGroup
          data-autofocus
          type="search"
          leftIcon="search"
          aria-label="Datei suchen"
          placeholder="Datei suchen..."
          value={search}
          onValueChange={setSearch}
        />
        <Loaded source={files}>
          {(all) => {
            const shown = all.filter(isShown).toSorted((a, b) => b.timeCreated - a.timeCreated);
            if (shown.length === 0) return <Empty icon="folder-open" title="Keine Dateien vorhanden" />;
            return (
              <div className="file-list">
                {shown.map((file) => (
                  <div key={file.filename}>
                    <FileButton file={file} onChoose={() => choose(file)} />
                    {mayDelete && (
                      <Button
                        variant="minimal"
                        icon="trash"
                        title="Löschen"
                        aria-label={`${file.basename} löschen`}
                        onClick={() => void remove(file)}
                      />
                    )}
                  </div>
                ))}
              </div>
            );
          }}
        </Loaded>
      </DropZone>
    </Modal>
  );
}
