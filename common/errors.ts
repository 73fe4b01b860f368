interface ProblemKind {
  status: number;
  title: string;
  /** Shown when the place that refuses has nothing more specific to say. */
  detail: string;
}

const kind = (status: number, title: string, detail: string): ProblemKind => ({ status, title, detail });

/** Every way in which a request can fail. Programs branch on the code, so a code is never renamed. */
export const problemKinds = {
  'request.invalid': kind(400, 'Validierungsfehler', 'Bitte prüfen Sie Ihre Angaben.'),
  'request.malformed': kind(400, 'Validierungsfehler', 'Der Inhalt der Anfrage ist kein gültiges JSON.'),
  'request.crossSite': kind(403, 'Verboten', 'Änderungen von einer fremden Website aus sind nicht erlaubt.'),
  'request.notFound': kind(404, 'Nicht gefunden', 'Der gesuchte Eintrag existiert nicht.'),
  'request.methodNotAllowed': kind(405, 'Nicht erlaubt', 'Diese Adresse unterstützt die verwendete Methode nicht.'),
  'request.tooLarge': kind(413, 'Anfrage zu groß', 'Der Inhalt der Anfrage ist größer als 1 MB.'),
  'request.rateLimited': kind(429, 'Zu viele Anfragen', 'Bitte warten Sie einen Moment und versuchen Sie es erneut.'),
  'request.running': kind(
    503,
    'Wird noch bearbeitet',
    'Ihr voriger Versuch wird noch bearbeitet. Bitte versuchen Sie es gleich erneut; er wird nicht doppelt ausgeführt.',
  ),
  'request.alreadyDone': kind(
    409,
    'Schon angekommen',
    'Ihr voriger Versuch ist angekommen, sein Ergebnis liegt aber nicht vor. Bitte prüfen Sie den aktuellen Stand, bevor Sie es erneut versuchen.',
  ),

  'server.failed': kind(500, 'Ein Fehler ist aufgetreten', 'Etwas ist schiefgegangen. Bitte versuchen Sie es erneut.'),
  'server.busy': kind(503, 'Server ausgelastet', 'Es wurde nichts gespeichert. Bitte versuchen Sie es gleich erneut.'),
  'server.paused': kind(
    409,
    'Betrieb angehalten',
    'Nach einer Wiederherstellung ist das erst möglich, wenn die IT den Betrieb wieder freigibt.',
  ),
  'server.unreachable': kind(
    503,
    'Keine Verbindung',
    'Der Server ist gerade nicht erreichbar. Bitte versuchen Sie es gleich erneut.',
  ),

  'auth.required': kind(401, 'Zugriff verweigert', 'Bitte melden Sie sich an.'),
  'auth.wrongCredentials': kind(401, 'Anmeldung fehlgeschlagen', 'Falsche E-Mail/Passwort'),
  'auth.unverified': kind(403, 'E-Mail nicht verifiziert', 'Bitte bestätigen Sie zuerst Ihre E-Mail-Adresse.'),
  'auth.suspended': kind(403, 'Anmeldung fehlgeschlagen', 'Ihr Konto ist gesperrt.'),
  'auth.forbidden': kind(403, 'Nicht autorisiert', 'Dafür fehlt Ihnen die Berechtigung.'),
  'auth.codeRequired': kind(401, 'Code erforderlich', 'Bitte geben Sie den Code aus Ihrer Authenticator-App an.'),
  'auth.wrongCode': kind(401, 'Anmeldung fehlgeschlagen', 'Der Code stimmt nicht.'),
  'auth.secondFactorRequired': kind(
    403,
    'Zweiter Faktor erforderlich',
    'Bitte richten Sie zuerst einen zweiten Faktor ein. Ein Programm verwendet statt des Passworts ein Token.',
  ),
  'auth.tokenInvalid': kind(401, 'Zugriff verweigert', 'Dieses Token ist unbekannt.'),

  'secondFactor.inactive': kind(409, 'Kein zweiter Faktor', 'Für dieses Konto ist kein zweiter Faktor eingerichtet.'),
  'secondFactor.byProvider': kind(
    409,
    'Hier nicht möglich',
    'Ihren zweiten Faktor richten Sie bei dem Dienst ein, über den Sie sich anmelden.',
  ),
  'secondFactor.mandatory': kind(
    409,
    'Nicht möglich',
    'Wer in der Verwaltung arbeitet, braucht hier einen zweiten Faktor.',
  ),
  'secondFactor.setupExpired': kind(409, 'Einrichtung abgelaufen', 'Bitte beginnen Sie die Einrichtung von vorn.'),

  'sso.inactive': kind(409, 'Anmeldung fehlgeschlagen', 'Single Sign-on ist hier nicht eingerichtet.'),
  'sso.refused': kind(
    401,
    'Anmeldung fehlgeschlagen',
    'Der Anmeldedienst hat die Anmeldung nicht bestätigt. Bitte beginnen Sie von vorn.',
  ),
  'sso.addressTaken': kind(
    409,
    'Anmeldung fehlgeschlagen',
    'Ihre E-Mail-Adresse gehört hier schon zu einem anderen Konto des Anmeldedienstes. Bitte wenden Sie sich an Ihre IT.',
  ),
  'sso.unreachable': kind(
    503,
    'Anmeldung fehlgeschlagen',
    'Der Anmeldedienst antwortet nicht, oder Server-URL und Realm stimmen nicht. Bitte wenden Sie sich an Ihre IT.',
  ),

  'link.invalid': kind(400, 'Link nicht mehr gültig', 'Dieser Link ist abgelaufen oder wurde schon verwendet.'),

  'entity.stale': kind(
    409,
    'Inzwischen geändert',
    'Jemand anderes hat diesen Eintrag inzwischen geändert. Ihre Änderungen wurden nicht gespeichert.',
  ),

  'waitingList.off': kind(409, 'Keine Warteliste', 'Hier wird keine Warteliste geführt.'),
  'waitingList.available': kind(409, 'Noch frei', 'Das ist frei. Sie können es gleich buchen.'),
  'waitingList.full': kind(409, 'Warteliste voll', 'Die Warteliste für dieses Angebot ist voll.'),
  'waitingList.tooMany': kind(
    429,
    'Zu viele Einträge',
    'Von Ihrem Anschluss kamen heute schon viele Buchungen und Einträge. Bitte melden Sie sich an, oder versuchen Sie es morgen wieder.',
  ),
  'waitingList.notOffered': kind(409, 'Nichts reserviert', 'Für diesen Eintrag der Warteliste ist nichts reserviert.'),
  'waitingList.gone': kind(
    404,
    'Nicht mehr auf der Warteliste',
    'Diesen Eintrag gibt es nicht mehr: Er wurde gebucht oder ausgetragen, oder seine Frist ist abgelaufen.',
  ),

  'season.running': kind(
    409,
    'Vorschlag wird berechnet',
    'Für diese Runde wird gerade ein Vorschlag berechnet. Bitte warten Sie, oder halten Sie ihn an.',
  ),
  'season.planStale': kind(
    409,
    'Plan inzwischen geändert',
    'Der Plan sieht an dieser Stelle inzwischen anders aus. Es wurde nichts geändert.',
  ),
  'season.timeRefused': kind(409, 'Zeit nicht möglich', 'Diese Zeit lässt sich nicht vergeben.'),
  'season.closed': kind(409, 'Antragsfrist abgelaufen', 'Für diese Runde sind keine Anträge mehr möglich.'),
  'season.notPublishable': kind(409, 'Noch nicht zu veröffentlichen', 'Bitte prüfen Sie zuerst den Plan.'),
  'season.publishing': kind(
    409,
    'Saison wird veröffentlicht',
    'Dieser Kunde hat Wünsche in einer Runde, die gerade veröffentlicht wird. Es wurde nichts geändert. Bitte versuchen Sie es in einer Minute erneut.',
  ),
  'season.published': kind(
    409,
    'Schon veröffentlicht',
    'Diese Runde ist veröffentlicht und lässt sich nicht mehr ändern.',
  ),
  'customer.hasBookings': kind(
    409,
    'Kunde hat Buchungen',
    'Ein Kunde mit Buchungen lässt sich nicht löschen, aber mit einem anderen zusammenführen.',
  ),
  'export.tooLarge': kind(
    413,
    'Export zu groß',
    'Die Excel-Datei ließ sich nicht erstellen. Bitte grenzen Sie die Auswahl ein oder exportieren Sie als CSV.',
  ),

  'tenant.idTaken': kind(409, 'Kennung vergeben', 'Diese Kennung ist bereits vergeben.'),
  'tenant.limitReached': kind(409, 'Kontingent erschöpft', 'Maximale Anzahl an Mandanten erreicht'),
  'tenant.holdsDocuments': kind(
    409,
    'Mandant kann nicht gelöscht werden',
    'Der Mandant hat Rechnungen oder Belege ausgestellt, die aufbewahrt werden müssen.',
  ),

  'user.notFound': kind(404, 'Benutzer nicht gefunden', 'Dieser Benutzer existiert nicht.'),
  'user.protected': kind(
    409,
    'Geschütztes Konto',
    'Der erste Besitzer der Instanz kann weder gesperrt noch gelöscht werden.',
  ),
  'member.exists': kind(409, 'Benutzer existiert bereits', 'Dieser Benutzer ist bereits Mitglied.'),
  'owner.last': kind(409, 'Letzter Besitzer', 'Der letzte Besitzer muss bleiben. Ernennen Sie zuerst einen weiteren.'),
  'role.builtIn': kind(409, 'Geschützte Rolle', 'Die eingebaute Rolle kann weder geändert noch gelöscht werden.'),
  'mail.notSent': kind(409, 'Die E-Mail wurde nicht gesendet', 'Der Mailserver hat die Nachricht nicht angenommen.'),

  'bookable.limitReached': kind(409, 'Kontingent erschöpft', 'Maximale Anzahl öffentlicher Buchungsobjekte erreicht'),
  'bookable.inUse': kind(409, 'Buchungsobjekt wird gebraucht', 'Für dieses Buchungsobjekt gibt es noch Buchungen.'),
  'bookable.overbooked': kind(409, 'Zeitkonflikt', 'Bestehende Buchungen passen nicht zu dieser Änderung.'),

  'file.inUse': kind(409, 'Datei wird gebraucht', 'Diese Datei wird noch verwendet.'),

  'event.limitReached': kind(409, 'Kontingent erschöpft', 'Maximale Anzahl öffentlicher Events erreicht'),
  'event.inUse': kind(409, 'Veranstaltung hat Buchungen', 'Für diese Veranstaltung gibt es noch Buchungen.'),
  'event.wrongState': kind(409, 'Nicht möglich', 'Im jetzigen Status der Veranstaltung ist das nicht möglich.'),

  'ticket.unknown': kind(404, 'Unbekanntes Ticket', 'Dieser Code gehört zu keinem Ticket.'),
  'ticket.used': kind(409, 'Schon eingelöst', 'Dieses Ticket wurde schon eingelöst.'),
  'ticket.void': kind(409, 'Ticket ungültig', 'Dieses Ticket gilt nicht mehr.'),
  'ticket.pending': kind(409, 'Noch nicht gültig', 'Dieses Ticket gilt noch nicht.'),
  'door.closed': kind(
    404,
    'Link nicht mehr gültig',
    'Dieser Link wurde zurückgezogen oder ist abgelaufen. Bitte lassen Sie sich vom Veranstalter einen neuen geben.',
  ),

  'closure.stale': kind(
    409,
    'Die Belegung hat sich geändert',
    'Es wurde nichts gesperrt. Bitte prüfen Sie die neue Vorschau und bestätigen Sie noch einmal.',
  ),
  'displacement.stale': kind(
    409,
    'Die Belegung hat sich geändert',
    'Es wurde nichts gespeichert und niemand verdrängt. Bitte prüfen Sie die neue Vorschau und bestätigen Sie noch einmal.',
  ),
  'message.stale': kind(
    409,
    'Die Empfänger haben sich geändert',
    'Es wurde nichts gesendet. Bitte prüfen Sie die neue Liste und senden Sie noch einmal.',
  ),
  'closure.exists': kind(
    409,
    'Schon gesperrt',
    'Diese Räume sind für genau diesen Zeitraum schon gesperrt. Es wurde nichts geändert.',
  ),
  'closure.over': kind(409, 'Nicht möglich', 'Diese Sperrung ist bereits vorbei oder aufgehoben.'),

  'feeGroup.inUse': kind(409, 'Tarifgruppe wird gebraucht', 'Diese Tarifgruppe wird noch verwendet.'),
  'cancellation.feeChanged': kind(409, 'Die Stornogebühr hat sich geändert', 'Bitte prüfen Sie die neue Gebühr.'),
  'coupon.codeTaken': kind(409, 'Gutscheinnummer vergeben', 'Diese Gutscheinnummer ist bereits vergeben.'),
  'coupon.invalid': kind(400, 'Gutschein ungültig', 'Dieser Gutschein ist nicht gültig.'),
  'coupon.usedUp': kind(409, 'Keine Gutscheine mehr verfügbar', 'Dieser Gutschein ist bereits aufgebraucht.'),

  'checkout.notBookable': kind(409, 'Objekt nicht verfügbar', 'Dieses Angebot kann zurzeit nicht gebucht werden.'),
  'checkout.closed': kind(409, 'Objekt nicht verfügbar', 'Der Zeitraum liegt außerhalb der Öffnungszeiten.'),
  'checkout.unavailable': kind(409, 'Objekt nicht verfügbar', 'Der gewählte Zeitraum ist bereits belegt.'),
  'checkout.priceChanged': kind(409, 'Der Preis hat sich geändert', 'Bitte prüfen Sie den neuen Preis.'),
  'checkout.timeChanged': kind(409, 'Der Termin hat sich geändert', 'Bitte prüfen Sie den neuen Termin.'),
  'checkout.keyReused': kind(
    409,
    'Schon angekommen',
    'Mit diesem Idempotency-Key wurde schon eine andere Anfrage ausgeführt.',
  ),

  'booking.conflict': kind(409, 'Zeitkonflikt', 'Der Zeitraum ist bereits belegt.'),
  'booking.wrongState': kind(409, 'Nicht möglich', 'Im jetzigen Status der Buchung ist das nicht möglich.'),
  'booking.deadlinePassed': kind(409, 'Stornofrist abgelaufen', 'Bitte wenden Sie sich an den Anbieter.'),
  'booking.notDeletable': kind(409, 'Die Buchung konnte nicht gelöscht werden.', 'Die Buchung wurde bereits bezahlt.'),

  'bank.doubtfulStatement': kind(409, 'Bitte prüfen Sie den Kontoauszug', 'Es wurde nichts gespeichert.'),
  'bank.notPossible': kind(409, 'Nicht möglich', 'Das ist im jetzigen Stand nicht möglich.'),

  'payment.notPayable': kind(409, 'Keine Zahlung möglich', 'Für diese Buchung ist online nichts zu bezahlen.'),
  'payment.providerDown': kind(
    503,
    'Zahlungsdienst nicht erreichbar',
    'Der Zahlungsdienst ist gerade nicht erreichbar. Ihre Buchung bleibt bestehen; bitte versuchen Sie es gleich erneut.',
  ),
  'payment.notGenuine': kind(400, 'Meldung ungültig', 'Diese Meldung lässt sich keiner Zahlung sicher zuordnen.'),
  'payment.notReversible': kind(409, 'Rücknahme nicht möglich', 'Dieser Eintrag lässt sich nicht zurücknehmen.'),
  'dunning.byTreasury': kind(
    409,
    'Die Kasse mahnt',
    'Laut den Einstellungen mahnt die Kasse selbst. Von hier geht keine Erinnerung hinaus.',
  ),
  'dunning.onHold': kind(409, 'Mahnsperre', 'Für diese Forderung gilt eine Mahnsperre.'),
  'period.closed': kind(409, 'Zeitraum abgeschlossen', 'In diesem Zeitraum wird nichts mehr gebucht.'),
  'handover.nothingPending': kind(409, 'Nichts zu übergeben', 'Alle Forderungen sind schon an die Kasse übergeben.'),
  'handover.incomplete': kind(409, 'Angaben fehlen', 'Für dieses Format fehlen noch Angaben.'),
  'till.closed': kind(
    409,
    'Kasse abgeschlossen',
    'Diese Kasse ist abgeschlossen. Stornieren Sie eine Buchung jetzt unter „Buchungen“, und erfassen Sie dort die Erstattung.',
  ),
  'charge.notChangeable': kind(409, 'Änderung nicht möglich', 'Diese Forderung lässt sich so nicht ändern.'),
  'customer.deleted': kind(
    409,
    'Kunde gelöscht',
    'Dieser Kunde wurde gelöscht. Auf seinem Konto wird nichts mehr gebucht.',
  ),
  'customer.hasWishes': kind(
    409,
    'Kunde hat Wünsche',
    'Dieser Kunde hat Wünsche in einer Vergaberunde. Er lässt sich nicht löschen, aber mit einem anderen zusammenführen.',
  ),
  'customer.hasAccount': kind(
    409,
    'Konto nicht ausgeglichen',
    'Auf dem Konto dieses Kunden ist noch eine Forderung, ein Guthaben oder eine Kaution.',
  ),
  'payment.refundFailed': kind(409, 'Erstattung nicht bestätigt', 'Der Zahlungsanbieter hat nicht erstattet.'),
  'connection.failed': kind(409, 'Verbindung fehlgeschlagen', 'Der Dienst hat nicht wie erwartet geantwortet.'),

  'workflow.inactive': kind(409, 'Nicht möglich', 'Der Workflow dieses Mandanten ist nicht aktiv.'),
  'workflow.actionFailed': kind(409, 'Aktion nicht möglich', 'Eine Aktion dieses Status lässt sich nicht ausführen.'),

  'import.workedOn': kind(409, 'Nicht mehr möglich', 'Mit den importierten Daten wurde schon gearbeitet.'),
} satisfies Record<string, ProblemKind>;

export type ProblemCode = keyof typeof problemKinds;

/** A German message per field; the key is the field's dotted path, such as `bookableItems.0.amount`. */
export type FieldErrors = Record<string, string>;

export const blockLabels = {
  closure: 'Sperrung',
  event: 'Veranstaltung',
  waitingList: 'Reservierung für die Warteliste',
};

/** A booking, or a block without one, that is in the way. Only staff are told of these. */
export interface Conflict {
  bookingId: string | null;
  bookableId: string;
  block?: keyof typeof blockLabels;
  /** The closure's reason, the event's name or the person's; empty where the reader may not read that booking. */
  name: string;
  timeBegin: number | null;
  timeEnd: number | null;
}

export interface ProblemDetails {
  title?: string;
  detail?: string;
  errors?: FieldErrors;
  conflicts?: Conflict[];
  /** The days of a series that cannot be had. */
  dates?: { date: string; reason: string }[];
  /** When a used ticket was let in. */
  timeCheckedIn?: number;
  /** What is left of a deposit, where another sum was to be paid out. */
  refundEur?: number;
  /** Seconds; sent as the `Retry-After` header too. */
  retryAfter?: number;
  /** Finds the request in the server's log. */
  requestId?: string;
}

/** An RFC 9457 problem document. */
export interface ProblemDocument extends ProblemDetails {
  type: string;
  code: ProblemCode;
  status: number;
  title: string;
  detail: string;
}

/** An expected refusal. The server throws it to answer with its document, and the client throws it again. */
export class Problem extends Error {
  readonly document: ProblemDocument;

  constructor(code: ProblemCode, details: ProblemDetails = {}) {
    const document = { type: `urn:belegwerk:problem:${code}`, code, ...problemKinds[code], ...details };
    super(document.detail);
    this.name = 'Problem';
    this.document = document;
  }

  get code(): ProblemCode {
    return this.document.code;
  }
}

/** A refusal that belongs to one field. The message is a whole sentence that names the cause. */
export const fieldProblem = (field: string, message: string, code: ProblemCode = 'request.invalid'): Problem =>
  new Problem(code, { detail: message, errors: { [field]: message } });

export const notFound = (detail: string): Problem => new Problem('request.notFound', { detail });

/** No answer came, so a change may have been stored or not. */
export const isUnreachable = (error: unknown): boolean =>
  error instanceof Problem && error.code === 'server.unreachable';

/** What to show a user for any error: a problem's own document, and for anything else the general one. */
export const problemOf = (error: unknown): ProblemDocument =>
  (error instanceof Problem ? error : new Problem('server.failed')).document;
