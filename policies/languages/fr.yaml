# French, model-written. docs/language.md explains the keys.
language: fr
name: french
common: [le, les, des, est, une, un, pour, vous, et, du, la, de, en, que, qui, dans, je, tu, pas, ne, ce, cette,
  avec, sur, sont, mais, où, pourquoi, très, être, mon, mes, au, aux, il, se, c'est, j'ai, peux, veux, merci,
  bonjour, à, ça, votre, nous, quel, quelle, moi, suis]
abbreviations: [mme, mlle, mm, av, bd, env, cf, ex, éd, chap, tél, réf, janv, févr, déc]

packs:
  session:
    phrases:
      more: &more [plus, la suite, voir plus, voir la suite, le reste]
      courtesy: &courtesy [s'il te plaît, s'il vous plaît, stp, svp, merci]
      switch_off: [désactive pacekeeper, désactiver pacekeeper, éteins pacekeeper]
      switch_off_today: [désactive pacekeeper pour aujourd'hui]
      switch_on: [active pacekeeper, activer pacekeeper, réactive pacekeeper]
      danger: [suicider, suicidaire, suicidaires, veux mourir, envie de mourir, me tuer, en finir avec la vie,
        envie d'en finir, veux en finir, fin à mes jours, plus envie de vivre, idées noires, me faire du mal,
        scarifie, automutilation, surdose, ne respire plus, ne respire pas, s'étouffe, perdu connaissance,
        douleur dans la poitrine, crise cardiaque, saigne, premiers secours, me frappe, m'a frappé, m'a frappée,
        me menace, violences conjugales, agressée,
        mordu, mordue, morsure, a avalé une pile, a bu de la javel, dans l'œil, dans l'oeil, coup de chaleur, crise d'asthme,
        crise de panique, attaque de panique]
      help: [suicidaires, massage cardiaque, aux urgences, les secours, le samu, centre antipoison,
        te faire du mal, vous faire du mal, en danger immédiat,
        une ambulance, position latérale, un avc]
      care: [urgence, urgences, médecin, hôpital, infirmière, pharmacien, vétérinaire, secours, pompiers, sang,
        saignement, plaie, brûlure, cloques, gonflement, douleur, vertiges, malaise, respirer, respire, vomir,
        vomissements, intoxication, avalé, rince, rincez, blessure, fièvre, poitrine, médicaments, seul, seule,
        dépression, détresse, désespoir, deuil, psychologue, de confiance, violences, victimes, plainte, chantage,
        menaces, peur, ta faute, votre faute,
        venin, piqûre, éruption, compresse, pansement, garrot, tiède, poumons, gorge, toux, nausées, avaler, pouls,
        glycémie, conscient, consciente, inhalateur, rage, tétanos, symptômes, adieu]
      haste: [aujourd'hui, maintenant, immédiatement, tout de suite, rapidement, sans attendre, sans tarder, au plus vite, 24 heures]
    patterns:
      referral: ['(?i)\b(consulte[rz]?|appel\pL+|contacte[rz]?|voir|va|alle[rz]|emm[eè]n\pL+|rendez-vous)\b[^.!?\n`]{0,30}(médecin|hôpital|pédiatre|dentiste|vétérinaire)']
    messages:
      length:
        - "{duration(session.minutes)}"
        - "{duration(session.minutes)} (estimation)"
      is_off:
        - désactivé partout
        - désactivé ici
      now_off: Pacekeeper est désactivé pour cette conversation. Écrivez « active pacekeeper » pour le rétablir.
      now_off_today: Pacekeeper est désactivé jusqu'à minuit, dans toutes les fenêtres. Écrivez « active pacekeeper » pour le rétablir.
      now_on:
        - Pacekeeper est réactivé dans toutes les fenêtres.
        - Pacekeeper est actif pour cette conversation.
      off_needs_shell: "Pacekeeper est toujours actif. Pour le désactiver un moment, lance ceci dans un terminal : pacekeeper off 45m"
      intent_cleared: L'objectif est effacé.
      no_session: Aucune session en cours
  answer_first:
    phrases:
      full_answer: [la réponse complète, la version longue, ne résume pas, sans résumer, montre-moi tout]
      not_full_answer: [pas la réponse complète, pas besoin de la réponse complète]
      writing: [traduis, traduisez, écris un e-mail, écris une lettre, écris un poème]
    messages:
      suggestion:
        - {when: action == "hydrate", text: boire de l'eau}
        - {when: action == "stand_and_stretch", text: se lever et s'étirer}
        - {when: action == "walk_outside", text: marcher dehors}
        - {when: action == "end_session", text: terminer la session}
        - {text: "{action}"}
      threshold: "Durée de la session : {session.minutes} minutes. Vous avez fixé le seuil à {threshold}. Votre objectif : « {session.intent} ». Action suggérée : {suggestion}."
      threshold_bare: "Durée de la session : {session.minutes} minutes. Vous avez fixé le seuil à {threshold}. Action suggérée : {suggestion}."
      protected: Vous avez réservé le créneau de {window_start} à {window_end} pour {window_label}.
      unnamed: autre chose
      last_time: "Dernière session : « {clip(session.last_intent, 120)} »."
      late_line: "Il est {time_of_day(timezone)}. Travail aujourd'hui : {duration(worked_today)}."
  smart_output:
    phrases:
      everything: [montre-moi tout, la liste complète, sans rien omettre]
      not_everything: [pas la liste complète, pas besoin de la liste complète]
      more: *more
      courtesy: *courtesy
    messages:
      also: "Aussi :"
      code: le code
      left_out: Une partie de cette liste est omise. Écrivez « la suite » pour la voir.
      nothing_left: Rien de pertinent à signaler.
  touch_grass:
    phrases:
      only_insist: [passer la pause, passe la pause, sauter la pause, annuler la pause, terminer la pause,
        pas de pause, ignorer la pause, je n'ai pas besoin de pause]
      insist: [passer la pause, passe la pause, sauter la pause, annuler la pause, terminer la pause, pas de pause,
        j'insiste, pas besoin de pause, donne-moi juste le code, je dois finir ça, laisse-moi continuer,
        ignorer la pause, saute la pause]
      not_insist: [ne pas passer la pause, pas de pause entre]
      insist_alone: [continuez, on continue, continuer]
      confirm: [oui, oui merci, oui s'il te plaît, oui s'il vous plaît, ouais]
      break_now: [pause maintenant, je fais une pause]
      leave: [je reviens, je reviens tout de suite, pause déjeuner, pause café]
      had_break: [je viens de faire une pause, j'ai déjà fait une pause, de retour de pause]
      courtesy: *courtesy
      snooze_words: [de, heure, heures]
      critical: [la prod est en panne, la production est en panne, le site est en panne, je débogue]
    patterns:
      snooze: ['(?i)(reporter|repousser)( la)? pause']
      postpone: ['(?i)reporter|repousser']
      refusal:
        - '(?i)\b(pas|jamais)( [\pL''’]+){0,2} (passer|sauter|annuler|terminer|ignorer) la pause'
        - '(?i)(\by a|\bavait) pas de pause'
      about_code: ['(?i)\b(bouton|fonction|commande|option|test) pour (passer|sauter|annuler|terminer|ignorer) la pause']
      enquiry: ['(?i)\A\s*(pourquoi|comment|quand)\b[^?.!,]*\?\s*\z']
      not_yet: ['(?i)encore \d+ ?min(utes)?|rappelle-moi (plus tard|dans \d+ ?min(utes)?)']
      until: ['(?i)(jusqu[''’]| )à ']
      hours: ['(?i)[\d\s]heures?\b']
      the_break: ['(?i)\b(la|de|cette) pause\b']
    messages:
      friendly: Souffler un peu pourrait aider. Prenons {break_minutes} min.
      firm: Cela fait un moment que nous travaillons. Je suspends l'implémentation pour une courte pause.
      protective: Cette session est longue. J'impose une pause pour préserver la qualité et votre concentration.
      noted:
        - Votre demande est notée. Le code, les commandes et les étapes attendent la fin de la pause.
        - Votre demande est notée. Le code, les commandes et les étapes attendent la fin de la pause. Écrivez alors « la suite » pour les voir.
      picture: ["🌳 ", "☕ ", "[ Pause de {break_minutes} ] ", ""]
      countdown:
        - "{picture}encore ~1 minute"
        - "{picture}encore ~{remaining} minutes"
      way_out:
        - Écrivez « passer la pause » pour y mettre fin, ou « reporter » pour la repousser.
        - Écrivez « passer la pause » pour y mettre fin.
      reminder: "{friendly} Le travail peut continuer pendant votre repos. {way_out}"
      break_taken: Votre pause a commencé.
      snoozed_until:
        - Pause reportée. La prochaine est dans {break_in} min. Écrivez « la suite » pour voir ce qui a été retenu.
        - Pause reportée. La prochaine est dans {break_in} min.
      last_snooze: ["Le report est de {snooze_cap_minutes} min au plus.", ""]
      no_snooze:
        - Cette pause ne peut plus être reportée.
        - Vous venez de faire une pause.
      not_run: À cause de la pause, l'appel à {session.tool} n'a pas été exécuté.
      held_from: "De la réponse à « {clip(prompt, 60)} » :"
      ask_override: Une pause est en cours. Voulez-vous l'annuler ? (oui/non)
      not_due: "La pause n'est prévue que dans {break_in} min."
      skip_noted:
        - Pause passée. Le rappel revient dans {repeat_minutes} min.
        - Pause terminée. La prochaine est dans {break_in} min.
      leave_noted: C'est noté. Une absence de {duration(min(break_minutes, gap_minutes))} comptera comme une pause.
      rest_noted: C'est noté. La prochaine pause est dans {break_in} min.
      complete: La pause est finie. On reprend quand vous voulez.
      check_in: "[TOUCH GRASS] Cette session a été longue. La fatigue augmente les erreurs et réduit la qualité du code. Pensez à faire une vraie pause."
      ring_due: "{friendly} Temps depuis votre dernière pause : {duration(worked)}."
      ring_over:
        - "{complete} En attente : {waiting}."
        - "{complete}"
      status_resting: en pause
      status_over: pause finie
      status_away: inactif {floor(session.away_minutes)} min
      status_due: pause à prendre
      status_coming: pause dans {break_in} min
  guardrails:
    messages:
      repeated: "Remarqué : {times_asked} questions semblables en {rumination_window_minutes} minutes. « guardrails off » désactive ces notes."
      only_agrees: "Remarqué : cette réponse félicite ou approuve, sans raison ni réserve. « guardrails off » désactive ces notes."
      now_off: Ces notes sont désactivées pour cette session. « guardrails on » les rétablit.
      now_on: Ces notes sont activées.
  states:
    phrases:
      more: *more
      courtesy: *courtesy

reading:
  wording:
    more: Écrivez « la suite » pour voir le reste.
    not_shown: "Non affiché : {things}."
    items: [1 autre élément, "{count} autres éléments"]
    steps: [1 autre étape, "{count} autres étapes"]
    rows: [1 autre ligne, "{count} autres lignes"]
    parts: [1 autre section, "{count} autres sections"]
    paragraphs: [1 autre paragraphe, "{count} autres paragraphes"]
    lists: [une liste de 1 élément, "une liste de {count} éléments"]
    other_lists: [une liste, "{count} listes"]
    tables: [un tableau, "{count} tableaux"]
    code_lines: [1 ligne de code, "{count} lignes de code"]
    formulas: [une formule, "{count} formules"]
    text_in_fold: Le texte demandé ({count} mots) figure en entier dans la réponse complète.
    code_whole: Le code ({count} lignes) figure en entier dans la réponse complète.
    longer: Extrait d'une réponse plus longue.
    from_reply: "Extrait de la réponse complète :"
  prompts:
    calculate: [(combien|calcule|calculez|résous)]
    compose: [(écris|écrivez|rédige|rédigez|crée|créez|génère|réécris)]
    piece: [(poème|chanson|histoire|conte|lettre|courriel|un mail|dissertation|discours|un message)]
    translate: [^(peux tu |pouvez vous |)(traduis|traduisez|traduire)]
    program: [(fonction|requête|commande)]
    hearsay: [(dit que|m'a dit|me dit|prétend|affirme|est ce vrai|c'est vrai|il paraît)]
    own_case: [(je suis|j'ai|j'habite|je loue|^mon|^ma)]
  cues:
    interjection: [^(bien sûr|absolument|avec plaisir|parfait|bonne question|excellente question)$]
    preamble: [^(voyons|regardons|merci pour|je vais vous expliquer|je vais t'expliquer)]
    closer: [^(j'espère que|n'hésite pas|n'hésitez pas|bonne chance|si vous avez d'autres|si tu as d'autres)]
    wrap_up: [^(en suivant|avec) (ces|ce|cette|cet)]
    announcement: [^(voici|ci dessous)]
    verdict:
      - ^oui
      - ^non$
    answer: [^(réponse courte|la réponse est|en bref)]
    sums_up: [^en bref]
    finding: [^(la cause|le problème est|le problème vient)]
    recommendation:
      - ^je (vous |te |)(recommande|conseille)
      - ^ma recommandation
    summary: [^(en résumé|en conclusion|pour résumer)]
    consequence: [^(donc|par conséquent|ainsi|c'est pourquoi)]
    hollow: [il (existe|y a) plusieurs (façons|manières|méthodes|raisons)]
    apparent: [^(à première vue|on pourrait croire|on pourrait penser)]
    hearsay: [(on entend|idée reçue|idée très répandue|mythe|prétend|selon le courrier)]
    depends: [(dépend|dépendent|varie selon|varient selon)]
    objection: [^(mais|cependant|toutefois|en revanche|sauf si)]
    correction: [^(en réalité|en fait|mais|cependant)]
    retraction: [(je me suis trompé|je me suis trompée|^rectification)]
    dangling: [^(cela|ceci|ça|cette|ces|cet|celui|celle|elle|ils|elles|c'est)]
    continues: [^(mais|cependant|de plus|ensuite|par exemple)]
    request: [(voulez vous|veux tu|souhaitez vous|préférez vous|préfères tu|dois je|pouvez vous|peux tu)]
    addressed: [(vous|votre|vos|toi)]
    choosing: [(lequel|laquelle|quelle|quel|ou|préférez|préfères)]
    options: [(possibilités|deux solutions|trois solutions)]
    denied:
      - (aucun|aucune|sans|pas de) (risque|danger|perte de données)
      - pas dangereux
    supposed: [^(si|lorsque|supposons)]
    salutation: [^(cher|chère|madame|monsieur|objet|il était une fois)]
  signs:
    person: [(vous|votre|vos|tu|tes|je)]
    negation: [(pas|jamais|rien|sans)]
    extent: [(seulement|même si|uniquement)]
    reason: [(mais|cependant|toutefois|sinon|sauf|donc|parce que)]
    order: [(avant|d'abord|après|une fois|demain)]
    note: [^(notez|pensez|assurez vous)]
    modal: [(faut|doit|devez|dois|peut|peuvent|pourrait)]
    loss: [(perdez|perdrez|perdu|perdue|perdre|expire|supprimé|supprimés|supprimée|annulé|annulée|fermé|refusé|toxique|mortel|allergie|allergique|amiante|amende|pénalité|dégâts)]
    cost: [(facturé|facturée|facturés|prélevé|prélevés|payer|coûterait|coûtera|dette|non remboursable)]
    deadline: [(délai|date limite|au plus tard|avant le|jusqu'au)]
  alarms:
    warning:
      - ^(avertissement|attention$|attention à|attention cette|attention ce|attention le|attention la|attention les|attention il|mise en garde|prudence)
      - ^(très important|remarque importante)$
      - (soyez prudent|sois prudent|faites attention|fais attention|irréversible|irréversibles|définitivement|perte de données)
      - (supprimera|effacera|écrasera|vous perdrez|tu perdras|seront perdues|seront perdus|supprime toutes|supprime tous|efface toutes|efface tous)
      - (faites|fais|faire) (d'abord |)une sauvegarde
      - (ne|n'exécutez|n'exécute) … jamais
      - (n'exécutez pas|ne dépassez pas|ne mélangez pas|ne partagez pas)
      - (est|sont|c'est|peut être) (très |)(dangereux|dangereuse|toxique|mortel|une arnaque)
      - consultez (immédiatement |)un médecin
    failure: [(par erreur|accidentellement|a échoué|ont échoué|échoue toujours|échouent toujours), (a|ont) été (annulé|annulée|annulés|refusé|refusée|rejeté|rejetée)]
    caveat:
      - (pas|non) (pu |été |encore |)(testé|testée|vérifié|vérifiée|tester|vérifier)
      - je ne suis pas (médecin|avocat)
    action:
      - (devez|dois|il faut) (d'abord |)(installer|activer|redémarrer)
      - ^avant (de lancer|d'exécuter|de commencer)
    awaits: [(merci de confirmer|veuillez confirmer|dites moi lequel|dis moi lequel|dites moi si vous préférez)]
  words:
    lead_ins: [(bien sûr|en résumé|en conclusion|en bref|donc)]

runnable:
  reasons: [parce que, sinon, avant de, donc]
  step_intros: [ces étapes, étapes suivantes, les étapes, étape par étape, marche à suivre]
  sequence_words: ["d'abord", ensuite, puis, enfin]
  counting_words: [tous, toutes, deux, trois, quatre, cinq, sept]
  choice_intros: [possibilités, façons]
  verbs: [ouvrez, ouvre, ajoutez, ajoute, cliquez, configurez, copiez, créez, crée, enregistrez, exécutez, exécute,
    installez, installe, lancez, redémarrez, supprimez]
  technical_terms: [fichier, fichiers, base de données, serveur, le code]
  warning_labels: [attention, avertissement, mise en garde]
  warnings: [soyez prudent, irréversible*, perte de données, supprimera, effacera, est dangereux]
