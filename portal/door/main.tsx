import '../styles/index.css';
import './door.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { defined } from '#common/defined.ts';
import { DoorPage } from './door-page.tsx';
import { Door } from './door.ts';

const [tenantId = '', token = ''] = location.hash.slice(1).split('/');
const door = new Door({ tenantId, token });
door.keepInStep();

// Another link differs only after the `#`, which loads no page by itself.
addEventListener('hashchange', () => location.reload());
// A page on plain HTTP has no service worker. It still checks tickets while there is network.
if (isSecureContext) void navigator.serviceWorker.register('./worker.js');

createRoot(defined(document.getElementById('root'))).render(
  <StrictMode>
    <DoorPage door={door} />
  </StrictMode>,
);
