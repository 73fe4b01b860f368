import type { Part } from '../chapter.tsx';

export const billing: Part = {
  title: 'Abrechnung',
  chapters: [
    {
      id: 'billing',
      title: 'Das Quartal abrechnen',
      picture: 'Die Vorschau der Sammelrechnungen mit einer Zeile je Verein',
      steps: [
        'Öffnen Sie „Sammelrechnungen“ und geben Sie „Von“ und „Bis“ an.',
        'Jede Zeile wird eine Rechnung. Sollen nur einige Kunden eine erhalten, wählen Sie diese aus.',
        'Stellen Sie die Rechnungen mit der Schaltfläche oben rechts aus. Sie gehen als PDF per E-Mail hinaus.',
        'Unter „Belege“ finden Sie alle Rechnungen wieder. Jede ist eine E-Rechnung; steht dort „Angaben fehlen“, ergänzen Sie diese für die nächsten.',
      ],
      note: 'Keine Buchung wird zweimal berechnet, und was vorab gezahlt wurde, zieht die Rechnung ab. Eine ausgestellte Rechnung ändert sich nie; Korrekturen laufen über eine Stornorechnung, die unter „Belege“ die korrigierte Rechnung nennt. Eine Rechnung über 250 € wartet, bis die Anschrift vollständig ist. Für „Zahlung vor Ort“ entsteht keine.',
    },
    {
      id: 'payments',
      title: 'Zahlungen erfassen und erinnern',
      picture: 'Der Dialog „Zahlung erfassen“ über der Liste der offenen Posten',
      steps: [
        'Öffnen Sie „Offene Posten“ und wählen Sie die Zeile, zu der Geld eingegangen ist.',
        'Wählen Sie „Zahlung erfassen“ und prüfen Sie Betrag und Datum. Auch ein Teilbetrag ist möglich.',
        'Mit „Erfassen“ entsteht der Zahlungsbeleg.',
        'Bei überfälligen Posten wählen Sie „Erinnerung senden“. Unter „überfällig“ erledigt „Alle erinnern“ die ganze Liste.',
        'Kommt das Geld nicht mehr, wählen Sie „Niederschlagen oder erlassen“ und nennen den Grund.',
      ],
      note: 'Online-Zahlungen tragen sich selbst ein, im „Testbetrieb“ jedoch nicht. Bei einem Irrtum wählen Sie unter „Zahlungen“ mit einem Rechtsklick „Zahlung zurücknehmen“. „Erstattung erfassen“ ist nur für Geld, das wirklich zurückgeht. Für all das brauchen Sie das Recht „Finanzen verwalten“.',
    },
    {
      id: 'account',
      title: 'Das Konto eines Kunden',
      picture: 'Der Kontoauszug eines Vereins mit Saldo, Forderungen und Zahlungen',
      steps: [
        'Wählen Sie unter „Kunden“ eine Zeile und rechts „Kontoauszug und Belege“. Oben steht, was der Kunde schuldet oder guthat.',
        'Grenzen Sie den Auszug mit „Von“ und „Bis“ ein und wählen Sie „Drucken“ ({mod+p}). Ein Klick auf eine Belegnummer öffnet den Beleg.',
        'Zahlt ein Verein im Voraus, wählen Sie „Vorauszahlung erfassen“. Sie begleicht seine nächsten Forderungen von selbst.',
        'Ein Guthaben, etwa nach einer Stornierung, wartet auf Sie: Wählen Sie „Guthaben verrechnen“ oder „Guthaben auszahlen“.',
      ],
      note: 'Auf dem Konto wird nichts gelöscht. Einen Irrtum nehmen Sie mit einem Rechtsklick zurück, und beide Einträge bleiben sichtbar. Geht eine bezahlte Buchung auf einen anderen Kunden über, fragt das Formular, ob das Geld mitgeht.',
    },
    {
      id: 'deposit',
      title: 'Kaution, Reinigung und Gebühren',
      picture: 'Der Dialog „Forderung hinzufügen“ mit einer Kaution über den Details einer Buchung',
      steps: [
        'Verlangen Sie immer eine Kaution, tragen Sie diese beim Raum ein. Für den Einzelfall wählen Sie in den Details einer Buchung oder im Konto eines Kunden „Forderung hinzufügen“.',
        'Geben Sie Art, Betrag und Text an. Berechnet wird die Forderung wie die Buchungen des Kunden: sofort oder mit der Sammelrechnung.',
        'Nach der Nutzung erinnert das „Dashboard“ an die Kaution. Öffnen Sie dort die Buchung und wählen Sie „Kaution abrechnen“.',
        'Bei einem Schaden schalten Sie „Einen Betrag einbehalten“ ein. Den Rest überweisen Sie selbst, hier wird er nur gebucht.',
      ],
      note: 'Der Preis der Buchung bleibt, wie er ist, und eine Kaution zählt nie als Einnahme. Eine Stornogebühr fügen Sie der stornierten Buchung hinzu. Was für diese gezahlt war, begleicht die Gebühr, und nur der Rest ist zu erstatten.',
    },
    {
      id: 'e-invoices',
      title: 'E-Rechnungen',
      steps: [
        'Jede Rechnung ist von selbst eine E-Rechnung: Die PDF-Datei enthält ihre Daten im Format ZUGFeRD.',
        'Prüfen Sie einmal unter „Mandant verwalten“ Ihre Anschrift, die Steuernummer und bei 0 % Umsatzsteuer den Grund.',
        'Verlangt eine Behörde eine XRechnung, tragen Sie beim Kunden ihre „Leitweg-ID“ ein. Die XML-Datei liegt dann der E-Mail bei.',
        'Für ein Rechnungsportal wählen Sie unter „Belege“ im Menü der Rechnung „XML exportieren“.',
      ],
      note: 'Steht bei einer Rechnung „Angaben fehlen“, ist sie trotzdem ausgestellt. Was Sie ergänzen, gilt ab der nächsten.',
    },
    {
      id: 'year',
      title: 'Die Zahlen des Jahres für die Kämmerei',
      steps: [
        'Öffnen Sie „Belege“ und tragen Sie bei „Von“ und „Bis“ den ersten und den letzten Tag des Jahres ein.',
        '„Haushaltsstellen“ speichert die Summen: was berechnet und was gezahlt wurde. Kautionen stehen in einer eigenen Zeile.',
        '„Exportieren“ speichert jede einzelne Position. Unter „Zahlungen“ erhalten Sie ebenso alle Zahlungen und Erstattungen.',
        'Was noch aussteht oder zu erstatten ist, zeigt „Offene Posten“.',
      ],
      note: 'Belege zählen am Tag ihrer Ausstellung, Zahlungen am Tag ihrer Erfassung. Die Zahlen eines vergangenen Jahres ändern sich deshalb nicht mehr.',
    },
    {
      id: 'reports',
      title: 'Dem Rat berichten',
      picture: 'Der Bericht eines Jahres mit Auslastung, Stunden und Einnahmen',
      steps: [
        'Öffnen Sie „Berichte“; fehlt der Menüpunkt, schalten Sie ihn unter „Funktionen“ ein. Wählen Sie den Zeitraum. Neben jeder Zahl steht die des Vorjahrs.',
        'Teilen Sie die Zahlen nach Halle, Tarifgruppe, Verein oder Haushaltsstelle auf. Wählen Sie eine Halle, um ihre Auslastung nach Wochentag und Uhrzeit zu sehen.',
        'Ein Klick auf eine Zahl zeigt die Buchungen dahinter.',
        'Wählen Sie „PDF für den Rat“ ({mod+p}) oder „Excel-Datei“.',
      ],
      note: '„Einnahmen“ zählen am Tag der Nutzung, auch wenn sie noch nicht gezahlt sind. „Förderung“ ist das Entgelt, auf das verzichtet wurde. Privatpersonen stehen gemeinsam in einer Zeile, ohne Namen.',
    },
  ],
};
