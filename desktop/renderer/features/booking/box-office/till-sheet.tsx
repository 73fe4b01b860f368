import type { ReactNode } from 'react';
import type { Till, TillSums } from '#common/api/booking/box-office.ts';
import { NO_TSE, tillMethodLabels } from '#common/domain/box-office.ts';
import { formatDateTime, formatEuros, formatItem, formatNumber, formatTime } from '#common/domain/format.ts';
import { ModalFrame } from '#desktop/renderer/components/modal.tsx';
import { Sheet } from '#desktop/renderer/components/sheet.tsx';
import { Facts, openDialog, useApi, useTenantId } from '#desktop/renderer/kit.ts';
import './box-office.css';

type Takings = Pick<TillSums, 'cashEur' | 'cardEur'>;

function TakingsTable(props: { title: string; rows: [string, Takings][]; total?: Takings }): ReactNode {
  const { title, rows, total } = props;
  const draw = ([label, { cashEur, cardEur }]: [string, Takings], index: number): ReactNode => (
    <tr key={index}>
      <td>{label}</td>
      <td>{formatEuros(cashEur)}</td>
      <td>{formatEuros(cardEur)}</td>
      <td>{formatEuros(cashEur + cardEur)}</td>
    </tr>
  );
  return (
    <table className="till-figures">
      <thead>
        <tr>
          {[title, 'Bar', 'Karte', 'Zusammen'].map((head) => (
            <th key={head}>{head}</th>
          ))}
        </tr>
      </thead>
      <tbody>{rows.map(draw)}</tbody>
      {total && <tfoot>{draw(['Einnahmen', total], 0)}</tfoot>}
    </table>
  );
}

const describeAccount = ({ budgetAccount, costCentre, taxRate }: TillSums['accounts'][number]): string =>
  [budgetAccount || 'ohne Haushaltsstelle', costCentre, `${formatNumber(taxRate)} % MwSt.`].filter(Boolean).join(' · ');

function describeRefund({ bookingId, cashReference }: TillSums['refunds'][number], till: Till): string {
  const isOfOtherTill = cashReference !== null && cashReference !== till.cashReference;
  return `Erstattung ${bookingId}${isOfOtherTill ? `, verkauft unter Kassenzeichen ${cashReference}` : ''}`;
}

function CashCount({ closing }: { closing: NonNullable<Till['closing']> }): ReactNode {
  const { floatEur, cashEur, countedEur, differenceEur, handInEur, topUpEur, note } = closing;
  const rows: [string, number][] = [
    ['Wechselgeld zu Beginn', floatEur],
    ['Bareinnahmen', cashEur],
    ['Soll in der Kasse', floatEur + cashEur],
    ['Gezählt', countedEur],
    [differenceEur < 0 ? 'Fehlbetrag' : differenceEur > 0 ? 'Überschuss' : 'Differenz', differenceEur],
  ];
  return (
    <div className="till-count">
      <table className="till-figures">
        <thead>
          <tr>
            <th colSpan={2}>Kassensturz</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([label, eur]) => (
            <tr key={label}>
              <td>{label}</td>
              <td>{formatEuros(eur)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr className="till-hand-in">
            <td>
              {topUpEur > 0 ? 'Nichts abzuliefern, Wechselgeld aufzufüllen um' : 'Bar abzuliefern, ohne Wechselgeld'}
            </td>
            <td>{formatEuros(topUpEur || handInEur)}</td>
          </tr>
        </tfoot>
      </table>
      {note && <p>Bemerkung: {note}</p>}
      <div className="till-signatures">
        <span>Abgeliefert: Datum, Unterschrift</span>
        <span>Angenommen: Datum, Unterschrift</span>
      </div>
    </div>
  );
}

function TillPaper({ till }: { till: Till }): ReactNode {
  const { sums, closing } = till;
  const sold: [string, Takings][] = [
    ...sums.tickets.map((line): [string, Takings] => [formatItem(line.amount, line.title), line]),
    ...sums.reservations.map((line): [string, Takings] => [`Reservierung ${line.bookingId}`, line]),
    ...sums.refunds.map((line): [string, Takings] => [describeRefund(line, till), line]),
  ];
  return (
    <div className="till-paper">
      <Facts
        facts={[
          ['Veranstaltung', till.eventName],
          ['Verkauft von', till.seller],
          ['Geöffnet', `${formatDateTime(till.timeOpened)} Uhr`],
          ['Abgeschlossen', closing ? `${formatDateTime(closing.time)} Uhr` : 'noch nicht'],
          ['Kassenzeichen', till.cashReference],
        ]}
      />
      <TakingsTable title={sums.refunds.length > 0 ? 'Verkauft und erstattet' : 'Verkauft'} rows={sold} total={sums} />
      {sums.reservations.length > 0 && (
        <p className="muted">Reservierungen werden einzeln an die Kasse übergeben, nicht unter diesem Kassenzeichen.</p>
      )}
      {sums.accounts.length > 0 && (
        <TakingsTable title="Haushaltsstelle" rows={sums.accounts.map((line) => [describeAccount(line), line])} />
      )}
      {sums.takenBack.length > 0 && (
        <table className="till-figures">
          <thead>
            <tr>
              <th colSpan={3}>Zurückgenommen, oben nicht enthalten</th>
            </tr>
          </thead>
          <tbody>
            {sums.takenBack.map(({ time, bookingId, text, method, totalEur }, index) => (
              <tr key={index}>
                <td>{[formatTime(time), bookingId, text].join(' · ')}</td>
                <td>{tillMethodLabels[method]}</td>
                <td>{formatEuros(totalEur)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {closing && <CashCount closing={closing} />}
      <p className="muted">{NO_TSE} Dieses Blatt ist kein Z-Bon.</p>
    </div>
  );
}

function TillSheet({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const source = useApi('GET /api/{tenantId}/tills/{id}', { params: { tenantId: useTenantId(), id } });
  const title = source.data?.closing === null ? 'Zwischenstand der Abendkasse' : 'Abrechnung der Abendkasse';
  return (
    <ModalFrame title={title} size="large" className="print-dialog" onClose={onClose}>
      <Sheet source={source} title={title} subtitle={id} fileName={`Abendkasse ${id}`}>
        {(till) => <TillPaper till={till} />}
      </Sheet>
    </ModalFrame>
  );
}

export const openTillSheet = ({ id }: { id: string }): void =>
  openDialog((onClose) => <TillSheet {...{ id, onClose }} />);
