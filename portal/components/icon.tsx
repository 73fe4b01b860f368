import type { ReactNode } from 'react';

const CIRCLE = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18';

const paths = {
  alert: 'M12 4 2.5 20h19zM12 10v4.5M12 17.3v.2',
  box: 'M12 3 4 7v10l8 4 8-4V7zM4 7l8 4 8-4M12 11v10',
  building: 'M3 21h18M4 10l8-6 8 6zM6 10v11M10 10v11M14 10v11M18 10v11',
  calendar: 'M4 6h16v15H4zM4 11h16M8 3v5M16 3v5',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  clock: `${CIRCLE}M12 7v5l3 2`,
  close: 'M6 6l12 12M18 6 6 18',
  door: 'M3 21h18M6 21V3h12v18M14.5 12v1',
  down: 'm7 10 5 5 5-5',
  file: 'M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h7',
  filter: 'M4 7h16M7 12h10M10 17h4',
  info: `${CIRCLE}M12 11v5M12 7.8v.2`,
  left: 'm14.5 6-6 6 6 6',
  link: 'M14 4h6v6M20 4l-9 9M18 14v6H4V6h6',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1',
  mail: 'M3 5h18v14H3zM3 6l9 7 9-7',
  map: 'M3 6v14l6-2 6 2 6-2V4l-6 2-6-2zM9 4v14M15 6v14',
  minus: 'M6 12h12',
  moon: 'M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5',
  phone: 'M5 3h4l1.5 5L8 10a13 13 0 0 0 6 6l2-2.5 5 1.5v4l-2 2A17 17 0 0 1 3 5z',
  pin: 'M12 21s7-6 7-11.5a7 7 0 0 0-14 0C5 15 12 21 12 21M12 7a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5',
  plus: 'M6 12h12M12 6v12',
  right: 'm9.5 6 6 6-6 6',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20 20',
  sun: 'M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M19 19l-1.4-1.4M5 19l1.4-1.4M19 5l-1.4 1.4',
  ticket: 'M3 6h18v4a2 2 0 0 0 0 4v4H3v-4a2 2 0 0 0 0-4zM15 6v2M15 11v2M15 16v2',
  user: 'M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 21a7.5 6 0 0 1 15 0',
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

export function IconLine({ icon, children }: { icon: IconName; children: ReactNode }): ReactNode {
  return (
    <p className="with-icon">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}
