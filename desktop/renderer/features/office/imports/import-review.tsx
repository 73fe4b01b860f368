import { Spinner } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { omit } from 'es-toolkit';
import { useId, useState, type ReactNode } from 'react';
import type { ImportOptions, ImportResult } from '#common/api/office/imports.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import type { ImportKind } from '#common/domain/import-fields.ts';
import { client, Empty, ErrorState, Loaded, Page, renewPreview, useApiMutation } from '#desktop/renderer/kit.ts';
import { ColumnMapping } from './column-mapping.tsx';
import { ClubAdmins, findPeriodFault, Holidays, Period, Questions, Rooms } from './import-choices.tsx';
import { ImportOutcome } from './import-outcome.tsx';
import { ImportProgress } from './import-progress.tsx';
import { kinds } from './kinds.ts';

const countUpdates = ({ counts }: ImportResult, { updateChangedRows }: ImportOptions): number =>
  updateChangedRows ? (counts.changed ?? 0) : 0;

export function findObstacle(result: ImportResult, options: ImportOptions): string | false {
  const { counts, questions, needsPeriod } = result;
  const periodFault = needsPeriod && findPeriodFault(options);
  if (periodFault) return periodFault;
  if (questions.some(({ answer }) => answer === null)) return 'Beantworten Sie die Fragen zur Datei.';
  if (counts.bad > 0 && !options.skipBadRows)
    return 'Berichtigen Sie die fehlerhaften Zeilen, oder überspringen Sie sie.';
  return counts.new + countUpdates(result, options) === 0 && 'Die Datei enthält nichts Neues.';
}

/** "12 Buchungen übernehmen, 3 aktualisieren", with the verbs given. */
function describeWork(kind: ImportKind, added: number, updated: number, [add, update]: [string, string]): string {
  const [noun, many] = kinds[kind].noun;
  // As an object, one „Kunde“ is „einen Kunden“.
  const one = kind === 'customers' ? many : noun;
  if (added === 0 && updated > 0) return `${formatCount(updated, one, many)} ${update}`;
  return `${formatCount(added, one, many)} ${add}${updated > 0 ? `, ${formatNumber(updated)} ${update}` : ''}`;
}

/** A colleague may have entered a record since the preview, so that its row is left out after all. */
const describeRest = ({ counts: { changed } }: ImportResult, { updateChangedRows }: ImportOptions): string =>
  changed && !updateChangedRows
    ? ` ${formatCount(changed, 'abweichende Zeile', 'abweichende Zeilen')} ausgelassen.`
    : '';

interface Props {
  tenantId: string;
  kind: ImportKind;
  file: File;
  onClose: () => void;
}

/** Shows what an import would do with each row, and then does it. */
export function ImportReview({ tenantId, kind, file, onClose }: Props): ReactNode {
  const { route } = kinds[kind];
  const params = { tenantId };
  const [options, setOptions] = useState<ImportOptions>({});
  const onChange = (changed: ImportOptions): void => setOptions((before) => ({ ...before, ...changed }));

  const sent: ImportOptions = findPeriodFault(options) ? omit(options, ['firstDay', 'lastDay']) : options;
  const reading = omit(sent, ['skipBadRows']);
  const preview = useQuery({
    queryKey: ['import preview', useId(), reading],
    queryFn: ({ signal }) => client(route, { params, query: { simulate: true }, body: { ...reading, file }, signal }),
    // Checking a large file takes seconds, so it happens only when the clerk changes something.
    staleTime: 'static',
    gcTime: 0,
    structuralSharing: false,
  });
  // The last answer stays while the next is awaited or refused, so that the clerk can take back the choice that caused it.
  const [result, setResult] = useState<ImportResult>();
  if (preview.data && preview.data !== result) setResult(preview.data);

  const store = useApiMutation(route, {
    success: (stored) =>
      `${describeWork(kind, stored.counts.new, countUpdates(stored, options), ['übernommen', 'aktualisiert'])}.${describeRest(stored, options)}`,
    failure: 'Import fehlgeschlagen',
  });
  const takeIn = (): void =>
    store.mutate(
      { params, body: { ...sent, fingerprint: result?.fingerprint, file } },
      { onSuccess: onClose, onError: (error) => renewPreview(preview, error) },
    );

  function renderOutcome(shown: ImportResult): ReactNode {
    if (preview.error) return <ErrorState error={preview.error} retry={preview.refetch} />;
    if (shown.needsPeriod && shown.counts.bad === shown.rows.length && findPeriodFault(options)) {
      const description =
        'Die Datei nennt Wochentage, aber keinen Zeitraum. Geben Sie links den ersten und letzten Tag an.';
      return <Empty icon="calendar" title="Von wann bis wann gilt der Plan?" description={description} />;
    }
    return <ImportOutcome result={shown} {...{ options, onChange }} />;
  }

  const isChecked = preview.isSuccess && !preview.isFetching;
  return (
    <Page
      title={file.name}
      tools={result && preview.isFetching && <Spinner size={16} aria-label="Die Datei wird geprüft" />}
      actions={[
        { label: 'Abbrechen', icon: 'cross', disabled: store.isPending, run: onClose },
        {
          label: result
            ? describeWork(kind, result.counts.new, countUpdates(result, options), ['übernehmen', 'aktualisieren'])
            : 'Übernehmen',
          icon: 'import',
          intent: 'primary',
          shortcut: 'mod+s',
          disabled:
            store.isPending || (isChecked ? findObstacle(preview.data, options) : 'Die Datei ist nicht geprüft.'),
          run: takeIn,
        },
      ]}
    >
      {store.isPending ? (
        <ImportProgress fileName={file.name} />
      ) : (
        <Loaded source={{ data: result, error: preview.error, refetch: preview.refetch }}>
          {(shown) => (
            <div className="import-review">
              <div className="import-choices">
                <Period result={shown} {...{ options, onChange }} />
                <Questions result={shown} {...{ options, onChange }} />
                {shown.rooms.length > 0 && <Rooms result={shown} {...{ options, onChange }} />}
                {(shown.needsPeriod ||
                  shown.series.length > 0 ||
                  options.skipsPublicHolidays ||
                  options.skipsHolidayPeriods) && <Holidays {...{ options, onChange }} />}
                {kind === 'customers' && <ClubAdmins {...{ options, onChange }} />}
                <ColumnMapping kind={kind} columns={shown.columns} {...{ options, onChange }} />
              </div>
              <div className="import-outcome fill" aria-busy={preview.isFetching}>
                {renderOutcome(shown)}
              </div>
            </div>
          )}
        </Loaded>
      )}
    </Page>
  );
}
