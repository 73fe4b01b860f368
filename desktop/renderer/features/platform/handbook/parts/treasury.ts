import type { Part } from '../chapter.tsx';

export const treasury: Part = {
  title: 'Kasse',
  chapters: [
    {
      id: 'treasury',
      title: 'Die Kasse einrichten',
      steps: [
        'Schalten Sie unter „Funktionen“ die „Kasse“ ein.',
        'Tragen Sie unter „Mandant verwalten“ bei „Kassenzeichen“ das Muster ein, und lassen Sie das Beispiel von Ihrer Kasse prüfen.',
        'Wählen Sie unter „Kasse“ bei „Übergabe“ das „Format“: eine CSV-Datei mit den Spalten, die Ihre Kasse verlangt, oder DATEV.',
        'Kennt die Kasse die älteren Forderungen schon, setzen Sie dort vor der ersten Übergabe „Forderungen ab“.',
      ],
      note: 'Ein Kassenzeichen erhalten nur neue Rechnungen. Für alles unter „Kasse“ brauchen Sie das Recht „Finanzen verwalten“ für alle Vorgänge, nicht nur für eigene.',
    },
    {
      id: 'handover',
      title: 'Forderungen an die Kasse übergeben',
      steps: [
        'Öffnen Sie „Kasse“ und dort „Übergabe“. Unter „zu übergeben“ steht, was die Kasse noch nicht kennt. Wählen Sie „Übergeben“.',
        'Unter „bisherige Übergaben“ wählen Sie „Datei für die Kasse speichern“.',
        'Wählen Sie „Anordnung ansehen und drucken“ und lassen Sie die Annahmeanordnung unterschreiben.',
        'Meldet die Kasse, was gezahlt wurde, wählen Sie „Zahlungen einlesen“, prüfen die Vorschau und wählen „Buchen“.',
      ],
      note: 'Jede Forderung und jede Korrektur geht genau einmal hinaus. Eine Übergabe ändert sich nie und bleibt abrufbar. Nach „Zeitraum abschließen“ lässt sich keine Zahlung mehr in diese Zeit buchen, und das ist endgültig. Das Prüfungsamt erhält den „Export für die Prüfung“.',
    },
    {
      id: 'bank-statement',
      title: 'Einen Kontoauszug einlesen',
      picture: 'Die Umsätze, die zu klären sind, rechts der Vorschlag für eine Teilzahlung',
      steps: [
        'Öffnen Sie „Kasse“ und dort „Kontoauszüge“. Ziehen Sie die Datei der Bank hinein: camt, MT940 oder die CSV-Datei der Sparkasse.',
        'Prüfen Sie die Vorschau und wählen Sie „Einlesen und buchen“. Gebucht wird, was eine Rechnung oder ein Kassenzeichen nennt und im Betrag stimmt.',
        'Der Rest steht unter „zu klären“. Passt der Vorschlag, wählen Sie „Vorschlag buchen“ ({b}), sonst „Zuordnen“ ({z}).',
        'Was nicht hierher gehört, etwa ein Entgelt der Bank, erledigen Sie mit „Beiseitelegen“ ({delete}).',
      ],
      note: 'Auszüge dürfen sich überschneiden: Kein Umsatz wird zweimal gebucht. Haben Sie eine Zahlung schon von Hand erfasst, legen Sie ihren Umsatz beiseite. Einen Irrtum beheben Sie mit „Zuordnung lösen“.',
    },
    {
      id: 'sepa',
      title: 'Abbuchen und erstatten',
      steps: [
        'Tragen Sie unter „Mandant verwalten“ Ihre IBAN bei „Zahlung per Rechnung“ ein und die Gläubiger-Identifikationsnummer bei „Lastschrift“.',
        'Geben Sie dem Kunden mit „Mandat drucken“ das Formular. Kommt es zurück, wählen Sie „Konto oder Mandat hinterlegen“, und bewahren Sie das unterschriebene Mandat auf. Abgebucht werden nur Rechnungen, die danach entstehen.',
        'Öffnen Sie „Kasse“ und dort „Lastschriften und Erstattungen“. Wählen Sie „Lastschriften einziehen“ und dann „Lauf erstellen und Datei speichern“.',
        'Reichen Sie die Datei bei der Bank ein. Der Kontoauszug bucht die Zahlungen; lesen Sie keinen ein, wählen Sie „Als ausgeführt buchen“.',
      ],
      note: 'Guthaben und freigegebene Kautionen zahlen Sie ebenso mit „Erstattungen überweisen“ aus. Wählen Sie „Verwerfen“ nur, wenn die Bank die Datei nicht erhalten oder abgelehnt hat; sonst fließt das Geld zweimal.',
    },
    {
      id: 'dunning',
      title: 'Mahnen',
      steps: [
        'Buchen Sie zuerst die eingegangenen Zahlungen. Öffnen Sie dann „Kasse“ und dort „Mahnungen“.',
        'Unter „zu mahnen“ steht jede Rechnung mit ihrer nächsten Stufe. Eine strittige nehmen Sie mit „Mahnsperre“ aus.',
        'Mahnen Sie mit der Schaltfläche oben rechts alle oder die ausgewählten. Die E-Mails gehen sofort hinaus, die Briefe drucken Sie danach.',
        'Was unter „ausgemahnt“ steht, geben Sie zur Beitreibung weiter oder schlagen es in „Offene Posten“ nieder.',
      ],
      note: 'Nichts geht von selbst hinaus. Stufen, Texte, Fristen und Gebühren stehen unter „Mandant verwalten“ bei „Mahnungen“. Dort schalten Sie auch „Die Kasse mahnt selbst“ ein, wenn das nicht Ihre Aufgabe ist.',
    },
  ],
};
