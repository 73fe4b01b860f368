/** Opens what is filed with a booking or printed for it. */

import type { Booking } from '#common/api/booking/bookings.ts';
import type { BookingFile } from '#common/api/booking/lettings.ts';
import { pathOf } from '#common/client.ts';
import { PdfDialog } from '#desktop/renderer/features/accounting/documents/document-dialog.tsx';
import { client, download, openDialog } from '#desktop/renderer/kit.ts';
import { locate } from './use-letting.ts';

const FILE = 'GET /api/{tenantId}/bookings/{id}/files/{fileId}';
const SHEET = 'GET /api/{tenantId}/bookings/{id}/letting/sheet';

export const linkFile = (booking: Booking, fileId: string): string =>
  pathOf(FILE, { params: { ...locate(booking), fileId } });

function openPdf(title: string, path: string, load: (signal: AbortSignal) => Promise<Response>): void {
  const save = { label: 'Speichern', icon: 'download', run: () => download(path, `${title}.pdf`) } as const;
  openDialog((onClose) => <PdfDialog {...{ title, load, onClose }} actions={[save]} />);
}

export function openFile(booking: Booking, { id: fileId, name, mediaType }: BookingFile): void {
  const path = linkFile(booking, fileId);
  if (mediaType !== 'application/pdf') return void download(path, name);
  const params = { ...locate(booking), fileId };
  openPdf(name.replace(/\.pdf$/, ''), path, (signal) => client.raw(FILE, { params, signal }));
}

export function openSheet(booking: Booking, kind: 'protocol' | 'statement'): void {
  const input = { params: locate(booking), query: { kind } };
  const title = `${kind === 'protocol' ? 'Übergabeprotokoll' : 'Endabrechnung'} ${booking.id}`;
  openPdf(title, pathOf(SHEET, input), (signal) => client.raw(SHEET, { ...input, signal }));
}
