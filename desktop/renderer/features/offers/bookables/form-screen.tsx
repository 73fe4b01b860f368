import { Button } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { BookableInput, type Bookable } from '#common/api/offers/bookables.ts';
import { AttachmentsField } from '#desktop/renderer/features/platform/files/attachments-field.tsx';
import {
  History,
  Loaded,
  LongForm,
  Page,
  platform,
  toast,
  useApi,
  useApiMutation,
  useCatchUp,
  usePermissions,
  useSchemaForm,
  useTenantId,
  useUrlState,
  type FormSection,
} from '#desktop/renderer/kit.ts';
import { firstValues, useMayChange, type BookableValues } from './form-values.ts';
import { portalPathOf, returnPathOf, type Kind } from './kinds.ts';
import { LabelsField } from './labels-field.tsx';
import { Controls, ReadOnlyMark } from './read-only.tsx';
import { AddOnsSection } from './sections/add-ons.tsx';
import { FreeSection, PermittedSection } from './sections/audience.tsx';
import { BaseSection } from './sections/base.tsx';
import { CheckoutSection } from './sections/checkout.tsx';
import { LockersSection } from './sections/lockers.tsx';
import { PartsSection } from './sections/parts.tsx';
import { PricesSection } from './sections/prices.tsx';
import { TimesSection } from './sections/times.tsx';
import { useFreshApi } from './use-fresh-api.ts';

const View = Type.Object({ id: Type.String(), fromRoute: Type.String() });

function BookableHistory({ id }: { id: string }): ReactNode {
  const params = { tenantId: useTenantId(), id };
  return <History source={useApi('GET /api/{tenantId}/bookables/{id}/history', { params })} />;
}

/** Whoever only books an offer for others is not told the people named on it. */
const listFieldSections = (stored: Bookable | undefined, isManaged: boolean): (FormSection | false)[] => [
  { title: 'Basisdaten', content: <BaseSection stored={stored} /> },
  {
    title: 'Zeitabhängige Einstellungen',
    description: 'Für welche Zeiträume gebucht werden kann.',
    content: <TimesSection />,
  },
  { title: 'Preiskategorien', content: <PricesSection /> },
  {
    title: 'Buchungsablauf',
    description: 'Was Buchende angeben müssen und was danach geschieht.',
    content: <CheckoutSection />,
  },
  {
    title: 'Anhänge',
    description: 'Dokumente zum Angebot, etwa eine Hausordnung, der zugestimmt werden muss.',
    content: <AttachmentsField />,
  },
  {
    title: 'Tags',
    description: 'Nach Tags lässt sich im Portal und in den Listen filtern.',
    content: <LabelsField name="tags" of="bookables" kind="tags" isLabelHidden />,
  },
  {
    title: 'Flags',
    description: 'Merkmale, die beim Angebot stehen, etwa „Barrierefrei“.',
    content: <LabelsField name="flags" of="bookables" kind="flags" isLabelHidden />,
  },
  {
    title: 'Teile',
    description:
      'Wer dieses Objekt bucht, belegt auch seine Teile, etwa die Drittel einer Halle. Ist ein Teil belegt, ist das Ganze nicht buchbar.',
    content: <PartsSection />,
  },
  { title: 'Zusatzbuchungen', description: 'Was beim Buchen dazu angeboten wird.', content: <AddOnsSection /> },
  isManaged && {
    title: 'Berechtigungen',
    description: 'Ist hier jemand eingetragen, sehen und buchen nur diese Benutzer und Gruppen das Angebot.',
    content: <PermittedSection stored={stored} />,
  },
  isManaged && {
    title: 'Kostenfreie Buchung',
    description: 'Diese Benutzer und Gruppen zahlen nichts.',
    content: <FreeSection />,
  },
  { title: 'Schließsysteme', content: <LockersSection /> },
];

const openOnPortal = (bookable: Bookable): void => platform.openOutside(platform.portalUrl(portalPathOf(bookable)));

function BookableForm({ kind, back, ...props }: { kind: Kind; back: string; stored?: Bookable }): ReactNode {
  // The version that is being edited, whatever is loaded later.
  const [stored] = useState(props.stored);
  const params = { tenantId: useTenantId() };
  const navigate = useNavigate();
  const { may } = usePermissions();
  const isReadOnly = stored !== undefined && !may('manageBookables', 'update', stored.ownerUserId);
  const form = useSchemaForm<typeof BookableInput, BookableValues>(BookableInput, {
    isReadOnly,
    values: firstValues(kind.type, stored),
  });
  useCatchUp(form, props.stored && firstValues(kind.type, props.stored));
  const saving = useApiMutation('PUT /api/{tenantId}/bookables', { failure: false });

  async function save(body: BookableValues): Promise<void> {
    const saved = await saving.mutateAsync({ params, body });
    toast.show({
      type: 'success',
      title: stored ? 'Buchungsobjekt gespeichert' : 'Buchungsobjekt erstellt',
      message: saved.isPublic ? undefined : 'Es ist noch nicht öffentlich sichtbar.',
      action: { label: 'Im Portal ansehen', run: () => openOnPortal(saved) },
    });
    await navigate({ href: back });
  }

  const isManaged = !stored || may('manageBookables', 'read', stored.ownerUserId);
  const sections = [
    ...listFieldSections(stored, isManaged).map(
      (section) => section && { ...section, content: <Controls>{section.content}</Controls> },
    ),
    stored !== undefined && isManaged && { title: 'Verlauf', content: <BookableHistory id={stored.id} /> },
  ];
  return (
    <LongForm
      form={form}
      onSubmit={save}
      sections={sections}
      footer={
        <>
          {isReadOnly && <ReadOnlyMark />}
          <Button text={isReadOnly ? 'Schließen' : 'Abbrechen'} onClick={() => void navigate({ href: back })} />
        </>
      }
    />
  );
}

export function BookableFormScreen({ kind }: { kind: Kind }): ReactNode {
  const [{ id = '', fromRoute }] = useUrlState(View);
  const back = returnPathOf(fromRoute);
  const stored = useFreshApi(
    'GET /api/{tenantId}/bookables/{id}',
    { params: { tenantId: useTenantId(), id } },
    id !== '',
  );
  const { data } = stored;
  const mayChange = useMayChange();
  return (
    <Page
      title={data && !mayChange(data) ? 'Buchungsobjekt ansehen' : undefined}
      back={back}
      tools={data && <span className="muted ellipsis">{data.title}</span>}
      actions={[data && { label: 'Im Portal ansehen', icon: 'share', run: () => openOnPortal(data) }]}
    >
      {id ? (
        <Loaded source={stored}>
          {(bookable) => <BookableForm key={id} kind={kind} back={back} stored={bookable} />}
        </Loaded>
      ) : (
        <BookableForm kind={kind} back={back} />
      )}
    </Page>
  );
}
