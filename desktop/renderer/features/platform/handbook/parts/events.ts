import type { Part } from '../chapter.tsx';

export const events: Part = {
  title: 'Veranstaltungen',
  chapters: [
    {
      id: 'event',
      title: 'Tickets anbieten',
      steps: [
        'Schalten Sie unter „Funktionen“ die „Veranstaltungen und Tickets“ ein. Öffnen Sie „Veranstaltungen“ und wählen Sie im Menü neben „Veranstaltung erstellen“ die „Detaillierte Event-Erstellung“.',
        'Geben Sie Name und Zeit an. Der Raum, den Sie als „Eigener Ort“ wählen, ist für diese Zeit belegt.',
        'Schalten Sie „Teilnehmer müssen sich anmelden“ ein und nennen Sie die „Maximale Teilnehmerzahl“ und die Preise. Mit „Tickets für das Portal anlegen“ entsteht für jeden Preis ein Ticket.',
        'Ist die Veranstaltung noch nicht öffentlich, beginnt der Verkauf mit „Veröffentlichen“ in ihrem Menü.',
      ],
      note: 'Nach „Verschieben“ bleiben die Tickets gültig. „Absagen“ storniert sie, und was bezahlt war, steht in „Offene Posten“ unter „zu erstatten“. In beiden Fällen erhält jeder, der gebucht hat, eine E-Mail.',
    },
    {
      id: 'door',
      title: 'Tickets am Einlass prüfen',
      picture: 'Der Dialog „Einlass“ mit der Zahl der Eingelassenen und dem QR-Code eines Eingangs',
      steps: [
        'Wählen Sie unter „Veranstaltungen“ im Menü der Veranstaltung „Einlass“ und für jeden Eingang „Link erstellen“.',
        'Wer am Eingang steht, öffnet den Link mit dem eigenen Telefon, am einfachsten über den QR-Code daneben. Das braucht einmal Netz, aber kein Konto.',
        'Geprüft wird mit der Kamera, einem Handscanner oder dem Namen. Grün heißt herein, bei Gelb und Rot steht der Grund dabei. „Rückgängig“ nimmt ein Versehen zurück.',
        'Ohne Netz geht der Einlass weiter. Öffnen Sie die Seite danach noch einmal mit Netz: Doppelt genutzte Tickets stehen dann dort und unter „Einlass“.',
      ],
      note: 'Die Tickets gehen von selbst per E-Mail hinaus, sobald eine Buchung freigegeben und bezahlt ist oder auf Rechnung läuft. In den Details der Buchung speichern Sie sie als PDF oder stornieren ein einzelnes.',
    },
    {
      id: 'box-office',
      title: 'An der Abendkasse verkaufen',
      picture: 'Die Abendkasse eines Konzerts mit drei gewählten Tickets und ihrer Summe',
      steps: [
        'Öffnen Sie „Abendkasse“ und wählen Sie die Veranstaltung.',
        'Jeder Druck auf {1} bis {9} ist ein Ticket. {b} verkauft bar, {k} mit Karte, sobald das Terminal die Zahlung angenommen hat. Die Tickets werden sofort gedruckt.',
        'Vertippt? {z} nimmt den letzten Verkauf zurück, und „War mit Karte“ ändert nur die Zahlungsart. Wer reserviert hat und vor Ort zahlt, steht unter „Reservierungen“ ({r}).',
        'Kommt ein einzelnes Ticket zurück, wählen Sie beim Verkauf „Einzeln erstatten“, stornieren es und zahlen den Betrag aus. Was anderswo storniert wurde, steht unter „Erstattungen“ ({e}).',
        'Fällt beim Verkauf die Verbindung aus, warten Sie und lassen Sie die App offen. Sobald der Server wieder antwortet, meldet die Kasse „Gebucht“ oder „Nicht gebucht“.',
        'Wählen Sie am Ende „Kasse abschließen“, zählen Sie das Bargeld, und geben Sie es mit der gedruckten Abrechnung ab.',
      ],
      note: 'Belegwerk hat keine TSE und ist kein Kassensystem nach § 146a AO. Ist Ihr Kartenverkauf steuerlich ein Betrieb, brauchen Sie eine Kasse mit TSE. Fragen Sie die Kämmerei, bevor Sie unter „Funktionen“ die „Abendkasse“ einschalten.',
    },
  ],
};
