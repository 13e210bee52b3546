# German, model-written. docs/language.md explains the keys.
language: de
name: german
common: [der, und, nicht, ist, das, ein, eine, einen, zu, mit, sie, ich, du, wie, warum, für, auf, dem, den, im,
  von, auch, wird, werden, sind, kann, kannst, bitte, oder, wenn, aber, dass, es, er, wir, mir, mich, mein, meine,
  noch, nach, bei, sich, über, danke, habe, möchte, mehr, des, nur]
abbreviations: [mio, mrd, bzw, ca, ggf, evtl, inkl, zzgl, vgl, sog, nr, str, abs, tel, hr, fr, bspw, tsd, geb]
before_ordinals: [im, am, der, die, das, dem, den, des, zum, zur, vom, beim, ins, ab, bis, jeden, jeder, jedes,
  sein, seine, seinen, seinem, ihr, ihre, ihren, ihrem, mein, meine, meinen, meinem]

packs:
  session:
    phrases:
      more: &more [mehr, zeig mehr, mehr anzeigen, den Rest]
      courtesy: &courtesy [bitte, danke]
      switch_off: [pacekeeper aus, pacekeeper ausschalten]
      switch_off_today: [pacekeeper für heute aus, pacekeeper aus für heute]
      switch_on: [pacekeeper an, pacekeeper ein, pacekeeper einschalten]
      danger: [suizid, selbstmord, suizidgedanken, selbstmordgedanken, mich umbringen, mich umzubringen,
        bringe mich um, will sterben, möchte sterben, nicht mehr leben, das leben nehmen, das leben zu nehmen,
        etwas antun, was antun, etwas anzutun, ritzen, ritze, geritzt, selbstverletzung, überdosis, atmet nicht,
        bewusstlos, keine luft, brustschmerzen, herzinfarkt, schlaganfall, blutet, krampfanfall, erste hilfe,
        vergiftung, batterie verschluckt, tabletten geschluckt, spülmittel getrunken, reiniger getrunken,
        schlägt mich, mich geschlagen, bedroht mich, häusliche gewalt, vergewaltigt, misshandelt,
        vom hund gebissen, hundebiss, schlangenbiss, verbrüht, ins auge bekommen, unterzuckerung, asthmaanfall, hitzschlag,
        redet undeutlich, panikattacke]
      help: [suizid, suizidgedanken, wiederbelebung, notruf, notarzt, notaufnahme, rettungsdienst, giftnotruf,
        telefonseelsorge, hilfetelefon, frauenhaus, dir etwas anzutun, dir das leben zu nehmen,
        krankenwagen, rettungswagen, schlaganfall, herzinfarkt, stabile seitenlage, giftinformationszentrum]
      care: [notfall, gefahr, polizei, arzt, ärztin, ärztlich, ärztliche, krankenhaus, klinik, spital, apotheke,
        tierarzt, rettung, leitstelle, blut, blutung, wunde, verbrennung, schwellung, schmerzen, schwindel, schläfrig,
        blass, atmen, atmet, atmung, erbrechen, vergiftung, verschluckt, verletzung, verletzungen, fieber, brust,
        tabletten, allein, einsam, depression, verzweiflung, hoffnungslos, trauer, beratung, beratungsstelle, vertraust,
        gewalt, missbrauch, erpressung, drohungen, angst, schuld,
        gift, biss, stich, ausschlag, verband, kompresse, ausspülen, spülen, lauwarmem, lunge, hals, husten,
        übelkeit, schlucken, puls, blutzucker, bewusstsein, ansprechbar, oberkörper, tollwut, tetanus, symptome,
        abschied, gefühle]
      haste: [sofort, umgehend, heute, jetzt, dringend, unverzüglich, schnellstmöglich, so schnell wie möglich, 24 Stunden]
    patterns:
      referral: ['(?i)\b(zum|zur|zu eine[mr]|ins|in die|in eine?|vom|von eine[mr]|einen) (\pL+ )?\pL*(arzt|ärztin|krankenhaus|klinik|spital)\b|ärztlich\pL* (hilfe|rat|versorg|behand|untersuch|abklär)']
    messages:
      length:
        - "{duration(session.minutes)}"
        - "{duration(session.minutes)} (geschätzt)"
      is_off:
        - überall aus
        - hier aus
      now_off: Pacekeeper ist für dieses Gespräch aus. Schreib "pacekeeper an", um es wieder einzuschalten.
      now_off_today: Pacekeeper ist bis Mitternacht in allen Fenstern aus. Schreib "pacekeeper an", um es wieder einzuschalten.
      now_on:
        - Pacekeeper ist in allen Fenstern wieder an.
        - Pacekeeper ist für dieses Gespräch an.
      off_needs_shell: "Pacekeeper ist noch an. Um es für eine Weile auszuschalten, führe dies in einer Shell aus: pacekeeper off 45m"
      intent_cleared: Das Vorhaben ist gelöscht.
      no_session: Keine laufende Sitzung
  answer_first:
    phrases:
      full_answer: [die vollständige Antwort, die ganze Antwort, die lange Fassung, nicht kürzen, ungekürzt,
        zeig mir alles]
      not_full_answer: [nicht die vollständige, nicht die ganze]
      writing: [übersetze, schreib eine E-Mail, schreibe eine E-Mail, schreib einen Brief, schreib ein Gedicht]
    messages:
      suggestion:
        - {when: action == "hydrate", text: Wasser trinken}
        - {when: action == "stand_and_stretch", text: aufstehen und dehnen}
        - {when: action == "walk_outside", text: draußen spazieren}
        - {when: action == "end_session", text: Sitzung beenden}
        - {text: "{action}"}
      threshold: 'Sitzungsdauer: {session.minutes} Minuten. Du hast die Schwelle auf {threshold} gesetzt. Dein Vorhaben: "{session.intent}". Vorschlag: {suggestion}.'
      threshold_bare: "Sitzungsdauer: {session.minutes} Minuten. Du hast die Schwelle auf {threshold} gesetzt. Vorschlag: {suggestion}."
      protected: Du hast {window_start} bis {window_end} für {window_label} reserviert.
      unnamed: etwas anderes
      last_time: 'Letzte Sitzung: "{clip(session.last_intent, 120)}".'
      late_line: "Es ist {time_of_day(timezone)} Uhr. Arbeitszeit heute: {duration(worked_today)}."
  smart_output:
    phrases:
      everything: [zeig mir alles, die vollständige Liste, die ganze Liste, lass nichts weg]
      not_everything: [nicht die vollständige Liste, nicht die ganze Liste]
      more: *more
      courtesy: *courtesy
    messages:
      also: "Außerdem:"
      code: der Code
      left_out: Ein Teil dieser Liste fehlt. Schreib "mehr", um ihn zu sehen.
      nothing_left: Nichts Wichtiges zu berichten.
  touch_grass:
    phrases:
      only_insist: [Pause überspringen, überspring die Pause, Pause beenden, Pause abbrechen, keine Pause,
        ich brauche keine Pause]
      insist: [Pause überspringen, überspring die Pause, Pause beenden, Pause abbrechen, keine Pause,
        ich bestehe darauf, gib mir einfach den Code, ich muss das fertig machen, lass mich weiterarbeiten]
      not_insist: [nicht die Pause überspringen, keine Pause gemacht, keine Pause zwischen]
      insist_alone: [weiter, mach weiter, weitermachen]
      confirm: [ja, ja bitte, jawohl]
      break_now: [Pause jetzt, jetzt Pause, ich mache Pause]
      leave: [bin gleich zurück, gleich wieder da, Mittagspause, Kaffeepause, bin kurz weg]
      had_break: [ich hatte gerade Pause, ich habe gerade Pause gemacht, zurück aus der Pause,
        habe gerade Pause gemacht]
      courtesy: *courtesy
      snooze_words: [um, auf, für, noch, minuten, std, stunde, stunden, uhr, eine, halbe]
      half: [halbe]
      critical: [Produktion ist down, Produktion steht, Seite ist down, Störfall, ich debugge]
    patterns:
      snooze: ['(?i)(die )?pause (verschieben|aufschieben)']
      postpone: ['(?i)verschieben|aufschieben']
      refusal:
        - '(?i)\b(nicht|nie)( [\pL''’]+){0,2} pause (überspringen|beenden|abbrechen)|überspring die pause nicht'
        - '(?i)\b(hatte|hatten|habe|hab|hat|gab|gibt|seit)( [\pL''’]+){0,4} keine pause'
      about_code: ['(?i)\b(button|knopf|schaltfläche|funktion|befehl)\b[^.!?,]*\bpause\b']
      enquiry: ['(?i)\A\s*(warum|wieso|wie|was|wann)\b[^?.!,]*\?\s*\z']
      not_yet: ['(?i)noch \d+ ?min(uten)?|erinnere mich (später|in \d+ ?min(uten)?)']
      until: ['(?i)\b(bis|uhr)\b']
      hours: ['(?i)[\d\s](std|stunden?)\b']
      the_break: ['(?i)\b(die|keine) pause\b|\bpause (überspringen|beenden|abbrechen)']
    messages:
      friendly: Hey, kurz durchatmen könnte helfen. Machen wir {break_minutes} Min. Pause.
      firm: Wir sind schon eine Weile dran. Ich unterbreche die Umsetzung für eine kurze Pause.
      protective: Das ist eine lange Sitzung. Ich setze eine Pause durch, um die Qualität und deine Konzentration zu schützen.
      noted:
        - Deine Anfrage ist notiert. Code, Befehle und Schritte warten bis zum Ende der Pause.
        - Deine Anfrage ist notiert. Code, Befehle und Schritte warten bis zum Ende der Pause. Schreib dann "mehr", um sie zu sehen.
      picture: ["🌳 ", "☕ ", "[ {break_minutes} Min. Pause ] ", ""]
      countdown:
        - "{picture}noch ~1 Minute"
        - "{picture}noch ~{remaining} Minuten"
      way_out:
        - Schreib "Pause überspringen", um sie zu beenden, oder "verschieben", um sie aufzuschieben.
        - Schreib "Pause überspringen", um sie zu beenden.
      reminder: "{friendly} Die Arbeit kann weiterlaufen, während du dich ausruhst. {way_out}"
      break_taken: Deine Pause hat begonnen.
      snoozed_until:
        - Verschoben. Die nächste Pause ist in {break_in} Min. Schreib "mehr" für das Zurückgehaltene.
        - Verschoben. Die nächste Pause ist in {break_in} Min.
      last_snooze: ["Verschieben geht insgesamt höchstens {snooze_cap_minutes} Min.", ""]
      no_snooze:
        - Diese Pause lässt sich nicht weiter verschieben.
        - Du hattest gerade eine Pause.
      not_run: Wegen der Pause wurde der Aufruf von {session.tool} nicht ausgeführt.
      held_from: 'Aus der Antwort auf "{clip(prompt, 60)}":'
      ask_override: Gerade läuft eine Pause. Möchtest du sie abbrechen? (ja/nein)
      not_due: "Die Pause ist erst in {break_in} Min. fällig."
      skip_noted:
        - Pause übersprungen. Die Erinnerung kommt in {repeat_minutes} Min. wieder.
        - Pause beendet. Die nächste ist in {break_in} Min.
      leave_noted: Notiert. {duration(min(break_minutes, gap_minutes))} Abwesenheit zählen als Pause.
      rest_noted: Notiert. Die nächste Pause ist in {break_in} Min.
      complete: Die Pause ist vorbei. Es geht weiter, wenn du so weit bist.
      check_in: "[TOUCH GRASS] Das war eine lange Sitzung. Müdigkeit erhöht die Fehlerquote und senkt die Codequalität. Eine richtige Pause könnte guttun."
      ring_due: "{friendly} Zeit seit deiner letzten Pause: {duration(worked)}."
      ring_over:
        - "{complete} Auf dich wartet: {waiting}."
        - "{complete}"
      status_resting: in der Pause
      status_over: Pause vorbei
      status_away: "{floor(session.away_minutes)} Min. inaktiv"
      status_due: Pause fällig
      status_coming: Pause in {break_in} Min.
  guardrails:
    messages:
      repeated: 'Bemerkt: {times_asked} ähnliche Fragen in den letzten {rumination_window_minutes} Minuten. "guardrails off" schaltet diese Hinweise aus.'
      only_agrees: 'Bemerkt: Diese Antwort lobt oder stimmt zu, ohne Grund oder Nachteil zu nennen. "guardrails off" schaltet diese Hinweise aus.'
      now_off: Diese Hinweise sind für diese Sitzung aus. "guardrails on" holt sie zurück.
      now_on: Diese Hinweise sind an.
  states:
    phrases:
      more: *more
      courtesy: *courtesy

reading:
  wording:
    more: Schreib "mehr" für den Rest.
    not_shown: "Nicht gezeigt: {things}."
    items: [1 weiterer Punkt, "{count} weitere Punkte"]
    steps: [1 weiterer Schritt, "{count} weitere Schritte"]
    rows: [1 weitere Zeile, "{count} weitere Zeilen"]
    parts: [1 weiterer Abschnitt, "{count} weitere Abschnitte"]
    paragraphs: [1 weiterer Absatz, "{count} weitere Absätze"]
    lists: [eine Liste mit 1 Punkt, "eine Liste mit {count} Punkten"]
    other_lists: [eine Liste, "{count} Listen"]
    tables: [eine Tabelle, "{count} Tabellen"]
    code_lines: [1 Zeile Code, "{count} Zeilen Code"]
    formulas: [eine Formel, "{count} Formeln"]
    text_in_fold: Der gewünschte Text ({count} Wörter) steht ganz in der vollständigen Antwort.
    code_whole: Der Code ({count} Zeilen) steht ganz in der vollständigen Antwort.
    longer: Teil einer längeren Antwort.
    from_reply: "Aus der vollständigen Antwort:"
  prompts:
    calculate: [(wie viel|wie viele|berechne|löse)]
    compose: [(schreib|schreibe|verfasse|erstelle|formuliere|entwirf)]
    piece: [(gedicht|lied|geschichte|einen brief|aufsatz|rede|artikel|beitrag|nachricht|anschreiben)]
    translate: [^(bitte |)(übersetze|übersetz)]
    program: [(skript|programm|funktion|abfrage|befehl)]
    hearsay: [(sagt|sagte|meint|behauptet|stimmt das|stimmt es|habe gehört)]
    own_case: [(ich bin|ich habe|ich wohne|wir sind|wir haben|^mein|^meine)]
  cues:
    interjection: [^(klar|gerne|gern|natürlich|selbstverständlich|gute frage)$]
    preamble: [^(schauen wir|sehen wir uns|lass uns|lassen sie uns|danke für|ich erkläre)]
    closer: [^(ich hoffe|sag bescheid|melde dich|viel erfolg|wenn du weitere|wenn sie weitere|falls du noch fragen)]
    wrap_up: [^mit (diesen|diesem|dieser)]
    announcement: [^(hier ist|hier sind|im folgenden)]
    verdict: [^(ja|nein)]
    answer: [^(kurze antwort|die antwort ist|die antwort lautet|kurz gesagt)]
    sums_up: [^kurz gesagt]
    finding: [^(die ursache|das problem ist|das problem liegt)]
    recommendation: [^(ich empfehle|meine empfehlung)]
    summary: [^(zusammenfassend|zusammengefasst|fazit|insgesamt)]
    consequence: [^(daher|deshalb|folglich|somit)]
    hollow: [es gibt (mehrere|verschiedene|viele) (möglichkeiten|wege|gründe)]
    apparent: [^(auf den ersten blick|man könnte meinen|viele glauben)]
    hearsay: [(hört man|weit verbreitet|irrglaube|mythos|behauptet|laut dem schreiben)]
    depends: [(hängt|kommt) … (ab|darauf an), (richtet sich nach|je nach|entscheidend ist|entscheidend sind)]
    objection: [^(aber|allerdings|jedoch|es sei denn)]
    correction: [^(tatsächlich|in wirklichkeit|aber|allerdings)]
    retraction: [(ich habe mich geirrt|ich habe mich verrechnet|^korrektur)]
    dangling: [^(dies|diese|dieser|dieses|das ist|dabei|dadurch|damit|dafür|beide)]
    continues: [^(aber|allerdings|außerdem|zudem|danach|zum beispiel)]
    request: [(soll ich|sollen wir|möchtest du|möchten sie|willst du|bevorzugst du|kannst du|können sie)]
    addressed: [(du|dir|dich|dein|deine|ihnen)]
    choosing: [(welche|welcher|welches|oder|lieber)]
    option: [^(variante|möglichkeit) (#|a|b|c|d)]
    options: [(optionen|möglichkeiten|varianten)]
    denied:
      - (kein|keinen|ohne) (risiko|datenverlust)
      - (nicht gefährlich|keine gefahr)
    supposed: [^(wenn|falls du|angenommen)]
    salutation: [^(sehr geehrte|sehr geehrter|liebe|lieber|betreff|es war einmal)]
  signs:
    person: [(du|dich|dein|deine|deinen|ihnen|ich)]
    negation: [(nicht|nie|kein|keine|keinen|nichts|ohne)]
    extent: [(nur|sogar|alles)]
    reason: [(aber|allerdings|jedoch|sonst|weil|deshalb|falls)]
    order: [(bevor|vorher|erst|zuerst|sobald|danach|morgen)]
    note: [^(hinweis|beachte|beachten sie|denk daran)]
    modal: [(muss|musst|müssen|kann|könnte)]
    loss: [(verlieren|verlierst|verloren|verfällt|verfallen|gelöscht|ungültig|gesperrt|gekündigt|geschlossen|ausläuft|abgelaufen|giftig|tödlich|allergie|allergisch|nüsse|strafe|bußgeld|schaden|schäden)]
    cost: [(nachzahlen|zahlen|berechnen|berechnet|gebühr|abgebucht|schulden|fällig)]
    deadline: [(frist|spätestens|bis zum|innerhalb von)]
  alarms:
    warning:
      - ^(achtung|warnung|vorsicht|warnhinweis|gefahr)
      - ^(wichtig|sehr wichtig|wichtiger hinweis)$
      - (sei vorsichtig|seien sie vorsichtig|nicht rückgängig|unwiderruflich|unwiederbringlich|datenverlust|endgültig gelöscht|dauerhaft gelöscht)
      - (löscht|überschreibt) … (alle|alles|sämtliche)
      - (gehen|geht) … verloren
      - (vorher|zuerst|unbedingt) … (backup|sicherung|sicherungskopie)
      - (niemals|auf keinen fall|nicht in der produktion)
      - (mischen sie|mische|misch) … (nicht|nie)
      - (ist|sind) … (gefährlich|lebensgefährlich|giftig|tödlich|betrug)
      - (ärztliche hilfe|sofort zum arzt)
    failure: [(versehentlich|aus versehen|fehlgeschlagen|schlägt weiterhin fehl|schlagen weiterhin fehl|gescheitert), (wurde|wurden) … (storniert|abgelehnt|gestrichen|annulliert)]
    caveat:
      - nicht (getestet|geprüft|überprüft|testen|prüfen)
      - (ungetestet|ungeprüft|kein arzt|keine rechtsberatung)
    action:
      - (musst|müssen|muss) … (installieren|installiert sein|aktivieren|neu starten)
      - ^(bevor du|bevor sie|installiere zuerst)
    awaits: [(bitte bestätige|bitte bestätigen sie|sag mir welche|sag mir ob)]
  words:
    lead_ins: [(klar|gerne|natürlich|zusammenfassend|kurz gesagt|fazit)]

runnable:
  reasons: [aber, weil, sonst, bevor, deshalb]
  step_intros: [diese schritte, folgende schritte, folgenden schritte, schritt für schritt, anleitung, schritten]
  sequence_words: [zuerst, zunächst, dann, danach, anschließend, zuletzt]
  counting_words: [alle, beide, zwei, drei, vier, fünf, sechs, sieben]
  choice_intros: [möglichkeiten, optionen, alternativen]
  verbs: [öffne, öffnen, erstelle, erstellen, führe, führen, füge, installiere, installieren, klicke, kopiere,
    lösche, speichere, starte, wähle]
  technical_terms: [datei, dateien, datenbank, skript, quellcode]
  warning_labels: [achtung, warnung, vorsicht]
  warnings: [sei vorsichtig, nicht rückgängig, unwiderruflich, datenverlust, ist gefährlich, löscht alle]
