import { useQuery } from '@tanstack/react-query';
import { omit } from 'es-toolkit';
import { useId, useState, type ReactNode } from 'react';
import type { ImportOptions } from '#common/api/office/imports.ts';
import type { Season } from '#common/api/office/seasons.ts';
import { formatCount } from '#common/domain/format.ts';
import { wishFields } from '#common/domain/import-fields.ts';
import { client, Loaded, Page, platform, renewPreview, useApiMutation } from '#desktop/renderer/kit.ts';
import { Questions } from '../imports/import-choices.tsx';
import { ImportOutcome } from '../imports/import-outcome.tsx';
import { findObstacle } from '../imports/import-review.tsx';
import { useSeasonParams } from './season-page.tsx';
import '../imports/imports.css';

const ROUTE = 'POST /api/{tenantId}/seasons/{id}/wishes/import';

const EXAMPLES = [
  ';TV Beispiel;D-Jugend;1;90;2;Halle Nord oder Halle Süd;Mo, Mi;17:00;19:30',
  ';;;;;;Halle West;Fr;16:00;18:00',
];

/** The mark at its start tells Excel that it is UTF-8. */
export function saveTemplate(): Promise<boolean> {
  const headers = Object.values(wishFields).map(([header]) => header);
  const text = `\uFEFF${[headers.join(';'), ...EXAMPLES].join('\r\n')}\r\n`;
  return platform.saveBlob(new Blob([text], { type: 'text/csv' }), 'Wünsche.csv');
}

const countOptions = (count: number): string => formatCount(count, 'Wunschzeit', 'Wunschzeiten');

/** Shows what an import would do with each row, and then does it. */
export function WishImport({ season, file, onClose }: { season: Season; file: File; onClose: () => void }): ReactNode {
  const params = useSeasonParams(season);
  const [options, setOptions] = useState<ImportOptions>({});
  const onChange = (changed: ImportOptions): void => setOptions({ ...options, ...changed });
  const reading = omit(options, ['skipBadRows']);
  const preview = useQuery({
    queryKey: ['import preview', useId(), reading],
    queryFn: ({ signal }) => client(ROUTE, { params, query: { simulate: true }, body: { ...reading, file }, signal }),
    staleTime: 'static',
    gcTime: 0,
  });
  const store = useApiMutation(ROUTE, {
    success: ({ counts }) => `${countOptions(counts.new)} übernommen.`,
    failure: 'Import fehlgeschlagen',
  });
  const takeIn = (): void =>
    store.mutate(
      { params, body: { ...options, file } },
      { onSuccess: onClose, onError: (error) => renewPreview(preview, error) },
    );

  return (
    <Page
      title={`${season.name}: ${file.name}`}
      actions={[
        { label: 'Abbrechen', icon: 'cross', disabled: store.isPending, run: onClose },
        {
          label: preview.data ? `${countOptions(preview.data.counts.new)} übernehmen` : 'Übernehmen',
          icon: 'import',
          intent: 'primary',
          shortcut: 'mod+s',
          disabled: store.isPending || !preview.data || findObstacle(preview.data, options),
          run: takeIn,
        },
      ]}
    >
      <Loaded source={preview}>
        {(result) => (
          <div className={result.questions.length > 0 ? 'import-review' : 'fill'}>
            {result.questions.length > 0 && (
              <div className="import-choices">
                <Questions {...{ result, options, onChange }} />
              </div>
            )}
            <div className="import-outcome fill">
              <ImportOutcome {...{ result, options, onChange }} />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
