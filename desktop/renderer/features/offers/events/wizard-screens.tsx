import { Button } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import {
  History,
  Loaded,
  Modal,
  Page,
  useApi,
  usePathParam,
  useTenantId,
  useUrlState,
  type Action,
} from '#desktop/renderer/kit.ts';
import { useMayChange } from '../bookables/form-values.ts';
import { useFreshApi } from '../bookables/use-fresh-api.ts';
import { downloadAttendees, openEventOnPortal } from './event-actions.ts';
import { CREATE_PATH, LIST_PATH } from './paths.ts';
import { Wizard } from './wizard.tsx';

const View = Type.Object({ id: Type.String(), step: Type.String() });

function useClose(): Action {
  const navigate = useNavigate();
  return { label: 'Schließen', icon: 'cross', run: () => navigate({ href: LIST_PATH }) };
}

export function CreateEventScreen(): ReactNode {
  const navigate = useNavigate();
  return (
    <Page actions={[useClose()]}>
      <Wizard
        slug={usePathParam('step')}
        onStep={(slug) => void navigate({ to: `${CREATE_PATH}/${slug}`, replace: true, ignoreBlocker: true })}
      />
    </Page>
  );
}

function HistoryDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId(), id };
  return (
    <Modal title="Verlauf" onClose={onClose} footer={<Button text="Schließen" onClick={onClose} />}>
      <History source={useApi('GET /api/{tenantId}/events/{id}/history', { params })} />
    </Modal>
  );
}

export function EditEventScreen(): ReactNode {
  const [{ id = '', step }, setView] = useUrlState(View);
  const source = useFreshApi('GET /api/{tenantId}/events/{id}', { params: { tenantId: useTenantId(), id } }, id !== '');
  const close = useClose();
  const mayChange = useMayChange();
  const [isHistoryShown, setHistoryShown] = useState(false);
  const { data } = source;
  const wizard = { slug: step, onStep: (slug: string) => setView({ step: slug }) };
  return (
    <Page
      title={data && !mayChange(data) ? 'Veranstaltung ansehen' : undefined}
      tools={data && <span className="muted ellipsis">{data.information.name}</span>}
      actions={[
        data &&
          mayChange(data) && {
            label: 'Teilnehmerliste',
            icon: 'download',
            shortcut: 'mod+shift+e',
            run: () => downloadAttendees(data),
          },
        data && { label: 'Im Portal ansehen', icon: 'share', run: () => openEventOnPortal(data) },
        data && { label: 'Verlauf', icon: 'history', run: () => setHistoryShown(true) },
        close,
      ]}
    >
      {id ? (
        <Loaded source={source}>{(event) => <Wizard key={id} stored={event} {...wizard} />}</Loaded>
      ) : (
        <Wizard {...wizard} />
      )}
      {isHistoryShown && <HistoryDialog id={id} onClose={() => setHistoryShown(false)} />}
    </Page>
  );
}
