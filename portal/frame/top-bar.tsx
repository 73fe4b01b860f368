import { Link, useLocation } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { Icon } from '../components/icon.tsx';
import { useInstance } from '../instance.ts';
import { useSession } from '../session.ts';
import { ProfileMenu } from './profile-menu.tsx';
import { chooseTheme, currentTheme } from './theme.ts';

function ThemeToggle(): ReactNode {
  const [theme, setTheme] = useState(currentTheme);
  const other = theme === 'dark' ? 'light' : 'dark';
  const label = other === 'dark' ? 'Dunkles Design einschalten' : 'Helles Design einschalten';
  const toggle = (): void => {
    chooseTheme(other);
    setTheme(other);
  };
  return (
    <button type="button" className="button quiet icon-only" aria-label={label} title={label} onClick={toggle}>
      <Icon name={other === 'dark' ? 'moon' : 'sun'} />
    </button>
  );
}

function SignInLinks(): ReactNode {
  const { pathname, href } = useLocation();
  // Nobody wants to come back to a page about signing in, or to a link that works once.
  const isWorthReturning = /^\/(objektanzeige|bookable-detail|event-detail|checkout$)/.test(pathname);
  const search = pathname === '/login' || { redirectUrl: isWorthReturning ? href : undefined };
  return (
    <>
      <Link to="/registrieren" className="button quiet wide-only">
        Registrieren
      </Link>
      <Link to="/login" search={search} className="button">
        Anmelden
      </Link>
    </>
  );
}

export function TopBar(): ReactNode {
  const session = useSession();
  const instance = useInstance();
  return (
    <header className="top-bar">
      <a className="skip-link button primary" href="#inhalt">
        Zum Inhalt springen
      </a>
      {instance?.isTestSystem && (
        <p className="test-banner">
          <strong>Testsystem:</strong> Buchungen sind hier nicht verbindlich.
        </p>
      )}
      <div className="container">
        <Link to="/objektanzeige" className="brand">
          <img src="/favicon.svg" alt="" width={32} height={32} />
          <span>{instance?.pageTitlePrefix || 'Buchungsportal'}</span>
        </Link>
        <nav aria-label="Konto">
          {session ? <ProfileMenu session={session} /> : session === null && <SignInLinks />}
        </nav>
        <ThemeToggle />
      </div>
    </header>
  );
}
