/** The roles in a customer's account on the portal. Each may do all that the ones after it may. */
export const clubRoleLabels = { admin: 'Vorstand', treasurer: 'Kasse', coach: 'Übungsleitung' } as const;

export type ClubRole = keyof typeof clubRoleLabels;

export const clubRoles = Object.keys(clubRoleLabels) as ClubRole[];

export const clubRoleDescriptions: Record<ClubRole, string> = {
  admin: 'Verwaltet die Personen, beantragt Zeiten, gibt jeden Termin zurück und sieht Konto und Belege.',
  treasurer: 'Sieht die Zeiten, das Konto und alle Belege, bucht und gibt eigene Termine zurück.',
  coach: 'Sieht die Zeiten des Vereins, bucht und gibt eigene Termine zurück.',
};

export const includesRole = (held: ClubRole | null, needed: ClubRole): boolean =>
  held !== null && clubRoles.indexOf(held) <= clubRoles.indexOf(needed);

export const MOST_MEMBERS = 1000;
