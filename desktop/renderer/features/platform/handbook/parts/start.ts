import type { Part } from '../chapter.tsx';

export const start: Part = {
  title: 'Anfangen',
  chapters: [
    {
      id: 'first-steps',
      title: 'Bis zur ersten Buchung',
      steps: [
        'Melden Sie sich an. Auf dem „Dashboard“ führt die Liste „Erste Schritte“ durch alles Weitere.',
        'Wählen Sie „Mandanten anlegen“. Der Mandant ist, wer vermietet und die Rechnungen stellt: Ihre Gemeinde oder eines ihrer Ämter.',
        'Wählen Sie „Raum erstellen“. Tragen Sie Titel, Preis und bei Bedarf die „Kaution“ ein, und schalten Sie „Öffentlich sichtbar“ ein.',
        'Sollen Ihre Gäste überweisen, schalten Sie unter „Mandant verwalten“ die „Zahlung per Rechnung“ ein. Tragen Sie dort auch IBAN und Steuernummer ein, und bei 0 % Umsatzsteuer den Grund.',
        'Wählen Sie „Portal öffnen“ und buchen Sie zur Probe. Die Anfrage erscheint auf dem „Dashboard“.',
      ],
      note: 'Belegwerk muss nicht den ganzen Tag geöffnet sein: Mit „Anfragen und Stornierungen per E-Mail melden“ erfahren Sie davon in Ihrem Postfach. Der Schalter steht unter „Mandant verwalten“ bei „Buchungskonfiguration“.',
    },
    {
      id: 'capabilities',
      title: 'Funktionen einschalten',
      steps: [
        'Klicken Sie im Menü auf „Mandant“ und dann auf „Funktionen“. Dort steht alles, was Belegwerk außer dem Vermieten von Räumen kann.',
        'Schalten Sie ein, was Sie brauchen, etwa „Veranstaltungen und Tickets“ oder „Entgeltordnungen“. Die Menüpunkte und Felder dazu erscheinen sofort, auch bei Ihren Kolleginnen und Kollegen.',
        'Veranstaltungen, Ressourcen und Gutscheine sieht nur, wessen Rolle sie erlaubt. Ergänzen Sie sie danach unter „Rollen“.',
      ],
      note: 'Sie können jede Funktion wieder ausschalten. Was Sie mit ihr schon angelegt haben, bleibt sichtbar und gültig.',
    },
    {
      id: 'colleagues',
      title: 'Mitarbeitende aufnehmen',
      steps: [
        'Bitten Sie die Person, sich im Portal zu registrieren und ihre E-Mail-Adresse zu bestätigen.',
        'Wählen Sie unter „Rollen“ die Schaltfläche „Rolle erstellen“. Die Vorlage „Sachbearbeitung“ darf buchen und abrechnen, die „Hausmeisterei“ nur Buchungen lesen.',
        'Tragen Sie unter „Mandant“ › „Benutzer“ die Adresse ein, wählen Sie die Rolle und dann „Hinzufügen“.',
      ],
      note: 'Sie können gleichzeitig arbeiten: Jede Änderung erscheint von selbst auf den anderen Bildschirmen. Ändern zwei dieselbe Buchung, zeigt Belegwerk der zweiten Person vor dem Speichern, was sich inzwischen geändert hat.',
    },
  ],
};
