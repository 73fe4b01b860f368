/** Everything that the history records, with its German title. The part before the dot is the subject. */
export const actionTitles = {
  'booking.created': 'Buchung angelegt',
  'booking.updated': 'Buchung geändert',
  'booking.committed': 'Buchung freigegeben',
  'booking.declined': 'Buchung abgelehnt',
  'booking.cancelled': 'Buchung storniert',
  'booking.documentIssued': 'Beleg ausgestellt',
  'booking.documentSent': 'Beleg erneut gesendet',
  'booking.confirmationSent': 'Bestätigung erneut gesendet',
  'booking.reminded': 'Zahlungserinnerung gesendet',
  'booking.charged': 'Forderung geändert',
  'booking.anonymized': 'Personendaten entfernt',
  'booking.deleted': 'Buchung gelöscht',
  'booking.paymentFailed': 'Online-Zahlung fehlgeschlagen',
  'booking.paymentCleared': 'Falscher Betrag geklärt',
  'booking.refundFailed': 'Erstattung nicht bestätigt',
  'booking.lockerStarted': 'Schließfach gemietet',
  'booking.lockerEnded': 'Schließfach zurückgegeben',
  'booking.lockerFailed': 'Schließsystem meldet einen Fehler',
  'booking.lockerRetried': 'Schließfach erneut versucht',
  'booking.lockerDone': 'Schließfach von Hand erledigt',

  'customer.created': 'Kunde angelegt',
  'customer.updated': 'Kunde geändert',
  'customer.merged': 'Kunden zusammengeführt',
  'customer.posted': 'Auf dem Konto gebucht',
  'customer.documentIssued': 'Beleg ausgestellt',
  'customer.documentSent': 'Beleg erneut gesendet',
  'customer.reminded': 'Zahlungserinnerung gesendet',
  'customer.feedCreated': 'Kalender-Abo erstellt',
  'customer.feedWithdrawn': 'Kalender-Abo zurückgezogen',
  'customer.deleted': 'Kunde gelöscht',

  'bookable.created': 'Buchungsobjekt angelegt',
  'bookable.updated': 'Buchungsobjekt geändert',
  'bookable.feedCreated': 'Kalender-Abo erstellt',
  'bookable.feedWithdrawn': 'Kalender-Abo zurückgezogen',
  'bookable.deleted': 'Buchungsobjekt gelöscht',

  'event.created': 'Veranstaltung angelegt',
  'event.updated': 'Veranstaltung geändert',
  'event.postponed': 'Veranstaltung verlegt',
  'event.calledOff': 'Veranstaltung abgesagt',
  'event.deleted': 'Veranstaltung gelöscht',

  'closure.created': 'Räume gesperrt',
  'closure.lifted': 'Sperrung aufgehoben',

  'coupon.created': 'Gutschein angelegt',
  'coupon.updated': 'Gutschein geändert',
  'coupon.deleted': 'Gutschein gelöscht',

  'feeGroup.created': 'Tarifgruppe angelegt',
  'feeGroup.updated': 'Tarifgruppe geändert',
  'feeGroup.deleted': 'Tarifgruppe gelöscht',
  'feeSchedule.created': 'Entgeltordnung angelegt',
  'feeSchedule.updated': 'Entgeltordnung geändert',
  'feeSchedule.deleted': 'Entgeltordnung gelöscht',

  'workflow.updated': 'Workflow geändert',
  'holidays.updated': 'Feiertage und Ferien geändert',

  'caretakerMail.created': 'Empfänger des Hausmeisterplans hinzugefügt',
  'caretakerMail.updated': 'Empfänger des Hausmeisterplans geändert',
  'caretakerMail.deleted': 'Empfänger des Hausmeisterplans entfernt',

  'file.uploaded': 'Datei hochgeladen',
  'file.deleted': 'Datei gelöscht',

  'tenant.created': 'Mandant angelegt',
  'tenant.updated': 'Mandant geändert',
  'tenant.deleted': 'Mandant gelöscht',
  'instance.updated': 'Instanz geändert',

  'user.signedUp': 'Registriert',
  'user.verified': 'E-Mail-Adresse bestätigt',
  'user.passwordChanged': 'Passwort geändert',
  'user.passwordReset': 'Passwort vom Betreiber zurückgesetzt',
  'user.linked': 'Mit Single Sign-on verknüpft',
  'user.updated': 'Benutzer geändert',
  'user.deleted': 'Benutzer gelöscht',
  'user.madeOwner': 'Zum Instanzbesitzer ernannt',
  'user.demoted': 'Als Instanzbesitzer entfernt',
  'user.allowedTenants': 'Anlegen von Mandanten erlaubt',
  'user.deniedTenants': 'Anlegen von Mandanten entzogen',

  'privacy.exported': 'Auskunft über eine Person erteilt',
  'privacy.erased': 'Daten einer Person gelöscht',
  'privacy.nothingErased': 'Löschung verlangt, nichts gelöscht',

  'member.added': 'Mitglied hinzugefügt',
  'member.updated': 'Mitglied geändert',
  'member.removed': 'Mitglied entfernt',
  'member.madeOwner': 'Zum Besitzer ernannt',
  'member.demoted': 'Zum Mitglied herabgestuft',

  'role.created': 'Rolle angelegt',
  'role.updated': 'Rolle geändert',
  'role.deleted': 'Rolle gelöscht',

  'group.created': 'Benutzergruppe angelegt',
  'group.updated': 'Benutzergruppe geändert',
  'group.deleted': 'Benutzergruppe gelöscht',

  'outbox.retried': 'Zustellung erneut versucht',
  'outbox.discarded': 'Zustellung verworfen',

  'export.made': 'Daten exportiert',
  'import.stored': 'Datei importiert',
  'import.undone': 'Import zurückgenommen',
} as const;

export type HistoryAction = keyof typeof actionTitles;
