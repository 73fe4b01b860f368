import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Icon } from '../components/icon.tsx';
import { useInstance } from '../instance.ts';

export function Footer(): ReactNode {
  const instance = useInstance();
  const notices = Object.entries({
    Datenschutz: instance?.dataProtectionUrl,
    Impressum: instance?.legalNoticeUrl,
    Barrierefreiheit: instance?.accessibilityUrl,
    Downloads: instance?.downloadsUrl,
  }).filter(([, url]) => url);
  return (
    <footer className="footer">
      <div className="container">
        <nav aria-label="Service">
          <Link to="/objektanzeige">Alle Angebote</Link>
          <Link to="/booking/status">Buchung ansehen oder stornieren</Link>
        </nav>
        {instance?.feedbackUrl && (
          <a href={instance.feedbackUrl} target="_blank" rel="noreferrer" className="button">
            <Icon name="mail" />
            Feedback
          </a>
        )}
      </div>
      <div className="container small">
        <nav aria-label="Kontakt und Rechtliches">
          <Link to="/kontakt">Kontakt</Link>
          {notices.map(([label, url]) => (
            <a key={label} href={url} target="_blank" rel="noreferrer">
              {label}
            </a>
          ))}
        </nav>
        <p className="muted">Betrieben mit Belegwerk</p>
      </div>
    </footer>
  );
}
