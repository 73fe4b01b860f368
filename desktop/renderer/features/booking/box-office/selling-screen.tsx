import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { BoxOffice, TillSale } from '#common/api/booking/box-office.ts';
import { NO_TSE, tillMethodLabels } from '#common/domain/box-office.ts';
import { formatCount, formatEuros, formatPeriod, formatTime } from '#common/domain/format.ts';
import {
  ActionButtons,
  Chip,
  DataTable,
  Empty,
  Loaded,
  Page,
  Status,
  useActions,
  useApi,
  usePathParam,
  useStored,
  useTenantId,
  type Column,
} from '#desktop/renderer/kit.ts';
import { openClosing } from './closing-dialog.tsx';
import { Change, Keypad } from './keypad.tsx';
import { BOX_OFFICE_PATH } from './paths.ts';
import { printTickets } from './print-tickets.ts';
import { RefundsDialog, ReturnDialog } from './refunds-dialog.tsx';
import { ReservationsDialog } from './reservations-dialog.tsx';
import { useSaleActions, type SaleActions } from './sale-actions.ts';
import './box-office.css';

/** A seller with few rights is not told of the portal's sales. */
const RELOAD_MS = 15_000;

function SaleWay({ isTakenBack, isRefund, isCancelled, method }: TillSale): ReactNode {
  if (isTakenBack) return <Chip>zurück</Chip>;
  return isCancelled && !isRefund ? <Chip tone="warning">storniert</Chip> : tillMethodLabels[method];
}

const columns: Column<TillSale>[] = [
  { id: 'time', title: 'Zeit', width: 56, cell: ({ time }) => formatTime(time) },
  { id: 'booking', title: 'Buchung', width: 92, cell: ({ bookingId }) => <span className="code">{bookingId}</span> },
  { id: 'text', title: 'Tickets', width: 110, grows: true, cell: ({ text }) => text },
  { id: 'method', title: 'Zahlung', width: 80, cell: (sale) => <SaleWay {...sale} /> },
  {
    id: 'total',
    title: 'Betrag',
    width: 76,
    align: 'end',
    cell: ({ totalEur, isTakenBack }) => (isTakenBack ? <s>{formatEuros(totalEur)}</s> : formatEuros(totalEur)),
  },
];

function LastRefund({ refund, actions }: { refund: TillSale; actions: SaleActions }): ReactNode {
  useActions([{ ...actions.takeBack, label: 'Letzte Erstattung zurücknehmen', shortcut: 'z' }]);
  const isCash = refund.method === 'CASH';
  return (
    <section className="panel till-last" aria-label="Letzte Erstattung">
      <h2 className="muted">Letzte Erstattung</h2>
      <output>
        <strong>
          {formatEuros(-refund.totalEur)} {isCash ? 'bar' : 'auf die Karte'} zurück
        </strong>{' '}
        um {formatTime(refund.time)} Uhr: Buchung {refund.bookingId}
      </output>
      {!isCash && <div className="muted">Schreiben Sie den Betrag auch am Kartenterminal gut.</div>}
      <div className="row">
        <ActionButtons actions={[actions.receipt, actions.switch, actions.takeBack]} />
      </div>
    </section>
  );
}

function LastSale({ sale, actions }: { sale: TillSale; actions: SaleActions }): ReactNode {
  useActions([{ ...actions.takeBack, label: 'Letzten Verkauf zurücknehmen', shortcut: 'z' }]);
  return (
    <section className="panel till-last" aria-label="Letzter Verkauf">
      <h2 className="muted">Letzter Verkauf</h2>
      <output>
        <strong>
          {formatEuros(sale.totalEur)} {sale.method === 'CASH' ? 'bar' : 'mit Karte'}
        </strong>{' '}
        um {formatTime(sale.time)} Uhr: {sale.text}
      </output>
      {sale.method === 'CASH' && <Change totalEur={sale.totalEur} />}
      <div className="row">
        <ActionButtons actions={[actions.print, actions.receipt, actions.switch, actions.takeBack]} />
      </div>
    </section>
  );
}

interface CounterProps {
  office: BoxOffice;
  last: TillSale | undefined;
  onSold: (sale: TillSale) => void;
  onReturn: (bookingId: string) => void;
}

function Counter({ office, last, onSold, onReturn }: CounterProps): ReactNode {
  const { event, obstacle, seatsLeft, till } = office;
  const actionsFor = useSaleActions(onReturn);
  return (
    <div className="box-office">
      <div className="stack">
        <div className="row">
          <span className="grow muted">{formatPeriod(event)}</span>
          {seatsLeft === 0 && <Chip tone="danger">ausverkauft</Chip>}
          {Boolean(seatsLeft) && <Chip tone="info">noch {formatCount(seatsLeft ?? 0, 'Platz', 'Plätze')}</Chip>}
        </div>
        {obstacle ? (
          <Empty icon="disable" title="Kein Verkauf" description={obstacle} />
        ) : (
          <Keypad key={event.id} office={office} onSold={onSold} />
        )}
        {last &&
          !last.isTakenBack &&
          (last.isRefund ? (
            <LastRefund refund={last} actions={actionsFor(last)} />
          ) : (
            <LastSale sale={last} actions={actionsFor(last)} />
          ))}
      </div>
      <div className="fill">
        <div className="row till-head">
          <h2 className="grow">Meine Kasse {till?.id}</h2>
          <span>
            Bar <strong>{formatEuros(till?.sums.cashEur ?? 0)}</strong>
          </span>
          <span>
            Karte <strong>{formatEuros(till?.sums.cardEur ?? 0)}</strong>
          </span>
        </div>
        <DataTable
          id="till-sales"
          noun={['Vorgang', 'Vorgänge']}
          columns={columns}
          source={till?.sales ?? []}
          rowKey={({ id }) => id}
          actions={(sale) => Object.values(actionsFor(sale))}
          empty={<Empty icon="shop" title="Noch kein Verkauf" description="Der erste öffnet Ihre Kasse." />}
        />
      </div>
    </div>
  );
}

export function SellingScreen(): ReactNode {
  const params = { tenantId: useTenantId(), id: usePathParam('id') };
  const source = useApi('GET /api/{tenantId}/events/{id}/box-office', { params }, { refetchInterval: RELOAD_MS });
  const [prints, setPrints] = useStored('boxOffice.prints', true);
  const [isCollecting, setCollecting] = useState(false);
  const [isRefunding, setRefunding] = useState(false);
  const [returnedId, setReturnedId] = useState<string>();
  const office = source.data;
  const till = office?.till;
  const reservations = office?.reservations.length ?? 0;
  const refunds = office?.refunds.length ?? 0;

  // Until the list has been read again, `Z` would otherwise take back the sale before the last.
  const [answered, setAnswered] = useState<{ sale: TillSale; time: number }>();
  const last = answered && answered.time > source.dataUpdatedAt ? answered.sale : till?.sales[0];

  function onSold(sale: TillSale): void {
    setAnswered({ sale, time: Date.now() });
    if (prints && !sale.isRefund) printTickets(params.tenantId, sale.id);
  }

  return (
    <Page
      title={office?.event.name}
      back={BOX_OFFICE_PATH}
      tools={
        <Button
          variant="minimal"
          icon={prints ? 'print' : 'disable'}
          text={`Sofort drucken: ${prints ? 'an' : 'aus'}`}
          onClick={() => setPrints(!prints)}
        />
      }
      actions={[
        reservations > 0 && {
          label: `Reservierungen (${reservations})`,
          icon: 'people',
          shortcut: 'r',
          run: () => setCollecting(true),
        },
        refunds > 0 && {
          label: `Erstattungen (${refunds})`,
          icon: 'remove',
          shortcut: 'e',
          run: () => setRefunding(true),
        },
        {
          label: 'Kasse abschließen',
          icon: 'lock',
          disabled: !till && 'Sie haben noch nichts verkauft.',
          run: () => till && openClosing(till),
        },
      ]}
    >
      <Loaded source={source}>
        {(loaded) => <Counter office={loaded} last={last} onSold={onSold} onReturn={setReturnedId} />}
      </Loaded>
      {office && isCollecting && (
        <ReservationsDialog office={office} onPaid={onSold} onClose={() => setCollecting(false)} />
      )}
      {office && isRefunding && <RefundsDialog office={office} onPaid={onSold} onClose={() => setRefunding(false)} />}
      {office && returnedId && (
        <ReturnDialog office={office} bookingId={returnedId} onPaid={onSold} onClose={() => setReturnedId(undefined)} />
      )}
      <Status>{NO_TSE}</Status>
    </Page>
  );
}
