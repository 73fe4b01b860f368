import { printAtOnce } from '#desktop/renderer/app/print.ts';
import { pagesOf } from '#desktop/renderer/features/accounting/documents/pages.tsx';
import { client, toast } from '#desktop/renderer/kit.ts';

const PRINT_DPI = 300;

/** The window prints one thing at a time, and the next buyer need not wait for it. */
let queue = Promise.resolve();

async function print(params: { tenantId: string; id: string }): Promise<void> {
  const pages = await pagesOf(client.raw('GET /api/{tenantId}/till-sales/{id}/tickets', { params }), PRINT_DPI);
  const images = pages.map(({ picture }) => Object.assign(new Image(), { src: picture, alt: '' }));
  await Promise.all(images.map((image) => image.decode()));
  const copy = Object.assign(document.createElement('div'), { className: 'ticket-print' });
  copy.append(...images);
  document.body.append(copy);
  await printAtOnce().finally(() => copy.remove());
}

export function printTickets(tenantId: string, saleId: string): void {
  queue = queue.then(() =>
    print({ tenantId, id: saleId }).catch((error: unknown) =>
      toast.problem(error, 'Der Verkauf ist gebucht, aber die Tickets wurden nicht gedruckt.'),
    ),
  );
}
