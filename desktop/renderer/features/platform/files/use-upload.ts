import { uniq } from 'es-toolkit';
import { useState } from 'react';
import type { StoredFile, UploadFields } from '#common/api/platform/files.ts';
import { uploadRefusal } from '#common/domain/uploads.ts';
import { isUnreachable, problemOf } from '#common/errors.ts';
import { useApiMutation, useTenantId } from '#desktop/renderer/kit.ts';

const FAILURE =
  'Fehler beim Hochladen der Datei. Leider konnte die Datei nicht hochgeladen werden. Bitte versuchen Sie es später erneut oder wenden Sie sich an Ihren Administrator.';

interface Upload {
  /** Answers the files that were stored; the others are in `refusals`. */
  upload: (files: readonly File[], fields: UploadFields) => Promise<StoredFile[]>;
  isUploading: boolean;
  refusals: string[];
}

export function useUpload(extensions: readonly string[]): Upload {
  const params = { tenantId: useTenantId() };
  const [refusals, setRefusals] = useState<string[]>([]);
  const send = useApiMutation('POST /api/{tenantId}/files', { failure: false, refreshes: ['/files'] });

  async function uploadOne(file: File, fields: UploadFields): Promise<StoredFile | string> {
    const refusal = uploadRefusal(file.name, file.size, extensions);
    if (refusal) return `${file.name}: ${refusal}`;
    try {
      return await send.mutateAsync({ params, body: { ...fields, file } });
    } catch (error) {
      const { status, detail } = problemOf(error);
      return status >= 500 && !isUnreachable(error) ? FAILURE : `${file.name}: ${detail}`;
    }
  }

  async function upload(files: readonly File[], fields: UploadFields): Promise<StoredFile[]> {
    setRefusals([]);
    const outcomes: (StoredFile | string)[] = [];
    for (const file of files) outcomes.push(await uploadOne(file, fields));
    setRefusals(uniq(outcomes.filter((outcome) => typeof outcome === 'string')));
    return outcomes.filter((outcome) => typeof outcome !== 'string');
  }

  return { upload, isUploading: send.isPending, refusals };
}
