import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Customer } from '#common/api/people/customers.ts';
import { DetailsSection, Facts, Loaded, usePermissions } from '#desktop/renderer/kit.ts';
import { accountPath } from '../documents/cells.tsx';
import { useAccountFigures } from '../ledger/use-account.ts';
import { listFigures } from './figures.ts';

export function AccountSection({ customer: { id } }: { customer: Customer }): ReactNode {
  const account = useAccountFigures(id);
  if (!usePermissions().may('manageFinances', 'read')) return null;
  return (
    <DetailsSection title="Konto">
      <div className="stack">
        <Loaded source={account}>{(figures) => <Facts facts={listFigures(figures)} />}</Loaded>
        <Link to={accountPath(id)}>Kontoauszug und Belege</Link>
      </div>
    </DetailsSection>
  );
}
