import { lockCatalogue } from '#backend/offers/bookables/catalogue.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { deleteBlobs } from '#backend/platform/files/blobs.ts';
import { getFile } from '#backend/platform/files/store.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { Problem } from '#common/errors.ts';
import { useOfFile } from './uses.ts';

/** A file belongs to nobody, so the right to delete one's own bookables is not enough. */
export const deleteFile = (outer: StaffContext, name: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookables', 'delete');
    await lockCatalogue(db);
    const { filename, blobPk, digest } = await getFile(db, name);
    const use = await useOfFile(context, filename);
    if (use) throw new Problem('file.inUse', { detail: `Diese Datei wird noch verwendet: ${use}.` });
    await deleteBlobs(db, [blobPk]);
    await recordHistory(context, [{ action: 'file.deleted', subjectId: digest, note: filename }]);
  });
