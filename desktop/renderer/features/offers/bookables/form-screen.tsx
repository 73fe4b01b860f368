import { Button } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { BookableInput, type Bookable } from '#common/api/offers/bookables.ts';
import { queryClient } from '#desktop/renderer/app/api.ts';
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
  useCapability,
  useCatchUp,
  usePermissions,
  useSchemaForm,
  useTenantId,
  useUrlState,
  type FormSection,
} from '#desktop/renderer/kit.ts';
import { firstValues, useBookables, useMayChange, type BookableValues } from './form-values.ts';
import { portalPathOf, returnPathOf, type Kind } from './kinds.ts';
import { LabelsField } from './labels-field.tsx';
import { Controls, ReadOnlyMark } from './read-only.tsx';
import { AddOnsSection } from './sections/add-ons.tsx';
import { FreeSection, PermittedSection } from './sections/audience.tsx';
import { BaseSection } from './sections/base.tsx';
import { CheckoutSection } from './sections/checkout.tsx';
import { LockersSection, useLockerSystems } from './sections/lockers.tsx';
import { PartsSection } from './sections/parts.tsx';
import { PricesSection } from './sections/prices.tsx';
import { TimesSection } from './sections/times.tsx';
import { useFreshApi } from './use-fresh-api.ts';

const View = Type.Object({ id: Type.String(), fromRoute: Type.String() });

function BookableHistory({ id }: { id: string }): ReactNode {
  const params = { tenantId: useTenantId(), id };
  return <History source={useApi('GET /api/{tenantId}/bookables/{id}/history', { params })} />;
}

/** Which of the rarer sections are shown. One that holds a value always is. */
interface Needs {
  tags: boolean;
  links: boolean;
  audience: boolean;
  lockers: boolean;
}

function useNeeds(stored: Bookable | undefined, isManaged: boolean): Needs {
  const [hasResources, hasGroups, hasLockers] = [
    useCapability('resources'),
    useCapability('groups'),
    useCapability('lockers'),
  ];
  const hasLockerSystem = useLockerSystems().length > 0;
  // A tenant's only offer has nothing to be linked with, or to be told apart from.
  const hasOthers = useBookables().some(({ id }) => id !== stored?.id) || hasResources;
  const { tags = [], relatedBookableIds = [], checkoutBookableIds = [] } = stored ?? {};
  const { isRestricted, freeBookingUsers = [], freeBookingUserGroups = [], lockerDetails } = stored ?? {};
  return {
    tags: hasOthers || tags.length > 0,
    links: hasOthers || relatedBookableIds.length + checkoutBookableIds.length > 0,
    // Whoever only books an offer for others is not told the people named on it.
    audience: isManaged && (hasGroups || isRestricted || freeBookingUsers.length + freeBookingUserGroups.length > 0),
    lockers: hasLockers || hasLockerSystem || lockerDetails?.active === true,
  };
}

const listFieldSections = (stored: Bookable | undefined, needs: Needs): (FormSection | false)[] => [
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
  needs.tags && {
    title: 'Schlagwörter (Tags)',
    description: 'Danach lässt sich im Portal und in den Listen filtern.',
    content: <LabelsField name="tags" of="bookables" kind="tags" isLabelHidden />,
  },
  {
    title: 'Merkmale (Flags)',
    description: 'Sie stehen im Portal beim Angebot, etwa „Barrierefrei“.',
    content: <LabelsField name="flags" of="bookables" kind="flags" isLabelHidden />,
  },
  needs.links && {
    title: 'Teile',
    description:
      'Wer dieses Objekt bucht, belegt auch seine Teile, etwa die Drittel einer Halle. Ist ein Teil belegt, ist das Ganze nicht buchbar.',
    content: <PartsSection />,
  },
  needs.links && {
    title: 'Zusatzbuchungen',
    description: 'Was beim Buchen dazu angeboten wird.',
    content: <AddOnsSection />,
  },
  needs.audience && {
    title: 'Berechtigungen',
    description: 'Ist hier jemand eingetragen, sehen und buchen nur diese Benutzer und Gruppen das Angebot.',
    content: <PermittedSection stored={stored} />,
  },
  needs.audience && {
    title: 'Kostenfreie Buchung',
    description: 'Diese Benutzer und Gruppen zahlen nichts.',
    content: <FreeSection />,
  },
  needs.lockers && { title: 'Schließsysteme', content: <LockersSection /> },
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
    // Lists that are not on screen would first show what they held before, such as that there is no room at all.
    await queryClient.refetchQueries({ queryKey: ['GET /api/{tenantId}/bookables'] }, { cancelRefetch: false });
    await navigate({ href: back });
  }

  const isManaged = !stored || may('manageBookables', 'read', stored.ownerUserId);
  const needs = useNeeds(stored, isManaged);
  const sections = [
    ...listFieldSections(stored, needs).map(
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
