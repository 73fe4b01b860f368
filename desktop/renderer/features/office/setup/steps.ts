import type { SetupState } from '#common/api/office/setup.ts';

export interface SetupStep {
  title: string;
  text: string;
  isDone: boolean;
  isOptional?: true;
  /** Where it is done. The first step has a dialog instead. */
  link?: { label: string; path: string; section?: string; isPortal?: true };
}

/** `state` is missing until there is a tenant. */
export function stepsOf(state: SetupState | undefined, isInstanceOwner: boolean): SetupStep[] {
  const steps: (SetupStep | false)[] = [
    {
      title: 'Mandant anlegen',
      text: 'Der Mandant ist, wer vermietet und die Rechnungen stellt: Ihre Gemeinde oder eines ihrer Ämter.',
      isDone: state !== undefined,
    },
    {
      title: 'Ersten Raum anlegen',
      text: 'Eine Halle, ein Saal oder eine Hütte. Name und Preis genügen für den Anfang.',
      isDone: state?.hasOffer === true,
      link: { label: 'Raum erstellen', path: '/admin/raeume/create' },
    },
    {
      title: 'Raum veröffentlichen',
      text: 'Ein Angebot erscheint im Portal, sobald es öffentlich und buchbar ist.',
      isDone: state?.hasPublicOffer === true,
      link: { label: 'Veröffentlichen', path: '/admin/raeume' },
    },
    {
      title: 'E-Mail-Versand einrichten',
      text: 'Ohne Mailserver erreichen Bestätigungen niemanden.',
      isDone: state?.hasMail === true,
      link: {
        label: 'Mailserver eintragen',
        path: isInstanceOwner ? '/admin/instanz' : '/admin/mandanten',
        section: 'E-Mail-Konfiguration',
      },
    },
    isInstanceOwner && {
      title: 'Impressum und Datenschutz verlinken',
      text: 'Beide Links stehen auf jeder Seite des Portals.',
      isDone: state?.hasLegalLinks === true,
      link: { label: 'Links eintragen', path: '/admin/instanz', section: 'Weiterleitungen' },
    },
    {
      title: 'Zahlungsart wählen',
      text: 'Rechnung, Online-Zahlung oder vor Ort. Ohne eine Wahl wird vor Ort bezahlt.',
      isDone: state?.hasPaymentMethod === true,
      isOptional: true,
      link: { label: 'Zu den Einstellungen', path: '/admin/mandanten', section: 'Zahlung per Rechnung' },
    },
    state?.lacksExemptionText === true && {
      title: 'Grund für 0 % Umsatzsteuer nennen',
      text: 'Ein Angebot wird ohne Umsatzsteuer berechnet. Rechnungen müssen den Grund nennen.',
      isDone: false,
      link: { label: 'Grund eintragen', path: '/admin/mandanten', section: 'Zahlungsbeleg und Rechnung' },
    },
    {
      title: 'Mitarbeitende hinzufügen',
      text: 'Sie registrieren sich im Portal und erhalten hier ihre Rolle.',
      isDone: state?.hasColleague === true,
      isOptional: true,
      link: { label: 'Zu den Benutzern', path: '/admin/benutzer' },
    },
    {
      title: 'Probebuchung machen',
      text: 'Sehen Sie das Portal so, wie Ihre Bürgerinnen und Bürger es sehen.',
      isDone: state?.hasBooking === true,
      link: { label: 'Portal öffnen', path: '/', isPortal: true },
    },
  ];
  return steps.filter((step) => step !== false);
}
