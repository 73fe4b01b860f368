import type { Part } from '../chapter.tsx';

export const desk: Part = {
  title: 'Buchungen',
  chapters: [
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
      note: 'Ein Klick auf eine Überschrift im Menü, etwa „Angebote“, klappt ihre Punkte auf. Fehlt einer auch dann, ist er unter „Funktionen“ nicht eingeschaltet, oder Ihre Rolle hat das Recht dazu nicht. Beides ändert, wer den Mandanten verwaltet. Steht unten, dass keine E-Mails versendet werden, nennt ein Klick darauf die Ursache.',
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
      note: 'Schon die Anfrage reserviert den Termin. „unbestätigt“ heißt: Ein Gast hat den Link in seiner E-Mail noch nicht benutzt, die Adresse könnte also eine fremde sein. Eine angefragte Serie steht als eine Zeile in der Liste, und Sie entscheiden über alle ihre Termine zugleich.',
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
      id: 'customers',
      title: 'Kunden pflegen',
      steps: [
        'Jede Buchung gehört zu einem Kunden, der die Rechnung erhält. Öffnen Sie „Kunden“ ({mod+4}), wählen Sie eine Zeile und dann „Bearbeiten“.',
        'Ist die Anschrift vollständig, gehen die Rechnungen dorthin. Unter „Abrechnung“ wählen Sie, ob jede Buchung einzeln berechnet wird oder alle gesammelt.',
        'Tragen Sie die „Debitorennummer“ Ihrer Kasse ein. Eine Behörde erhält XRechnungen, sobald ihre „Leitweg-ID“ eingetragen ist.',
        'Steht ein Verein doppelt in der Liste, wählen Sie „Zusammenführen“. Buchungen und Konto gehen auf den Kunden über, der bleibt.',
      ],
      note: 'Das Zusammenführen lässt sich nicht zurücknehmen, und ausgestellte Belege bleiben, wie sie sind. „Exportieren“ speichert die Liste für Excel; Sie können sie dort berichtigen und wieder importieren.',
    },
    {
      id: 'calendar',
      title: 'Termine verschieben',
      picture: 'Der Belegungsplan einer Woche mit der Sporthalle und ihren drei Dritteln',
      steps: [
        'Wechseln Sie unter „Buchungen“ zum „Kalender“. Im „Belegungsplan“ sehen Sie alle Hallen zugleich.',
        'Ziehen Sie eine Buchung auf einen anderen Tag, im Belegungsplan auch in einen anderen Raum.',
        'Ändert sich dadurch der Preis, wählen Sie zwischen dem bisherigen und dem neuen. Auch bevor ein Beleg entsteht, werden Sie gefragt.',
        'Ein Versehen nehmen Sie mit {mod+z} zurück.',
      ],
      note: 'Ist das Ziel belegt, springt die Buchung zurück. Ohne Maus wählen Sie den Eintrag, drücken {enter} und wählen „Buchung bearbeiten“.',
    },
    {
      id: 'plan',
      title: 'Alle Hallen im Blick',
      steps: [
        'Wählen Sie im „Kalender“ den „Belegungsplan“ ({p}). Jede Halle ist eine Zeile, ihre Teile sind Spuren. In schmalen Blöcken steht ein Kürzel des Vereins; mit {z} vergrößern Sie den Plan.',
        'Die „Typische Woche“ zeigt nur die Serien eines Zeitraums. Eine Ecke markiert jede, bei der Termine abweichen; ein Klick nennt sie.',
        'Im Menü „…“ wählen Sie „Neue Ansicht mit Hallengruppen“, etwa für einen Stadtteil. Die Ansicht steht dann allen im Amt bereit.',
        'Mit {mod+p} drucken Sie den Plan auf A4 oder A3, mit {mod+shift+e} speichern Sie ihn für Excel.',
      ],
      note: 'Für die Website wählen Sie im Menü „…“ den Eintrag „Öffentlicher Belegungsplan“. Dort heißt jede Buchung „Belegt“, bis Sie unter „Vereine nennen“ ihren Verein ankreuzen.',
    },
    {
      id: 'free-times',
      title: 'Eine freie Halle finden',
      steps: [
        'Wählen Sie im „Kalender“ die Schaltfläche „Freie Zeiten“ ({f}).',
        'Geben Sie Wochentage, Uhrzeit und Zeitraum an, etwa dienstags von 18 bis 20 Uhr, Oktober bis März. Für ein Training wählen Sie „Ohne Ferien und Feiertage“.',
        'Der Raum mit den meisten freien Terminen steht oben. „Besser um“ nennt eine etwas frühere oder spätere Zeit, die öfter frei ist.',
        '„Buchen“ öffnet das Formular mit einer Serie der freien Termine. Tragen Sie den Verein ein und speichern Sie.',
      ],
      note: 'Ein Termin ist frei, wenn die ganze Zeit in den Öffnungszeiten liegt und weder der Raum noch einer seiner Teile belegt oder gesperrt ist. Die Suche reserviert nichts.',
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
      note: 'Gesperrte Ausstattung, etwa ein Beamer, entfällt nur aus der Buchung: Der Raum bleibt gebucht, und der Preis sinkt. „Sperrung aufheben“ öffnet den Raum wieder, holt aber keine Buchung zurück. Trifft die Sperrung eine Buchung nur zum Teil, kann diese ihren Rest behalten.',
    },
    {
      id: 'displacement',
      title: 'Für ein Spiel Platz schaffen',
      steps: [
        'Tragen Sie das Spiel als Buchung ein. Sind andere Buchungen im Weg, wählen Sie „Andere verdrängen …“.',
        'Nennen Sie den Grund. Er steht in der E-Mail an die Betroffenen.',
        'Prüfen Sie je Zeile die „Maßnahme“: in eine andere Halle verlegen, den Rest der Zeit oder der Halle behalten, oder stornieren.',
        '„Verdrängen und speichern“ erledigt alles auf einmal.',
      ],
      note: 'Was entfällt, kostet die Betroffenen nichts, und ihre Rechnungen werden berichtigt. Sperrungen, Veranstaltungen und Vergangenes lassen sich nicht verdrängen. Fällt das Spiel aus, kommt keine Buchung von selbst zurück.',
    },
    {
      id: 'message',
      title: 'Allen Betroffenen schreiben',
      steps: [
        'Wählen Sie unter „Buchungen“ die Schaltfläche „Rundmail“ und geben Sie Räume und Zeitraum an. Oder wählen Sie Buchungen oder Serien aus und dann „Nachricht schreiben“.',
        'Schreiben Sie Betreff und Text. Anrede, Absender und die betroffenen Termine werden ergänzt.',
        'Prüfen Sie die Empfänger und die Vorschau. Wer nichts erhalten soll, bei dem entfernen Sie das Häkchen.',
        'Wählen Sie „Senden“.',
      ],
      note: 'Jede Adresse erhält eine eigene E-Mail, und niemand sieht die anderen Empfänger. Wer mit „ohne E-Mail“ oben in der Liste steht, erhält nichts: Rufen Sie dort an.',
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
      id: 'waiting-list',
      title: 'Die Warteliste führen',
      picture: 'Die Warteliste einer ausgebuchten Führung, auf der für eine Person zwei Plätze reserviert sind',
      steps: [
        'Ist etwas ausgebucht oder belegt, kann man sich im Portal eintragen. Sobald jemand wartet, steht „Warteliste“ im Menü.',
        'Was frei wird, reserviert Belegwerk sofort für die erste Person, zu deren Wunsch es passt, und schreibt ihr. Bucht sie nicht rechtzeitig, ist die nächste an der Reihe.',
        'Die Reihenfolge ändern Sie mit „Nach oben“ ({alt+arrowup}) und „Nach unten“ ({alt+arrowdown}). „Entfernen“ nimmt jemanden von der Liste.',
        'Sagt jemand am Telefon zu, wählen Sie „Buchen“. Die Reservierung wird zu einer Anfrage, die Sie ergänzen und freigeben.',
      ],
      note: 'Was reserviert ist, können auch Sie nicht anders vergeben. Soll eine belegte Zeit an jemand Bestimmten gehen, stornieren Sie deshalb nicht zuerst, sondern verdrängen Sie die Buchung. Abschalten lässt sich die Warteliste in den Einstellungen unter „Buchungskonfiguration“.',
    },
    {
      id: 'reminder',
      title: 'An Termine erinnern',
      steps: [
        'Öffnen Sie die Einstellungen Ihres Mandanten und dort „Terminerinnerung“.',
        'Tragen Sie ein, wie viele Tage vorher erinnert wird. Wählen Sie mehr Tage, als Ihre Stornofrist lang ist.',
        'Pflegen Sie bei Ihren Angeboten Ort und „Buchungshinweise“. Beides steht in der E-Mail, mit einem Link zur Anfahrt.',
      ],
      note: 'Erinnert wird einmal an jede freigegebene Buchung, nach einer Verlegung erneut. Wer gerade erst gebucht hat, erhält nichts. Serien bleiben außen vor, bis Sie es einschalten.',
    },
    {
      id: 'letting',
      title: 'Für eine Feier vermieten',
      picture: 'Die Liste der Vermietungen, rechts die Schritte einer Hochzeit bis zur Endabrechnung',
      steps: [
        'Wählen Sie unter „Vermietungen“ „Vermietung erstellen“, oder in den Details einer Anfrage „Option, Vertrag und Übergabe“. Mit „Option setzen“ bleibt der Termin bis zu einem Tag reserviert.',
        'Wählen Sie „Vertrag ausstellen“ und nennen Sie die Kaution. Er wird online angenommen, oder Sie wählen „Unterschrieben ablegen“. Beides gibt die Buchung frei.',
        'Mit „Übergabe erfassen“ und „Rückgabe erfassen“ halten Sie Schlüssel, Zählerstände und Schäden fest. Der Code auf dem gedruckten Formular öffnet das Protokoll am Telefon.',
        '„Abrechnen“ berechnet Verbrauch und Schäden, verrechnet die Kaution und nennt den Rest. Überweisen müssen Sie ihn selbst.',
      ],
      note: 'Schalten Sie dafür unter „Funktionen“ die „Vermietungen“ ein. Die gleichnamige Seite zeigt auch alle „Schlüssel außer Haus“. Die Vertragsvorlage steht in den Einstellungen, ebenso, wie viele Tage vor dem Termin eine Rechnung fällig wird.',
    },
  ],
};
