import type { Part } from '../chapter.tsx';

export const clubs: Part = {
  title: 'Vereine',
  chapters: [
    {
      id: 'series',
      title: 'Serien für Vereine',
      picture: 'Eine Serie, deren Termine alle zur Freigabe ausgewählt sind',
      steps: [
        'Schalten Sie beim Eintragen „Wiederkehrende Buchung“ ein. Die Vorschau nennt jeden Termin mit Preis oder Konflikt.',
        'Unter „Serien“ ({mod+3}) stehen alle Zeiten. Suchen Sie nach Verein, Mannschaft, Halle oder Wochentag; {enter} öffnet eine Serie.',
        'Eine angefragte Serie geben Sie mit „Serie freigeben“ im Ganzen frei. Der Verein erhält nur eine E-Mail.',
        '„Serie ändern“ verlegt Uhrzeit, Wochentag oder Raum. „Termin hinzufügen“ holt einen ausgefallenen nach.',
        'Zum Saisonwechsel wählen Sie in der Liste mit {mod+a} alle aus und dann „Serien fortführen“. Die Vorschau nennt, was belegt ist.',
      ],
      note: 'Mit „Serie beenden“ entfallen alle Termine nach einem Tag, ohne Gebühr. Fehlt der Schalter „Wiederkehrende Buchung“, ist beim Raum „Wiederkehrende Buchungen erlauben“ ausgeschaltet.',
    },
    {
      id: 'club-account',
      title: 'Einem Verein Zugang geben',
      steps: [
        'Schalten Sie unter „Funktionen“ die „Vereinskonten“ ein. Vereine können ihr Konto dann im Portal beantragen.',
        'Ein Antrag steht über der Liste der „Kunden“. Öffnen Sie ihn und prüfen Sie, ob die Person für den Verein sprechen darf.',
        'Wählen Sie den passenden Kunden oder „Neuen Kunden anlegen“, und dann „Bestätigen“.',
        'Ohne Antrag wählen Sie beim Kunden „Personen und Rollen“. Die „Übungsleitung“ bucht und gibt eigene Termine zurück, die „Kasse“ sieht auch Konto und Belege, der „Vorstand“ beantragt außerdem die Saison.',
      ],
      note: 'Die Rechte gelten, sobald sich die Person mit dieser Adresse im Portal registriert und sie bestätigt hat. Weitere Personen lädt der Vorstand dort selbst ein.',
    },
    {
      id: 'club-portal',
      title: 'Was Vereine im Portal selbst tun',
      steps: [
        'Nach der Anmeldung führt „Meine Vereine“ zu den Zeiten des Vereins.',
        'Fällt ein Training aus, öffnet die Übungsleitung ihre Serie und gibt die Termine zurück. Sie sind sofort für andere frei.',
        'Wer die Rolle „Kasse“ hat, sieht den Kontostand und öffnet alle Rechnungen.',
        'Der Vorstand beantragt unter „Saison“ die nächsten Zeiten. Die des Vorjahrs sind schon eingetragen, und eine Karte der Woche zeigt, welche Stunden stark gefragt sind.',
      ],
      note: 'Eine Rückgabe kostet nur dann etwas, wenn Ihre Entgeltordnung eine Stornogebühr vorsieht. Das Portal nennt sie vorher.',
    },
    {
      id: 'season-wishes',
      title: 'Die Saison: Wünsche sammeln',
      picture: 'Die Wünsche einer Runde mit Verein, Gruppe, Rang und Wunschzeiten',
      steps: [
        'Schalten Sie unter „Funktionen“ die „Saisonvergabe“ ein und wählen Sie auf der gleichnamigen Seite „Runde erstellen“.',
        'Nennen Sie Saison, Antragsfrist, Räume und die Zeiten, die vergeben werden. Ordnen Sie die Ränge: Ein früherer geht jedem späteren vor.',
        'Bis zur Frist beantragen die Vereine ihre Zeiten im Portal. Was auf Papier kommt, erfassen Sie unter „Wünsche“ mit „Wunsch erstellen“, eine Tabelle mit „Importieren“.',
        'Prüfen Sie die Ränge, denn nur Sie vergeben sie: Eine neue Gruppe ist „nicht eingestuft“ und hat bis dahin den letzten. Wählen Sie Wünsche aus und drücken Sie {alt+1} für den ersten Rang, {alt+2} für den zweiten und so fort.',
      ],
      note: 'Sobald die Runde gespeichert ist, sind ihre Zeiten im Portal nicht mehr buchbar. Sie selbst dürfen dort nach einer Warnung weiter buchen. Ein Wunsch belegt noch nichts.',
    },
    {
      id: 'season-plan',
      title: 'Die Saison: Zeiten verteilen',
      picture: 'Der vorgeschlagene Wochenplan, daneben ein offener Wunsch mit seiner Begründung',
      steps: [
        'Wählen Sie in der Runde den „Plan“ und dort „Vorschlag berechnen“. Mit „Anhalten“ übernehmen Sie vorzeitig den bis dahin besten.',
        'Unter „Offen“ steht, wem noch Zeiten fehlen. Wählen Sie einen Wunsch: Sie lesen den Grund, und im Plan leuchtet auf, wohin er passt.',
        'Klicken Sie auf eine solche Stelle oder ziehen Sie den Wunsch dorthin. Grün ist frei, Gelb verdrängt denselben oder einen späteren Rang, Rot einen früheren.',
        'Was bleiben soll, sichern Sie mit „Festhalten“. Unter „Vereine“ können Sie die „Stunden begrenzen“. Berechnen Sie dann neu.',
      ],
      note: 'Ein neuer Vorschlag lässt festgehaltene Zeiten stehen, auch die von Hand vergebenen. Mit {mod+z} nehmen Sie Ihre letzte Änderung zurück; alle stehen im „Verlauf“. Die Vereine sehen den Plan erst, wenn Sie ihn veröffentlichen.',
    },
    {
      id: 'season-notices',
      title: 'Die Saison: Bescheide versenden',
      picture: 'Die Vorschau der Bescheide mit Zeiten, Absagen und Entgelt je Verein',
      steps: [
        'Wählen Sie in der Runde „Bescheide“. Die Vorschau nennt je Verein Zeiten, Absagen und Entgelt; lesen Sie ein „Muster des Bescheids“.',
        'Wählen Sie „Veröffentlichen“, lesen Sie die Hinweise und wählen Sie „Jetzt veröffentlichen“. Aus dem Plan werden freigegebene Serien, und die Bescheide gehen per E-Mail hinaus.',
        'Steht bei einem Verein „per Post“, wählen Sie „Bescheid speichern“ und drucken ihn aus.',
        'Speichern Sie die „Vergabeakte“. Sie enthält jeden Wunsch, das Los und jede Änderung von Hand.',
      ],
      note: 'Das Veröffentlichen lässt sich nicht zurücknehmen. Danach ändern Sie jede Serie für sich. Gibt ein Verein seine Zeit auf, wird sie dem ersten passenden Wunsch der „Warteliste“ per E-Mail angeboten; eine Antwort am Telefon halten Sie mit „Zusage eintragen“ oder „Absage eintragen“ fest.',
    },
  ],
};
