import { SegmentedControl } from '@blueprintjs/core';
import { sumBy } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { MOST_NOTICES, type DunningCase } from '#common/api/accounting/dunning.ts';
import { labelled } from '#common/api/schema.ts';
import { defined } from '#common/defined.ts';
import { dunningStageLabels, type DunningStage } from '#common/domain/dunning.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import {
  DataTable,
  Empty,
  optionsOf,
  Page,
  Status,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  useUrlState,
} from '#desktop/renderer/kit.ts';
import { requireRight } from '../ledger/entries.tsx';
import { useHoldAction } from '../open-items/holds.tsx';
import { listCaseColumns } from './case-columns.tsx';
import { printLetters, RunsTable } from './runs-table.tsx';

const VIEWS = { ...dunningStageLabels, runs: 'bisherige Läufe' };
const View = Type.Object({ stage: labelled('Stand', VIEWS) });

const WHEN_EMPTY: Record<DunningStage, [title: string, description: string]> = {
  due: ['Nichts zu mahnen', 'Hier stehen überfällige Rechnungen, sobald ihre nächste Mahnstufe erreicht ist.'],
  waiting: ['Keine Frist läuft', 'Hier stehen überfällige Rechnungen, die noch etwas Zeit haben.'],
  held: ['Keine Mahnsperre', 'Hier stehen überfällige Rechnungen, die Sie vom Mahnen ausgenommen haben.'],
  exhausted: ['Nichts ausgemahnt', 'Hier stehen Rechnungen, deren letzte Frist verstrichen ist.'],
};

const countInvoices = (count: number): string => formatCount(count, 'Rechnung', 'Rechnungen');

function describeRun(cases: readonly DunningCase[]): string {
  const letters = cases.filter(({ next }) => next?.way === 'letter').length;
  const feeCents = sumBy(cases, ({ next }) => toCents(next?.feeEur ?? 0));
  const ways = `${formatCount(cases.length - letters, 'E-Mail', 'E-Mails')} und ${formatCount(letters, 'Brief', 'Briefe')}`;
  const open = formatCents(sumBy(cases, ({ openEur }) => toCents(openEur)));
  return `${ways} über ${open}, ${feeCents > 0 ? `dazu ${formatCents(feeCents)} Gebühren` : 'ohne Gebühren'}`;
}

const warnOfUnclear = (count = 0): string =>
  count > 0
    ? `Achtung: Unter „Kontoauszüge“ ${count > 1 ? 'sind' : 'ist'} noch ${formatCount(count, 'Eingang', 'Eingänge')} zu klären. Vielleicht ist schon gezahlt.`
    : '';

export function DunningTab(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [{ stage = 'due' }, setView] = useUrlState(View);
  const [selectedIds, select] = useState<string[]>([]);
  const mayUpdate = usePermissions().may('manageFinances', 'update');
  const confirm = useConfirm();
  const offerHold = useHoldAction();
  const treasuryDuns = useApi('GET /api/{tenantId}/dunning/settings', { params }).data?.treasuryDuns;
  const preview = useApi('GET /api/{tenantId}/dunning', { params });
  const running = useApiMutation('POST /api/{tenantId}/dunning/runs', {
    success: ({ mailCount, letterCount }) => `${countInvoices(mailCount + letterCount)} gemahnt`,
    failure: 'Es wurde nichts gemahnt.',
  });

  const listCases = (wanted: string): DunningCase[] => preview.data?.cases.filter((one) => one.stage === wanted) ?? [];
  const shown = listCases(stage);
  // A selection whose rows a colleague has dunned must not widen into all the others.
  const chosen = selectedIds.length > 0 ? shown.filter(({ itemId }) => selectedIds.includes(itemId)) : shown;
  const wanted = stage === 'due' ? chosen.filter(({ next }) => next?.way) : [];

  async function run(): Promise<void> {
    const notices = wanted.map(({ itemId, openEur, next }) => {
      const { level, feeEur, way } = defined(next);
      return { itemId, openEur, level, feeEur, way: defined(way) };
    });
    const message = `${describeRun(wanted)}. Die E-Mails gehen sofort hinaus, die Briefe drucken Sie danach. ${warnOfUnclear(preview.data?.unclearCount)}`;
    if (!(await confirm({ title: `${countInvoices(wanted.length)} mahnen`, message, confirm: 'Mahnen' }))) return;
    running.mutate(
      { params, body: { notices } },
      {
        onSettled: () => select([]),
        onSuccess(done) {
          if (done.letterCount === 0) return;
          setView({ stage: 'runs' });
          void printLetters(params.tenantId, done);
        },
      },
    );
  }

  function drawCases(of: DunningStage): ReactNode {
    const [title, description] = treasuryDuns
      ? ['Die Kasse mahnt selbst', 'Das lässt sich in den Einstellungen des Mandanten unter „Mahnungen“ ändern.']
      : WHEN_EMPTY[of];
    return (
      <DataTable
        key={of}
        id={`dunning-${of}`}
        noun={['Rechnung', 'Rechnungen']}
        columns={listCaseColumns(of)}
        source={{ data: preview.data && shown, error: preview.error, refetch: preview.refetch }}
        rowKey={({ itemId }) => itemId}
        isMultiSelect
        selected={selectedIds}
        onSelect={select}
        actions={(first, cases) =>
          requireRight(mayUpdate, [
            offerHold(
              cases.map(({ itemId }) => itemId),
              of === 'held' ? first.hold : null,
            ),
          ])
        }
        empty={<Empty icon="tick-circle" title={title} description={description} />}
      />
    );
  }

  const options = optionsOf(VIEWS).map(({ value, label }) => {
    const { length } = listCases(value);
    return { value, label: length > 0 ? `${label} (${formatNumber(length)})` : label };
  });
  return (
    <Page
      title="Mahnungen"
      tools={
        <SegmentedControl
          size="small"
          aria-label="Stand"
          options={options}
          value={stage}
          onValueChange={(next) => {
            select([]);
            setView({ stage: next as keyof typeof VIEWS });
          }}
        />
      }
      actions={requireRight(mayUpdate, [
        stage === 'due' &&
          !treasuryDuns && {
            label: `${countInvoices(wanted.length)} mahnen`,
            icon: 'send-message',
            intent: 'primary',
            disabled: wanted.length === 0 || running.isPending,
            run,
          },
      ])}
    >
      {stage === 'runs' ? <RunsTable /> : drawCases(stage)}
      {wanted.length > 0 && <Status>Vorschau: {describeRun(wanted)}</Status>}
      {preview.data?.hasMore && <Status>Es gibt weitere; eine Liste zeigt die ältesten {MOST_NOTICES}.</Status>}
    </Page>
  );
}
