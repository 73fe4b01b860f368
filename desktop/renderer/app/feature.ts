import type { IconName } from '@blueprintjs/core';
import type { ComponentType, FunctionComponent } from 'react';
import type { Capability } from '#common/domain/capabilities.ts';
import type { AdminInterface, Permissions } from '#common/domain/permissions.ts';
import type { Contribution, Slot } from './slots.tsx';

/** "Angebote" lies within "Buchungsplattform", and has a heading only in a long menu. */
export const menuSections = [
  'Start',
  'Buchungsplattform',
  'Angebote',
  'Finanzen',
  'Mandant',
  'System',
  'Persönlich',
] as const;

type AdminPath = `/admin/${string}`;

/** Who may open something: the name of an admin interface, or a test of the feature's own. */
export type Opens = AdminInterface | ((permissions: Permissions, tenantId: string | undefined) => boolean);

export interface MenuEntry {
  section: (typeof menuSections)[number];
  icon: IconName;
  /** The place within the section, in tens. */
  order: number;
  /** Defaults to the screen's title. */
  label?: string;
  shortcut?: string;
  /** Drawn at the end of the entry, such as a count. */
  Badge?: ComponentType;
  /** The entry shows only while its capability, if it has one, is turned on, or while the screen has records to show. */
  needs?: { capability?: Capability; hasRecords: (tenantId: string, permissions: Permissions) => Promise<boolean> };
}

export interface Screen {
  /** A `$name` part is a parameter, read with `usePathParam`. */
  path: AdminPath;
  title: string;
  opens: Opens;
  load: () => Promise<FunctionComponent>;
  /** The slots that it draws, so that their parts are loaded with it. */
  slots?: Pick<Slot<unknown>, 'load'>[];
  menu?: MenuEntry;
  /** The entry that is marked while it is open, where its path does not tell. */
  belongsTo?: AdminPath;
  /** False for a screen that works with no tenant selected. */
  needsTenant?: false;
  /** Drawn without the side menu, for a window of its own. */
  isBare?: true;
}

/** An entry of Ctrl+K that leads somewhere. */
export interface Command {
  label: string;
  icon: IconName;
  /** A path, with its query if it has one. */
  href: string;
  hint?: string;
}

export interface Feature {
  screens?: Screen[];
  /** What it adds to the screens of earlier features, each made by a slot's `fill`. */
  parts?: Contribution[];
  /** Ctrl+K entries besides the menu's. */
  commands?: (Command & { opens: Opens })[];
  /** Finds records for Ctrl+K. */
  search?: { opens: Opens; find: (text: string, tenantId: string, signal: AbortSignal) => Promise<Command[]> };
  /** Mounted in the status bar for as long as a tenant is selected. It may draw nothing and only listen. */
  Background?: ComponentType;
  /** Awaited on the way to each screen. */
  prepare?: (tenantId: string) => Promise<void>;
}
