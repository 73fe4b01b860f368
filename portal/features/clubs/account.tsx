import { keepPreviousData, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Club, ClubAccount } from '#common/api/office/clubs.ts';
import { pathOf } from '#common/client.ts';
import { documentNameOf } from '#common/domain/documents.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { localDateOf } from '#common/domain/time.ts';
import { api, byOffset } from '#portal/api.ts';
import { Icon } from '#portal/components/icon.tsx';
import { Section } from '#portal/components/page.tsx';
import { ErrorNotice, ShowMore, Skeleton } from '#portal/components/states.tsx';

const ENTRIES_AT_ONCE = 20;
const CANCELLED = { partly: 'teilweise storniert', wholly: 'storniert' };

function Documents({ club: { tenantId, id } }: { club: Club }): ReactNode {
  const list = useInfiniteQuery({
    queryKey: ['clubs', tenantId, id, 'documents'],
    ...byOffset((query) => api.page('GET /api/{tenantId}/clubs/{id}/documents', { params: { tenantId, id }, query })),
    staleTime: 0,
  });
  const documents = list.data?.pages.flatMap((page) => page.items);
  return (
    <Section title="Belege">
      {list.isError && <ErrorNotice error={list.error} onRetry={list.refetch} />}
      {list.isPending && <Skeleton />}
      {documents?.length === 0 && <p className="muted">Es gibt noch keine Rechnung und keinen Zahlungsbeleg.</p>}
      <ul className="club-lines">
        {documents?.map((document) => {
          const { number, timeIssued, dueDate, cancelled } = document;
          const standing = cancelled ? CANCELLED[cancelled] : dueDate && `Zahlungsziel ${formatDate(dueDate)}`;
          const params = { tenantId, id, number };
          return (
            <li key={number}>
              <span>
                <a href={pathOf('GET /api/{tenantId}/clubs/{id}/documents/{number}/pdf', { params })} download>
                  {documentNameOf(document)}
                </a>
                <span className="muted small">{[formatDate(timeIssued), standing].filter(Boolean).join(' · ')}</span>
              </span>
              <span>{formatEuros(document.totalEur)}</span>
            </li>
          );
        })}
      </ul>
      <ShowMore list={list} label="Weitere Belege anzeigen" />
    </Section>
  );
}

function Entries({ account: { entries, openingEur } }: { account: ClubAccount }): ReactNode {
  const [count, setCount] = useState(ENTRIES_AT_ONCE);
  return (
    <>
      <ul className="club-lines">
        {entries
          .toReversed()
          .slice(0, count)
          .map(({ time, text, documentNumber, amountEur }, index) => (
            <li key={index}>
              <span>
                {text}
                <span className="muted small">{[formatDate(time), documentNumber].filter(Boolean).join(' · ')}</span>
              </span>
              <span>{formatEuros(amountEur)}</span>
            </li>
          ))}
        {entries.length <= count && (
          <li className="muted">
            <span>Übertrag aus dem Vorjahr</span>
            <span>{formatEuros(openingEur)}</span>
          </li>
        )}
      </ul>
      {entries.length > count && (
        <button type="button" className="button show-more" onClick={() => setCount(count + 10 * ENTRIES_AT_ONCE)}>
          Weitere Posten anzeigen
        </button>
      )}
    </>
  );
}

export function ClubAccountView({ club }: { club: Club }): ReactNode {
  const { tenantId, id } = club;
  const [thisYear] = useState(() => Number(localDateOf(Date.now()).slice(0, 4)));
  const [year, setYear] = useState(thisYear);
  const { data: account, ...load } = useQuery({
    queryKey: ['clubs', tenantId, id, 'account', year],
    queryFn: () => api('GET /api/{tenantId}/clubs/{id}/account', { params: { tenantId, id }, query: { year } }),
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
  if (load.isError) return <ErrorNotice error={load.error} onRetry={load.refetch} />;
  if (!account) return <Skeleton shape="tall" />;
  const { balanceEur, depositEur } = account;
  const stepper = (
    <div className="row">
      <button type="button" className="button icon-only" aria-label="Voriges Jahr" onClick={() => setYear(year - 1)}>
        <Icon name="left" />
      </button>
      <button
        type="button"
        className="button icon-only"
        aria-label="Nächstes Jahr"
        disabled={year >= thisYear}
        onClick={() => setYear(year + 1)}
      >
        <Icon name="right" />
      </button>
    </div>
  );
  return (
    <>
      <Section
        title={balanceEur < 0 ? 'Guthaben' : 'Offener Betrag'}
        action={<strong className="club-balance">{formatEuros(Math.abs(balanceEur))}</strong>}
      >
        <p className="muted small">
          {balanceEur > 0 && 'Darin stecken auch gebuchte Termine ohne Rechnung. Bitte zahlen Sie erst auf Rechnung. '}
          {balanceEur === 0 && 'Das Konto ist ausgeglichen. '}
          {depositEur > 0 && `Als Kaution sind ${formatEuros(depositEur)} hinterlegt.`}
        </p>
      </Section>
      <Documents club={club} />
      <Section title={`Kontoauszug ${year}`} action={stepper}>
        <Entries key={year} account={account} />
      </Section>
    </>
  );
}
