/** The handbook's text. `npm run screenshots` takes one picture for each `id`. */

import type { ReactNode } from 'react';
import { formatShortcut } from '#desktop/renderer/app/actions.ts';

export interface Chapter {
  id: string;
  title: string;
  /** Says what the picture shows. */
  picture: string;
  /** Words in „…“ are set bold: they stand on the screen. `{mod+k}` is a key. */
  steps: string[];
  note: string;
}

export const withMarks = (text: string): ReactNode[] =>
  text.split(/(„.+?“|\{.+?\})/).map((part, index) => {
    if (part.startsWith('„')) return <b key={index}>{part.slice(1, -1)}</b>;
    return part.startsWith('{') ? <kbd key={index}>{formatShortcut(part.slice(1, -1))}</kbd> : part;
  });

export const chapters: Chapter[] = [
  {
    id: 'overview',
    title: 'Sich zurechtfinden',
    picture: 'Das Dashboard mit den Buchungen von heute und den wartenden Anfragen, links das Menü',
    steps: [
      'Oben links steht Ihr Mandant, also das Amt, für das Sie gerade arbeiten. Gehören Sie zu mehreren, wechseln Sie dort.',
      'Das „Dashboard“ zeigt, was heute ansteht und was auf Sie wartet. Ein Klick auf eine Zahl öffnet die Buchungen dahinter.',
      'Mit {mod+k} finden Sie jede Buchung, jeden Kunden und jede Seite. Tippen Sie einen Namen oder eine Buchungsnummer.',
      'Ein Rechtsklick auf eine Zeile zeigt, was Sie mit ihr tun können. {f1} nennt die Tastenkürzel der Seite.',
    ],
    note: 'Fehlt ein Menüpunkt oder ist eine Schaltfläche grau, hat Ihre Rolle das Recht dazu nicht. Rollen vergibt, wer den Mandanten verwaltet. Steht unten, dass keine E-Mails versendet werden, nennt ein Klick darauf die Ursache.',
  },
  {
    id: 'requests',
    title: 'Anfragen freigeben oder ablehnen',
    picture: 'Die Liste der ausstehenden Buchungen, rechts die Details der gewählten Anfrage',
    steps: [
      'Öffnen Sie „Buchungen“ und wählen Sie über der Liste „ausstehend“.',
      'Wählen Sie eine Zeile. Rechts stehen Termin, Kundendaten und Preis.',
      'Wählen Sie „Buchung freigeben“ ({mod+enter}) oder „Buchung ablehnen“ ({delete}). Wer gebucht hat, erhält eine E-Mail.',
      'Mit {↓} geht es zur nächsten Anfrage. Mehrere auf einmal wählen Sie mit den Kästchen oder mit {shift+↓}.',
    ],
    note: 'Schon die Anfrage reserviert den Termin. „unbestätigt“ heißt: Ein Gast hat den Link in seiner E-Mail noch nicht benutzt, die Adresse könnte also eine fremde sein. Die Termine einer Serie geben Sie am besten gemeinsam frei, wie unter „Serien für Vereine“ beschrieben.',
  },
  {
    id: 'booking',
    title: 'Eine Buchung eintragen',
    picture: 'Das Formular „Buchung erstellen“ mit Halle, Zeit, Name und Gesamtpreis',
    steps: [
      'Wählen Sie unter „Buchungen“ die Schaltfläche „Buchung erstellen“ ({mod+n}).',
      'Tippen Sie den Namen des Raums und geben Sie „Beginn“ und „Ende“ an. Ist die Zeit belegt, sehen Sie sofort, von wem.',
      'Suchen Sie einen bekannten Kunden oder tragen Sie einen Namen ein. Ohne E-Mail-Adresse wird nichts verschickt.',
      'Was nur die Verwaltung lesen soll, gehört in „Interne Notiz“. Den „Kommentar der buchenden Person“ liest auch diese selbst.',
      'Prüfen Sie unten den Preis und wählen Sie „Speichern“.',
    ],
    note: 'Außerhalb der Öffnungszeiten dürfen Sie nach einer Warnung buchen, in eine belegte Zeit nie. Zum Ändern doppelklicken Sie die Buchung in der Liste. Steht nach dem Speichern „Keine Verbindung“, speichern Sie einfach noch einmal: Nichts wird doppelt ausgeführt.',
  },
  {
    id: 'calendar',
    title: 'Termine verschieben',
    picture: 'Der Belegungsplan einer Woche mit der Sporthalle und ihren drei Dritteln',
    steps: [
      'Wechseln Sie unter „Buchungen“ zum „Kalender“. Der „Belegungsplan“ stellt alle Hallen untereinander, ihre Teile als Spuren.',
      'Ziehen Sie eine Buchung auf einen anderen Tag, im Belegungsplan auch in einen anderen Raum.',
      'Ändert sich dadurch der Preis, wählen Sie zwischen dem bisherigen und dem neuen. Auch bevor ein Beleg entsteht, werden Sie gefragt.',
      'Ein Versehen nehmen Sie mit {mod+z} zurück.',
    ],
    note: 'Ist das Ziel belegt, springt die Buchung zurück. Ohne Maus wählen Sie den Eintrag, drücken {enter} und wählen „Buchung bearbeiten“.',
  },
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
    note: 'Fehlt der Schalter, ist beim Raum „Wiederkehrende Buchungen erlauben“ ausgeschaltet.',
  },
  {
    id: 'cancellation',
    title: 'Eine Buchung stornieren',
    picture: 'Der Dialog „Buchung stornieren“ mit einer Begründung',
    steps: [
      'Suchen Sie die Buchung mit {mod+f} nach Name oder Nummer.',
      'Wählen Sie „Buchung stornieren“ ({delete}). Ihre Begründung steht in der E-Mail.',
      'Der Termin ist sofort wieder frei. Gab es eine Rechnung, entsteht die Stornorechnung von selbst.',
    ],
    note: 'Geld fließt nie von selbst zurück. Was schon bezahlt war, steht in „Offene Posten“ unter „zu erstatten“.',
  },
  {
    id: 'closure',
    title: 'Einen Raum sperren',
    picture: 'Der Dialog „Räume sperren“ mit den betroffenen Buchungen und ihren Ersatzräumen',
    steps: [
      'Wählen Sie unter „Sperrungen“ die Schaltfläche „Räume sperren“.',
      'Geben Sie Grund, Räume und Zeitraum an. Darunter erscheinen alle betroffenen Buchungen.',
      'Entscheiden Sie je Zeile zwischen einem Ersatzraum und „Stornieren“.',
      '„Sperren“ erledigt alles auf einmal und benachrichtigt die Betroffenen.',
    ],
    note: 'Gesperrte Ausstattung, etwa ein Beamer, entfällt nur aus der Buchung: Der Raum bleibt gebucht, und der Preis sinkt. „Sperrung aufheben“ öffnet den Raum wieder, holt aber keine Buchung zurück. Braucht ein Spiel die Halle, buchen Sie es und wählen im Formular „Andere verdrängen …“. Mit „Rundmail“ unter „Buchungen“ schreiben Sie allen, die einen Raum nutzen.',
  },
  {
    id: 'print',
    title: 'Den Plan für die Tür drucken',
    picture: 'Die Druckvorschau mit dem Wochenplan eines Raums',
    steps: [
      'Wählen Sie unter „Buchungen“ die Schaltfläche „Drucken“ ({mod+p}) und dann „Wochenplan“.',
      'Wählen Sie Raum und Woche. Voreingestellt nennt der Plan nur Vereine und Firmen, keine Privatpersonen.',
      'Wählen Sie „Drucken“ oder „Als PDF speichern“.',
    ],
    note: 'Wer wann auf- und zuschließen muss, steht im „Hausmeisterplan“. Er lässt sich auch täglich per E-Mail verschicken.',
  },
  {
    id: 'billing',
    title: 'Das Quartal abrechnen',
    picture: 'Die Vorschau der Sammelrechnungen mit einer Zeile je Verein',
    steps: [
      'Öffnen Sie „Sammelrechnungen“ und geben Sie „Von“ und „Bis“ an.',
      'Jede Zeile wird eine Rechnung. Sollen nur einige Kunden eine erhalten, wählen Sie diese aus.',
      'Stellen Sie die Rechnungen mit der Schaltfläche oben rechts aus. Sie gehen als PDF per E-Mail hinaus.',
      'Unter „Kasse“ wählen Sie „Übergeben“, speichern die Datei und drucken die Annahmeanordnung. Eine einfache Liste gibt „Exportieren“ unter „Belege“.',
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
      'In Stufen mahnen Sie unter „Kasse“ bei „Mahnungen“. Eine strittige Rechnung nehmen Sie mit „Mahnsperre“ aus.',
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
      'Unter „Personen und Rollen“ geben Sie Vorstand und Kasse eines Vereins Zugang im Portal. Beantragt ihn der Verein selbst, steht das über der Liste der Kunden.',
    ],
    note: 'Auf dem Konto wird nichts gelöscht. Einen Irrtum nehmen Sie mit einem Rechtsklick zurück, und beide Einträge bleiben sichtbar. Geht eine bezahlte Buchung auf einen anderen Kunden über, fragt das Formular, ob das Geld mitgeht.',
  },
  {
    id: 'deposit',
    title: 'Kaution, Reinigung und Gebühren',
    picture: 'Der Dialog „Forderung hinzufügen“ mit einer Kaution über den Details einer Buchung',
    steps: [
      'Wählen Sie in den Details einer Buchung oder im Konto eines Kunden „Forderung hinzufügen“.',
      'Geben Sie Art, Betrag und Text an. Berechnet wird die Forderung wie die Buchungen des Kunden: sofort oder mit der Sammelrechnung.',
      'Nach der Nutzung wählen Sie im Menü neben der bezahlten Kaution „Kaution abrechnen“. Im Konto steht sie unter „Kautionen“.',
      'Bei einem Schaden schalten Sie „Einen Betrag einbehalten“ ein. Den Rest überweisen Sie selbst, hier wird er nur gebucht.',
    ],
    note: 'Der Preis der Buchung bleibt, wie er ist, und eine Kaution zählt nie als Einnahme. Eine Stornogebühr fügen Sie der stornierten Buchung hinzu. Was für diese gezahlt war, begleicht die Gebühr, und nur der Rest ist zu erstatten.',
  },
  {
    id: 'letting',
    title: 'Für eine Feier vermieten',
    picture: 'Die Liste der Vermietungen, rechts die Schritte einer Hochzeit bis zur Endabrechnung',
    steps: [
      'Tragen Sie die Buchung ohne Freigabe ein und wählen Sie in ihren Details „Option, Vertrag und Übergabe“. Mit „Option setzen“ bleibt der Termin bis zu einem Tag reserviert.',
      'Wählen Sie „Vertrag ausstellen“ und nennen Sie die Kaution. Er wird online angenommen, oder Sie wählen „Unterschrieben ablegen“. Beides gibt die Buchung frei.',
      'Mit „Übergabe erfassen“ und „Rückgabe erfassen“ halten Sie Schlüssel, Zählerstände und Schäden fest. Der Code auf dem gedruckten Formular öffnet das Protokoll am Telefon.',
      '„Abrechnen“ berechnet Verbrauch und Schäden, verrechnet die Kaution und nennt den Rest. Überweisen müssen Sie ihn selbst.',
    ],
    note: 'Schalten Sie dafür unter „Funktionen“ die „Vermietungen“ ein. Die gleichnamige Seite zeigt auch alle „Schlüssel außer Haus“. Die Vertragsvorlage steht in den Einstellungen, ebenso, wie viele Tage vor dem Termin eine Rechnung fällig wird.',
  },
  {
    id: 'offers',
    title: 'Räume anbieten',
    picture: 'Die Räume des Sportamts als Karten',
    steps: [
      'Wählen Sie unter „Räume“ die Schaltfläche „Raum erstellen“. Titel und Preis genügen für den Anfang.',
      'Mit „Öffentlich sichtbar“ erscheint der Raum im Portal.',
      'Für eine teilbare Halle legen Sie zuerst die Teile als eigene Räume an. Wählen Sie diese dann bei der ganzen Halle unter „Teile“.',
      'Mit „Buchungen automatisch freigeben“ entfällt Ihre Prüfung der Anfragen.',
    ],
    note: 'Ein neuer Preis gilt nur für neue Buchungen. Konzerte und Kurse legen Sie samt Tickets unter „Veranstaltungen“ an.',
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
    note: 'Importieren Sie die Kunden vor dem Plan, dann gehören die Buchungen gleich zum richtigen Verein. Unter „Bisherige Importe“ nehmen Sie zurück, was ein Import hinzugefügt hat, solange nichts davon bearbeitet oder berechnet wurde.',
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
    note: 'Für neue Preise wählen Sie „Neue Fassung“. Die Tarifgruppe steht beim Kunden; eine Buchung oder Serie kann eine eigene haben. In den Details einer Buchung ändern oder erlassen Sie eine einzelne Position über das Menü daneben. Fällt beim Stornieren eine Gebühr an, fragt der Dialog, wer absagt.',
  },
];
