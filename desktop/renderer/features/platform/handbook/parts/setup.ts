import type { Part } from '../chapter.tsx';

export const setup: Part = {
  title: 'Einrichtung',
  chapters: [
    {
      id: 'offers',
      title: 'Räume anbieten',
      picture: 'Die Räume des Sportamts als Karten',
      steps: [
        'Wählen Sie unter „Räume“ die Schaltfläche „Raum erstellen“. Titel und Preis genügen für den Anfang. Eine „Kaution“ steht auf jeder Rechnung neben dem Preis.',
        'Mit „Öffentlich sichtbar“ erscheint der Raum im Portal.',
        'Für eine teilbare Halle legen Sie zuerst die Teile als eigene Räume an. Wählen Sie diese dann bei der ganzen Halle unter „Teile“.',
        'Mit „Buchungen automatisch freigeben“ entfällt Ihre Prüfung der Anfragen.',
      ],
      note: 'Ein neuer Preis gilt nur für neue Buchungen. Für Geräte und Zusatzleistungen schalten Sie unter „Funktionen“ die „Ressourcen“ ein.',
    },
    {
      id: 'fees',
      title: 'Eine Entgeltordnung eintragen',
      picture: 'Eine Entgeltordnung als Tabelle, daneben der Rechner',
      steps: [
        'Schalten Sie unter „Funktionen“ die „Entgeltordnungen“ ein. Wählen Sie dort „Entgeltordnung erstellen“ und geben Sie an, ab wann und wofür sie gilt.',
        'Legen Sie für jede Tarifgruppe eine Zeile an und für jede Saison oder Uhrzeit eine Spalte. Tragen Sie die Preise ein; Stufen und Mindestbeträge stehen hinter dem Symbol im Feld.',
        'Fügen Sie bei Bedarf „Kaution“, „Verbrauch“ und „Stornogebühr“ hinzu. Prüfen Sie einen Fall im „Rechner“: Er hebt das Feld hervor, das gilt.',
        'Wählen Sie „Entwurf speichern“. „Durchrechnen“ zeigt, was der Entwurf im letzten Jahr eingebracht hätte, auch als Excel-Datei für den Rat.',
        'Wählen Sie nach dem Beschluss „In Kraft setzen“ und kreuzen Sie an, welche bestehenden Buchungen den neuen Preis erhalten.',
      ],
      note: 'Für neue Preise wählen Sie „Neue Fassung“. Für jede Buchung gilt die Fassung, die an ihrem ersten Tag in Kraft ist.',
    },
    {
      id: 'fee-groups',
      title: 'Tarifgruppen, Ausnahmen und Stornogebühren',
      steps: [
        'Wählen Sie beim Kunden seine „Tarifgruppe“, etwa örtlicher Verein. Sie gilt für seine neuen Buchungen. Eine Buchung oder Serie kann eine eigene haben.',
        'Für eine Ausnahme öffnen Sie die Details der Buchung und das Menü neben der Position. Ändern oder erlassen Sie den Betrag und nennen Sie den Grund.',
        'Fällt beim Stornieren eine Gebühr an, fragt der Dialog, wer absagt. Sie wird nur fällig, wenn der Kunde absagt, und Sie können sie erlassen.',
      ],
      note: 'Eine geänderte Position behält ihren Betrag, auch wenn die Buchung verlegt wird. Den Grund liest nur die Verwaltung.',
    },
    {
      id: 'own-fields',
      title: 'Eigene Fragen stellen',
      steps: [
        'Schalten Sie unter „Funktionen“ den Punkt „Eigene Felder“ ein und öffnen Sie die gleichnamige Seite.',
        'Fügen Sie ein Feld hinzu, etwa die Sportart, und wählen Sie seine „Art“. Bleibt „Gilt für“ leer, wird es bei allen Räumen gefragt.',
        'Ein „Pflichtfeld im Portal“ muss beantworten, wer dort bucht. Ein Feld „Nur für die Verwaltung“ bleibt dort unsichtbar. Speichern Sie zum Schluss.',
      ],
      note: 'Die Antworten stehen in den Details der Buchung und in den Exporten. Ändern oder löschen Sie ein Feld, behalten bestehende Buchungen ihre Angaben.',
    },
    {
      id: 'import',
      title: 'Pläne und Kunden importieren',
      picture: 'Die Vorschau eines Hallenplans als Wochenplan, links Zeitraum, Räume und Feiertage',
      steps: [
        'Öffnen Sie „Import“ und ziehen Sie Ihre Datei auf das passende Feld: den Hallenplan aus Excel, einen Kalender aus Outlook oder die Liste der Vereine. Noch wird nichts gespeichert.',
        'Was links gelb ist, wartet auf Sie: der Zeitraum eines Wochenplans, eine Frage zur Datei oder ein unbekannter Raum. Dort wählen Sie auch, ob Feiertage und Ferien ausgelassen werden.',
        'Prüfen Sie rechts den „Wochenplan“. Ein Klick auf einen Eintrag zeigt seine Termine. Unter „Ausgelassen“ steht alles aus der Datei, was nicht übernommen wird.',
        'Übernehmen Sie die Datei mit der Schaltfläche oben rechts ({mod+s}). Niemand erhält eine E-Mail.',
        'Haben Sie die Datei später berichtigt, importieren Sie sie noch einmal. Sie sehen, was abweicht, und übernehmen es mit „Abweichende aktualisieren“.',
      ],
      note: 'Importieren Sie die Kunden vor dem Plan, dann gehören die Buchungen gleich zum richtigen Verein. Mit „E-Mail-Adresse als Vorstand eintragen“ können die Vereine danach im Portal Zeiten beantragen. Unter „Bisherige Importe“ nehmen Sie zurück, was ein Import hinzugefügt hat, solange nichts davon bearbeitet oder berechnet wurde.',
    },
    {
      id: 'second-factor',
      title: 'Das Konto mit einem zweiten Faktor schützen',
      steps: [
        'Installieren Sie eine Authenticator-App auf Ihrem Telefon. Wählen Sie unter „Einstellungen“ die Schaltfläche „Zweiten Faktor einrichten“ und geben Sie Ihr Passwort ein.',
        'Scannen Sie den QR-Code mit der App und tippen Sie die sechs Ziffern ein, die sie zeigt.',
        'Speichern Sie die Wiederherstellungscodes und bewahren Sie sie getrennt vom Telefon auf. Jeder ersetzt einmal den Code der App.',
        'Bei jeder Anmeldung geben Sie nun nach dem Passwort den Code ein. Für ein neues Telefon wählen Sie „Andere App einrichten“.',
      ],
      note: 'Sind Telefon und Codes verloren, setzt ein Besitzer der Instanz den zweiten Faktor unter „System“ › „Benutzer“ zurück. Unter „Instanz verwalten“ kann er ihn für die ganze Verwaltung vorschreiben.',
    },
    {
      id: 'tokens',
      title: 'Einem Programm Zugang geben',
      steps: [
        'Legen Sie unter „Rollen“ eine Rolle an, die nur erlaubt, was das Programm braucht.',
        'Wählen Sie unter „Benutzer“ die Schaltfläche „Tokens für Programme“ und dort „Token erstellen“. Geben Sie Name, Rolle und den letzten Tag an.',
        'Kopieren Sie das Token in das Programm. Es wird nur dieses eine Mal gezeigt.',
      ],
      note: 'Das Token gilt, solange Sie selbst die Rechte seiner Rolle haben. Die Liste zeigt, wann es zuletzt benutzt wurde; „Token zurückziehen“ sperrt es sofort.',
    },
  ],
};
