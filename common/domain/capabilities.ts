/**
 * What a tenant turns on under "Funktionen". A capability that is off adds nothing to menus and forms. The server does
 * not look at the switch, and records that exist are shown and stay in force whatever it says.
 */
export const capabilities = {
  events: {
    title: 'Veranstaltungen und Tickets',
    description: 'Konzerte, Kurse und Führungen mit ihren Orten ankündigen, Tickets verkaufen und am Einlass prüfen.',
  },
  resources: {
    title: 'Ressourcen',
    description: 'Geräte, Möbel und Leistungen wie die Endreinigung anbieten, für sich oder als Zusatz zu einem Raum.',
  },
  coupons: {
    title: 'Gutscheine',
    description: 'Codes ausgeben, die beim Buchen einen Betrag oder Prozentsatz vom Preis abziehen.',
  },
  groups: {
    title: 'Benutzergruppen',
    description: 'Ein Angebot nur für bestimmte Personen öffnen, oder sie kostenfrei buchen lassen.',
  },
  fees: {
    title: 'Entgeltordnungen',
    description:
      'Preise, wie der Rat sie beschlossen hat: nach Nutzergruppe, Saison, Uhrzeit und Hallengröße, mit Kaution und Stornogebühren. Ein Entwurf lässt sich vorab an vergangenen Buchungen durchrechnen.',
  },
  questions: {
    title: 'Eigene Felder',
    description:
      'Fragen Sie beim Buchen nach Sportart, Altersgruppe, Teilnehmerzahl oder einem Nachweis, oder führen Sie Angaben nur für die Verwaltung.',
  },
  lettings: {
    title: 'Vermietungen',
    description:
      'Eine private Feier von der Option bis zur Kaution: Vertrag, Übergabe und Rückgabe mit Schlüsseln, Zählerständen und Schäden, am Ende die Endabrechnung.',
  },
  boxOffice: {
    title: 'Abendkasse',
    description:
      'Tickets bar oder mit Karte verkaufen, drucken und den Abend abrechnen. Belegwerk hat keine TSE (§ 146a AO): Klären Sie vorher mit der Kämmerei, ob Sie Bargeld so erfassen dürfen.',
  },
  seasons: {
    title: 'Saisonvergabe',
    description:
      'Vereine beantragen ihre Trainingszeiten, Belegwerk schlägt nach Ihrer Rangfolge einen Plan vor und begründet jede Ablehnung.',
  },
  treasury: {
    title: 'Kasse',
    description:
      'Kassenzeichen, die Übergabe der Forderungen an die Kasse mit Annahmeanordnung, Kontoauszüge, Lastschriften und Mahnungen.',
  },
  clubs: {
    title: 'Vereinskonten',
    description:
      'Vereine beantragen im Portal ihr Konto und verwalten es selbst: Der Vorstand lädt Personen ein, die Kasse sieht Konto und Belege, die Übungsleitung gibt Termine zurück.',
  },
  collectiveInvoices: {
    title: 'Sammelrechnungen',
    description:
      'Eine Rechnung je Verein über alle Termine eines Monats, Quartals oder Halbjahrs, mit Vorschau. Sie erscheinen von selbst, sobald es Serien gibt oder etwas auf seine Rechnung wartet.',
  },
  reports: {
    title: 'Berichte',
    description:
      'Auslastung und Einnahmen eines Zeitraums neben denen des Vorjahrs, für Rat und Kämmerei. Sie erscheinen von selbst, sobald es Serien gibt.',
  },
  caretakerSheet: {
    title: 'Hausmeisterplan',
    description:
      'Wer wann wohin kommt, Tag für Tag: zum Ausdrucken oder jeden Morgen per E-Mail an alle, die auf- und zuschließen.',
  },
  workflow: {
    title: 'Workflow',
    description: 'Anfragen in eigenen Arbeitsschritten bearbeiten, als Karten auf einem Kanban-Board.',
  },
  lockers: {
    title: 'Schließsysteme',
    description: 'Schlüssel und Geräte über Schließfächer von Pareva ausgeben.',
  },
  website: {
    title: 'Web-Schnittstelle',
    description: 'Wenn Ihre eigene Website die Angebote zeigt, verweisen die E-Mails dorthin statt auf das Portal.',
  },
} as const satisfies Record<string, { title: string; description: string }>;

export type Capability = keyof typeof capabilities;

export const capabilityNames = Object.keys(capabilities) as Capability[];

/** What a tenant has unless it names its own. Only the one made by "Erste Schritte" starts with none. */
export const usualCapabilities: Capability[] = [
  'events',
  'resources',
  'coupons',
  'groups',
  'workflow',
  'lockers',
  'website',
];
