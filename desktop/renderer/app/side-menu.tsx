import { Button, HTMLSelect, Icon } from '@blueprintjs/core';
import { Link, useLocation, useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ProfileMenu } from '../features/auth/profile-menu.tsx';
import { screens } from '../features/index.ts';
import { formatShortcut } from './actions.ts';
import { menuSections, type MenuEntry, type Screen } from './feature.ts';
import { isOpenTo, useSession, useTenant, useTenants } from './session.ts';

type MenuScreen = Screen & { menu: MenuEntry };

const placeOf = ({ menu }: MenuScreen): number => menuSections.indexOf(menu.section) * 1000 + menu.order;

/** The menu's entries that this user may open, in order. */
export function useMenu(): MenuScreen[] {
  const { permissions } = useSession();
  const tenantId = useTenant()?.id;
  return screens
    .filter((screen): screen is MenuScreen => screen.menu !== undefined && isOpenTo(permissions, tenantId, screen))
    .sort((a, b) => placeOf(a) - placeOf(b));
}

export function SideMenu({ current, onSearch }: { current?: Screen; onSearch: () => void }): ReactNode {
  const entries = useMenu();
  const tenants = useTenants();
  const tenant = useTenant();
  const navigate = useNavigate();
  const pathname = useLocation({ select: (location) => location.pathname });
  // A screen without an entry belongs to the one above its path, or else to the one with the same rights.
  const active =
    entries
      .filter(({ path }) => `${pathname}/`.startsWith(`${path}/`))
      .sort((a, b) => b.path.length - a.path.length)[0] ?? entries.find(({ opens }) => opens === current?.opens);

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
      <div className="side-menu-entries">
        {menuSections.map((section) => {
          const inSection = entries.filter(({ menu }) => menu.section === section);
          if (inSection.length === 0) return null;
          return (
            <section key={section}>
              {section !== 'Start' && section !== 'Persönlich' && <div className="side-menu-section">{section}</div>}
              {inSection.map(({ path, title, menu: { icon, label = title, Badge } }) => (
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
            </section>
          );
        })}
      </div>
      <ProfileMenu />
    </nav>
  );
}
