import { Button, HTMLSelect, Icon } from '@blueprintjs/core';
import { useQueries } from '@tanstack/react-query';
import { Link, useLocation, useNavigate } from '@tanstack/react-router';
import { useSyncExternalStore, type ReactNode } from 'react';
import { useStored } from '../components/stored.ts';
import { screens } from '../features/index.ts';
import { formatShortcut } from './actions.ts';
import { menuSections, type MenuEntry, type Screen } from './feature.ts';
import { chooseFolded, UNTITLED, type SectionName } from './menu-folding.ts';
import { ProfileMenu } from './profile-menu.tsx';
import { isOpenTo, useSession, useTenant, useTenants } from './session.ts';

type MenuScreen = Screen & { menu: MenuEntry };

function followResizing(onResize: () => void): () => void {
  window.addEventListener('resize', onResize);
  return () => window.removeEventListener('resize', onResize);
}

const placeOf = ({ menu }: MenuScreen): number => menuSections.indexOf(menu.section) * 1000 + menu.order;

/** The menu's entries that this user may open, in order. */
export function useMenu(): MenuScreen[] {
  const { permissions } = useSession();
  const tenant = useTenant();
  const permitted = screens.filter(
    (screen): screen is MenuScreen => screen.menu !== undefined && isOpenTo(permissions, tenant?.id, screen),
  );
  const turnedOff = permitted.filter(
    ({ menu: { needs } }) => needs && !(needs.capability && tenant?.capabilities.includes(needs.capability)),
  );
  const records = useQueries({
    queries: turnedOff.map(({ path, menu: { needs } }) => ({
      queryKey: ['menu', path, tenant?.id],
      queryFn: () => (tenant && needs ? needs.hasRecords(tenant.id, permissions) : false),
    })),
  });
  const unused = turnedOff.filter((_, index) => !records[index]?.data);
  return permitted.filter((screen) => !unused.includes(screen)).sort((a, b) => placeOf(a) - placeOf(b));
}

export function SideMenu({ current, onSearch }: { current?: Screen; onSearch: () => void }): ReactNode {
  const entries = useMenu();
  const tenants = useTenants();
  const tenant = useTenant();
  const navigate = useNavigate();
  const [choices, setChoices] = useStored<Partial<Record<SectionName, boolean>>>('menu.folded', {});
  const pathname = useLocation({ select: (location) => location.pathname });
  // A screen without an entry belongs to the one above its path, or else to the one with the same rights.
  const active =
    entries
      .filter(({ path }) => `${current?.belongsTo ?? pathname}/`.startsWith(`${path}/`))
      .sort((a, b) => b.path.length - a.path.length)[0] ?? entries.find(({ opens }) => opens === current?.opens);
  const folded = chooseFolded(
    entries.map(({ menu }) => menu),
    useSyncExternalStore(followResizing, () => window.innerHeight),
  );
  const listEntries = (name: SectionName): MenuScreen[] => entries.filter(({ menu }) => menu.section === name);

  function drawSection(name: SectionName): ReactNode {
    const hasHeading = name === 'Angebote' ? folded.includes(name) : !UNTITLED.includes(name);
    const isFolded = hasHeading && (choices[name] ?? folded.includes(name));
    const holdsOffers = name === 'Buchungsplattform' && listEntries('Angebote').length > 0;
    return (
      (holdsOffers || listEntries(name).length > 0) && (
        <Section
          key={name}
          {...{ name, hasHeading, isFolded, active }}
          entries={holdsOffers && isFolded ? [...listEntries(name), ...listEntries('Angebote')] : listEntries(name)}
          onFold={() => setChoices({ ...choices, [name]: !isFolded })}
        >
          {holdsOffers && !isFolded && drawSection('Angebote')}
        </Section>
      )
    );
  }

  return (
    <nav className="side-menu no-print" aria-label="Hauptmenü">
      <div className="side-menu-head">
        <div className="brand">Belegwerk</div>
        {tenant && (
          <HTMLSelect
            fill
            aria-label="Mandant"
            title={tenant.name}
            value={tenant.id}
            options={tenants.map(({ id, name }) => ({ value: id, label: name }))}
            onChange={({ target }) => void navigate({ to: active?.path ?? '/admin', search: { tenant: target.value } })}
          />
        )}
        <Button
          fill
          variant="minimal"
          alignText="start"
          icon="search"
          endIcon={<kbd>{formatShortcut('mod+k')}</kbd>}
          text="Springen"
          onClick={onSearch}
        />
      </div>
      <div className="side-menu-entries">{menuSections.map((name) => name !== 'Angebote' && drawSection(name))}</div>
      <ProfileMenu />
    </nav>
  );
}

interface SectionProps {
  name: SectionName;
  entries: MenuScreen[];
  active: MenuScreen | undefined;
  hasHeading: boolean;
  isFolded: boolean;
  onFold: () => void;
  children: ReactNode;
}

/** Folded, it still shows the open screen's entry, and its heading takes over the badges of the others. */
function Section({ name, entries, active, hasHeading, isFolded, onFold, children }: SectionProps): ReactNode {
  const hidden = isFolded ? entries.filter((entry) => entry !== active) : [];
  const shown = entries.filter((entry) => !hidden.includes(entry));
  return (
    <section role="group" aria-label={name}>
      {hasHeading && (
        <button type="button" className="side-menu-section" aria-expanded={!isFolded} onClick={onFold}>
          <span className="grow">{name}</span>
          {hidden.map(({ path, menu: { Badge } }) => Badge && <Badge key={path} />)}
          <Icon icon={isFolded ? 'chevron-right' : 'chevron-down'} size={12} />
        </button>
      )}
      {shown.map(({ path, title, menu: { icon, label = title, Badge } }) => (
        <Link
          key={path}
          to={path}
          activeOptions={{ exact: true, includeSearch: false }}
          className={path === active?.path ? 'is-active' : undefined}
        >
          <Icon icon={icon} size={14} />
          <span className="grow ellipsis">{label}</span>
          {Badge && <Badge />}
        </Link>
      ))}
      {children}
    </section>
  );
}
