import { Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Toasts } from '../components/toasts.tsx';
import { Footer } from './footer.tsx';
import { SecondFactorGate } from './second-factor-gate.tsx';
import { TopBar } from './top-bar.tsx';
import './frame.css';

export function Frame(): ReactNode {
  return (
    <>
      <TopBar />
      <main id="inhalt" tabIndex={-1}>
        <SecondFactorGate>
          <Outlet />
        </SecondFactorGate>
      </main>
      <Footer />
      <Toasts />
    </>
  );
}
