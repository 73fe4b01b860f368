import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';

export function Footer(): ReactNode {
  return (
    <footer className="footer">
      <div className="container">
        <nav aria-label="Service">
          <Link to="/objektanzeige">Alle Angebote</Link>
          <Link to="/booking/status">Buchung ansehen oder stornieren</Link>
        </nav>
        <p className="muted small">Betrieben mit Belegwerk</p>
      </div>
    </footer>
  );
}
