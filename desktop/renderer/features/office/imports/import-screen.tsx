import { useState, type ReactNode } from 'react';
import type { ImportKind } from '#common/domain/import-fields.ts';
import { Page, useTenantId } from '#desktop/renderer/kit.ts';
import { ChooseFile } from './choose-file.tsx';
import { ImportReview } from './import-review.tsx';
import { PastImports } from './past-imports.tsx';
import './imports.css';

export function ImportScreen(): ReactNode {
  const tenantId = useTenantId();
  const [chosen, setChosen] = useState<{ tenantId: string; kind: ImportKind; file: File }>();
  if (chosen?.tenantId === tenantId) return <ImportReview {...chosen} onClose={() => setChosen(undefined)} />;
  return (
    <Page>
      <div className="import-start">
        <ChooseFile onChoose={(kind, file) => setChosen({ tenantId, kind, file })} />
        <h2>Bisherige Importe</h2>
        <PastImports />
      </div>
    </Page>
  );
}
