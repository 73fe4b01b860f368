import { Button, Icon } from '@blueprintjs/core';
import { Link, useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { SetupState } from '#common/api/office/setup.ts';
import { isUnreachable } from '#common/errors.ts';
import { useTenantCreation } from '#desktop/renderer/features/people/tenants/use-tenant-creation.tsx';
import {
  Chip,
  ErrorState,
  platform,
  useApi,
  usePermissions,
  useSession,
  useStored,
  useTenant,
  type Action,
} from '#desktop/renderer/kit.ts';
import { stepsOf, type SetupStep } from './steps.ts';
import './setup.css';

interface ChecklistProps {
  state?: SetupState;
  create?: Action | false;
  onHide?: () => void;
}

function Checklist({ state, create, onHide }: ChecklistProps): ReactNode {
  const navigate = useNavigate();
  const steps = stepsOf(state, usePermissions().isInstanceOwner);
  const next = steps.find(({ isDone, isOptional }) => !isDone && !isOptional);

  function buttonOf(step: SetupStep): ReactNode {
    const { link } = step;
    const intent = step === next ? 'primary' : 'none';
    if (!link) {
      if (!create) return null;
      if (create.disabled) return <span className="muted">{create.disabled}</span>;
      return <Button intent={intent} text={create.label} onClick={() => void create.run()} />;
    }
    const follow = (): void =>
      link.isPortal
        ? platform.openOutside(platform.portalUrl(link.path))
        : void navigate({ to: link.path, search: { section: link.section } });
    return state && <Button intent={intent} text={link.label} onClick={follow} />;
  }

  return (
    <section className="panel setup" aria-label="Erste Schritte">
      <div className="row">
        <h2>Erste Schritte</h2>
        <span className="grow muted">
          {steps.filter(({ isDone }) => isDone).length} von {steps.length} erledigt
        </span>
        {onHide && <Button size="small" variant="minimal" text="Ausblenden" onClick={onHide} />}
      </div>
      <ol>
        {steps.map((step) => (
          <li key={step.title} className={step.isDone ? 'row is-done' : 'row'} aria-current={step === next && 'step'}>
            <Icon icon={step.isDone ? 'tick-circle' : 'circle'} />
            <div className="grow">
              <strong>{step.title}</strong> {step.isOptional && !step.isDone && <Chip>optional</Chip>}
              {step.isDone ? (
                <span className="visually-hidden">erledigt</span>
              ) : (
                <div className="muted">{step.text}</div>
              )}
            </div>
            {!step.isDone && buttonOf(step)}
          </li>
        ))}
      </ol>
      {state && (
        <p className="muted">
          Was Sie außer Räumen brauchen, schalten Sie unter <Link to="/admin/funktionen">Funktionen</Link> ein.
          Vorhandene Listen und Pläne aus Excel oder Outlook übernimmt der <Link to="/admin/import">Import</Link>.
        </p>
      )}
    </section>
  );
}

function TenantChecklist({ tenantId }: { tenantId: string }): ReactNode {
  const [isHidden, setHidden] = useStored(`setup.hidden.${tenantId}`, false);
  const { data, error, refetch } = useApi(
    'GET /api/{tenantId}/setup',
    { params: { tenantId } },
    { enabled: !isHidden },
  );
  if (isHidden || data?.hasBooking) return null;
  if (data) return <Checklist state={data} onHide={() => setHidden(true)} />;
  // The overview below already says that the server is out of reach.
  return error && !isUnreachable(error) && <ErrorState error={error} retry={refetch} />;
}

function FirstTenantChecklist(): ReactNode {
  const { create, dialog } = useTenantCreation(undefined, true);
  const { user } = useSession();
  return (
    <>
      <div>
        <h2>Willkommen, {user.firstName || user.id}</h2>
        <div className="muted">Sie arbeiten noch in keinem Mandanten. Diese Schritte führen zur ersten Buchung.</div>
      </div>
      <Checklist create={create} />
      {dialog}
    </>
  );
}

/** Leads an owner from nothing to the first booking, and is gone with it. */
export function SetupChecklist(): ReactNode {
  const tenantId = useTenant()?.id;
  const { isTenantOwner } = usePermissions();
  const { allowCreateTenant } = useSession().permissions;
  if (tenantId === undefined) return allowCreateTenant && <FirstTenantChecklist />;
  return isTenantOwner && <TenantChecklist key={tenantId} tenantId={tenantId} />;
}
