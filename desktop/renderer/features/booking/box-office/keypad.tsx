import { Button } from '@blueprintjs/core';
import { countBy, sumBy } from 'es-toolkit';
import { useEffect, useState, type ReactNode } from 'react';
import type { BoxOffice, TillSale } from '#common/api/booking/box-office.ts';
import type { TillMethod } from '#common/domain/box-office.ts';
import { formatEuros, formatItem } from '#common/domain/format.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import {
  client,
  refresh,
  useActions,
  useApi,
  useApiMutation,
  useTenantId,
  type Action,
} from '#desktop/renderer/kit.ts';

const NOTES = [5, 10, 20, 50, 100, 200];
const SCANNER_MS = 20;

/** A hand scanner types a ticket's code faster than any hand, and its digits and letters must not sell anything. */
function useScannerGuard(): void {
  useEffect(() => {
    let lastAt = -Infinity;
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key?.length !== 1 || event.target instanceof HTMLInputElement) return;
      if (event.timeStamp - lastAt < SCANNER_MS) event.preventDefault();
      lastAt = event.timeStamp;
    }
    window.addEventListener('keydown', onKeyDown, { capture: true });
    return () => window.removeEventListener('keydown', onKeyDown, { capture: true });
  }, []);
}

/** What is given back for the next three notes. */
export function Change({ totalEur }: { totalEur: number }): ReactNode {
  const notes = totalEur > 0 ? NOTES.filter((note) => note > totalEur).slice(0, 3) : [];
  return (
    <div className="till-change muted">
      {notes.map((note) => (
        <span key={note}>
          auf {note} € zurück: <strong>{formatEuros(note - totalEur)}</strong>
        </span>
      ))}
    </div>
  );
}

export function Keypad({ office, onSold }: { office: BoxOffice; onSold: (sale: TillSale) => void }): ReactNode {
  const params = { tenantId: useTenantId(), id: office.event.id };
  /** One entry for each ticket, in the order of the keys. */
  const [pressed, setPressed] = useState<string[]>([]);
  const amounts = countBy(pressed, (id) => id);
  const lines = office.tickets.map((ticket) => ({ ...ticket, amount: amounts[ticket.bookableId] ?? 0 }));
  const chosen = lines.filter(({ amount }) => amount > 0);
  const bookableItems = chosen.map(({ bookableId, amount }) => ({ bookableId, amount }));
  const isEmpty = chosen.length === 0;
  // The next buyer may want just what the last one did, whose sale got no answer.
  useEffect(() => {
    if (isEmpty) client.moveOn();
  }, [isEmpty]);

  // Only net prices and quantity discounts make the server's sum differ, and it refuses a sale at a sum that was not shown.
  const quote = useApi(
    'POST /api/{tenantId}/events/{id}/box-office/quote',
    { params, body: { bookableItems } },
    { enabled: !isEmpty },
  );
  const totalEur = quote.data?.priceEur ?? toEuros(sumBy(chosen, (line) => line.amount * toCents(line.priceEur)));
  const sale = useApiMutation('POST /api/{tenantId}/events/{id}/box-office/sales', {
    failure: 'Der Verkauf ist nicht bestätigt.',
    awaits: ({ body }) => `Verkauf über ${formatEuros(body.expectedPriceEur ?? 0)}`,
  });

  function sell(method: TillMethod): void {
    const onSuccess = (sold: TillSale): void => {
      // The next buyer's keys may have been pressed meanwhile.
      setPressed((now) => now.slice(pressed.length));
      onSold(sold);
    };
    const onError = (): void => void refresh('/box-office');
    sale.mutate({ params, body: { bookableItems, method, expectedPriceEur: totalEur } }, { onSuccess, onError });
  }

  const add = (bookableId: string): void => setPressed((now) => [...now, bookableId]);
  const disabled = isEmpty || sale.isPending;
  const paying: Action[] = [
    { label: 'Bar', icon: 'euro', shortcut: 'b', disabled, run: () => sell('CASH') },
    { label: 'Karte', icon: 'credit-card', shortcut: 'k', disabled, run: () => sell('CARD') },
  ];
  const clear: Action = { label: 'Leeren', icon: 'cross', shortcut: 'escape', disabled, run: () => setPressed([]) };
  useScannerGuard();
  useActions([
    ...lines.slice(0, 9).map(({ bookableId, title }, index): Action => ({
      label: `Ticket „${title}“`,
      icon: 'plus',
      shortcut: String(index + 1),
      run: () => add(bookableId),
    })),
    ...paying,
    {
      label: 'Ein Ticket weniger',
      icon: 'minus',
      shortcut: 'backspace',
      disabled,
      run: () => setPressed((now) => now.slice(0, -1)),
    },
    clear,
  ]);

  return (
    <>
      <div className="till-keys">
        {lines.map(({ bookableId, title, priceEur, amount }, index) => (
          <button key={bookableId} type="button" data-chosen={amount > 0} onClick={() => add(bookableId)}>
            <span className="till-key-title">{title}</span>
            {index < 9 && <kbd>{index + 1}</kbd>}
            <span>{formatEuros(priceEur)}</span>
            {amount > 0 && <strong>{amount} ×</strong>}
          </button>
        ))}
      </div>
      <div className="panel till-total">
        <output>
          <span className={isEmpty ? 'muted' : undefined}>
            {chosen.map(({ amount, title }) => formatItem(amount, title)).join(', ') ||
              'Wählen Sie Tickets mit den Zifferntasten.'}
          </span>
          <strong>{formatEuros(totalEur)}</strong>
        </output>
        <Change totalEur={totalEur} />
        <div className="till-pay">
          {[clear, ...paying].map((action) => (
            <Button
              key={action.label}
              size="large"
              icon={action.icon}
              intent={action === clear ? 'none' : 'primary'}
              disabled={disabled}
              onClick={action.run}
            >
              {action.label} <kbd>{action === clear ? 'Esc' : action.shortcut?.toUpperCase()}</kbd>
            </Button>
          ))}
        </div>
      </div>
    </>
  );
}
