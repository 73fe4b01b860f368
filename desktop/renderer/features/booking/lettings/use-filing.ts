import type { Booking } from '#common/api/booking/bookings.ts';
import type { BookingFile, FileFields } from '#common/api/booking/lettings.ts';
import { bookingFileExtensions } from '#common/domain/lettings.ts';
import { uploadRefusal } from '#common/domain/uploads.ts';
import { toast, useApiMutation } from '#desktop/renderer/kit.ts';
import { locate } from './use-letting.ts';

/** A phone offers its camera for pictures, and converts what it has in another format. */
const askForFiles = (kind: FileFields['kind']): Promise<File[]> =>
  new Promise((resolve) => {
    const accept =
      kind === 'photo' ? 'image/jpeg,image/png' : bookingFileExtensions[kind].map((one) => `.${one}`).join();
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
    for (const event of ['change', 'cancel']) input.addEventListener(event, () => resolve([...(input.files ?? [])]));
    input.click();
  });

interface Filing {
  /** Without files it asks for some. Answers those that were stored, and tells of the others. */
  upload: (given?: readonly File[]) => Promise<BookingFile[]>;
  isUploading: boolean;
}

/** `expectedFileId` is the contract that a signed copy is of. */
export function useFiling(booking: Booking, kind: FileFields['kind'], expectedFileId?: string): Filing {
  const send = useApiMutation('POST /api/{tenantId}/bookings/{id}/files', { failure: false, recalls: true });
  async function upload(given?: readonly File[]): Promise<BookingFile[]> {
    const stored: BookingFile[] = [];
    for (const file of given ?? (await askForFiles(kind))) {
      const failure = `${file.name} wurde nicht abgelegt.`;
      const refusal = uploadRefusal(file.name, file.size, bookingFileExtensions[kind]);
      try {
        if (refusal) toast.warning(failure, refusal);
        else stored.push(await send.mutateAsync({ params: locate(booking), body: { kind, expectedFileId, file } }));
      } catch (error) {
        toast.problem(error, failure);
      }
    }
    return stored;
  }
  return { upload, isUploading: send.isPending };
}
