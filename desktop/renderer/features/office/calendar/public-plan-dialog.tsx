import { Button, Checkbox } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { NameableClub } from '#common/api/office/hall-plans.ts';
import type { PlanView } from '#common/api/office/plan-views.ts';
import { pathOf } from '#common/client.ts';
import { formatNumber } from '#common/domain/format.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { discardQuestion } from '#desktop/renderer/app/navigation.ts';
import {
  Loaded,
  Modal,
  platform,
  refresh,
  SearchBox,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { EmbedLines } from '../calendar-feeds/embed-lines.tsx';

/** Whether a customer is to be named, for those that the clerk has touched. */
type Ticks = Record<string, boolean>;

interface ClubsProps {
  clubs: NameableClub[];
  ticks: Ticks;
  /** Left out for a clerk who may only look. */
  onTick?: (ticks: Ticks) => void;
}

function Clubs({ clubs, ticks, onTick }: ClubsProps): ReactNode {
  const [search, setSearch] = useState<string>();
  if (clubs.length === 0) return <div className="muted">Kein Verein und keine Firma hat eine kommende Buchung.</div>;
  const isTicked = ({ customerId, isNamed }: NameableClub): boolean => ticks[customerId] ?? isNamed;
  const shown = clubs.filter(({ company }) => matchesSearch(search, company));
  const tick = (some: NameableClub[], isOn: boolean): void =>
    onTick?.({ ...ticks, ...Object.fromEntries(some.map(({ customerId }) => [customerId, isOn])) });
  return (
    <>
      <div className="row">
        <SearchBox placeholder="Verein suchen..." value={search} onChange={setSearch} />
        <Button text="Alle nennen" disabled={!onTick} onClick={() => tick(shown, true)} />
        <Button text="Keinen nennen" disabled={!onTick} onClick={() => tick(shown, false)} />
        <output className="muted">
          {formatNumber(clubs.filter(isTicked).length)} von {formatNumber(clubs.length)} genannt
        </output>
      </div>
      <fieldset className="named-clubs" aria-label="Genannte Vereine">
        {shown.map((club) => (
          <Checkbox
            key={club.customerId}
            label={club.company}
            disabled={!onTick}
            checked={isTicked(club)}
            onChange={({ target }) => tick([club], target.checked)}
          />
        ))}
      </fieldset>
    </>
  );
}

export function PublicPlanDialog({ planView, onClose }: { planView?: PlanView; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const { may } = usePermissions();
  const confirm = useConfirm();
  const readsAll = may('manageBookings', 'read');
  const clubs = useApi('GET /api/{tenantId}/named-clubs', { params }, { enabled: readsAll });
  const naming = useApiMutation('POST /api/{tenantId}/named-clubs', { success: 'Auswahl gespeichert' });
  const [ticks, setTicks] = useState<Ticks>({});
  const changed = clubs.data?.filter(({ customerId, isNamed }) => (ticks[customerId] ?? isNamed) !== isNamed) ?? [];
  const url = platform.portalUrl(
    pathOf('GET /belegungsplan/{tenantId}/hallen', { params, query: { view: planView?.id } }),
  );

  function save(): void {
    const listIds = (wasNamed: boolean): string[] =>
      changed.filter(({ isNamed }) => isNamed === wasNamed).map(({ customerId }) => customerId);
    naming.mutate(
      { params, body: { named: listIds(false), unnamed: listIds(true) } },
      { onSuccess: () => void refresh('/named-clubs').then(() => setTicks({})) },
    );
  }

  async function close(): Promise<void> {
    if (changed.length === 0 || naming.isSuccess || (await confirm(discardQuestion))) onClose();
  }

  function tick(next: Ticks): void {
    naming.reset();
    setTicks(next);
  }

  const mayChange = may('manageBookings', 'update');
  const footer = (
    <>
      <Button text="Schließen" data-autofocus onClick={() => void close()} />
      {mayChange && <Button intent="primary" text="Auswahl speichern" disabled={changed.length === 0} onClick={save} />}
    </>
  );
  return (
    <Modal title="Öffentlicher Belegungsplan" size="large" onClose={() => void close()} footer={footer}>
      <div className="stack">
        <div className="muted">
          Zeigt Woche für Woche alle Räume{planView && ` der Ansicht „${planView.name}“`}, die jeder im Portal sehen
          kann, und lässt sich drucken.
        </div>
        <EmbedLines url={url} title="Belegungsplan" />
        {readsAll && (
          <>
            <h3>Vereine nennen</h3>
            <div className="muted">
              Bei freigegebenen Buchungen der angekreuzten Kunden steht der Verein, bei allen anderen „Belegt“. Kreuzen
              Sie nichts an, was eine Privatperson erkennen lässt.
            </div>
            <Loaded source={clubs}>
              {(loaded) => <Clubs clubs={loaded} ticks={ticks} onTick={mayChange ? tick : undefined} />}
            </Loaded>
          </>
        )}
      </div>
    </Modal>
  );
}
