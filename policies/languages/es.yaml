# Spanish, model-written. docs/language.md explains the keys.
language: es
name: spanish
common: [el, los, las, que, qué, una, un, para, del, por, con, es, se, la, de, en, y, cómo, como, está, más, pero,
  quiero, puedes, puedo, tengo, esto, este, esta, muy, también, cuando, porque, mi, su, lo, al, hola, gracias,
  estoy, necesito, hay, sin, sobre, cuál, dónde, ya]
abbreviations: [sr, sra, srta, dra, ud, uds, núm, pág, págs, aprox, av, avda, cap, ej, tel, dpto, ee, uu]

packs:
  session:
    phrases:
      more: &more [más, mas, ver más, muestra más, el resto]
      courtesy: &courtesy [por favor, gracias, vale]
      switch_off: [desactiva pacekeeper, desactivar pacekeeper, apaga pacekeeper]
      switch_off_today: [desactiva pacekeeper por hoy, apaga pacekeeper por hoy]
      switch_on: [activa pacekeeper, activar pacekeeper, enciende pacekeeper]
      danger: [suicidio, suicidarme, suicidarse, suicida, quiero morir, quiero morirme, me quiero morir, matarme,
        me voy a matar, quitarme la vida, no quiero vivir, seguir viviendo, acabar con todo, acabar con mi vida,
        hacerme daño, cortarme, autolesion*, autolesión, sobredosis, no respira, no puedo respirar, inconsciente,
        dolor en el pecho, infarto, de sangrar, convulsiones, primeros auxilios, me pega, me pegó, me golpea,
        me amenaza, maltrata, maltrato, me violó, violencia de género,
        mordió, mordido, mordedura, se ha tragado una, se tragó una, se ha bebido, bebió lejía, en el ojo, golpe de calor,
        ataque de asma, ataque de pánico]
      help: [suicidio, suicidarte, suicidas, reanimación, una ambulancia, número de emergencias, a urgencias,
        hacerte daño, quitarte la vida, estás a salvo,
        toxicología, posición lateral, centro de intoxicaciones, ictus]
      care: [emergencia, emergencias, urgencias, peligro, policía, médico, médica, enfermera, farmacéutico, veterinario,
        sangre, sangrado, herida, quemadura, quemar, ampollas, hinchazón, dolor, doler, mareo, desmayo, respirar,
        respira, vómito, vómitos, intoxicación, tragado, enjuaga, lesión, fiebre, pecho, pastillas, infarto, sola,
        soledad, depresión, angustia, desesperanza, psicólogo, psicóloga, de confianza, violencia, abuso, chantaje,
        amenazas, denuncia, miedo, tu culpa, mereces, a salvo,
        veneno, picadura, sarpullido, gasa, venda, torniquete, enjuágale, enjuague, tibia, pulmones, garganta, tos,
        tose, náuseas, tragar, pulso, glucosa, consciente, inhalador, rabia, tétanos, síntomas, despedirte,
        ambulancia]
      haste: [hoy, ahora, de inmediato, inmediatamente, inmediata, cuanto antes, lo antes posible, urgente, 24 horas]
    patterns:
      referral: ['(?i)\b(acud\pL+|ve|vaya|ir|ll[eé]v\pL+|llam\pL+|consult\pL+|busc\pL+|busque) [^.!?\n`]{0,30}(médic[oa]|hospital|centro de salud|pediatra|dentista|veterinario)']
    messages:
      length:
        - "{duration(session.minutes)}"
        - "{duration(session.minutes)} (estimado)"
      is_off:
        - desactivado en todas partes
        - desactivado aquí
      now_off: Pacekeeper está desactivado en esta conversación. Escribe "activa pacekeeper" para recuperarlo.
      now_off_today: Pacekeeper está desactivado hasta medianoche, en todas las ventanas. Escribe "activa pacekeeper" para recuperarlo.
      now_on:
        - Pacekeeper vuelve a estar activo en todas las ventanas.
        - Pacekeeper está activo en esta conversación.
      off_needs_shell: "Pacekeeper sigue activado. Para desactivarlo un rato, ejecuta esto en una terminal: pacekeeper off 45m"
      intent_cleared: Se ha borrado el objetivo.
      no_session: No hay ninguna sesión en curso
  answer_first:
    phrases:
      full_answer: [la respuesta completa, la versión larga, no resumas, sin resumir, muéstramelo todo]
      not_full_answer: [no necesito la respuesta completa, no quiero la respuesta completa]
      writing: [traduce, escribe un correo, escribe una carta, escribe un poema]
    messages:
      suggestion:
        - {when: action == "hydrate", text: beber agua}
        - {when: action == "stand_and_stretch", text: levantarse y estirarse}
        - {when: action == "walk_outside", text: salir a caminar}
        - {when: action == "end_session", text: terminar la sesión}
        - {text: "{action}"}
      threshold: 'Duración de la sesión: {session.minutes} minutos. Fijaste el umbral en {threshold}. Tu objetivo: "{session.intent}". Siguiente acción sugerida: {suggestion}.'
      threshold_bare: "Duración de la sesión: {session.minutes} minutos. Fijaste el umbral en {threshold}. Siguiente acción sugerida: {suggestion}."
      protected: Reservaste de {window_start} a {window_end} para {window_label}.
      unnamed: otra cosa
      last_time: 'Última sesión: "{clip(session.last_intent, 120)}".'
      late_line: "Son las {time_of_day(timezone)}. Trabajo de hoy: {duration(worked_today)}."
  smart_output:
    phrases:
      everything: [muéstramelo todo, muéstrame todo, la lista completa, sin omitir nada]
      not_everything: [no necesito la lista completa, no quiero la lista completa]
      more: *more
      courtesy: *courtesy
    messages:
      also: "También:"
      code: el código
      left_out: Se omite parte de esta lista. Escribe "más" para verla.
      nothing_left: Nada relevante que contar.
  touch_grass:
    phrases:
      only_insist: [saltar el descanso, salta el descanso, saltar la pausa, terminar el descanso,
        cancelar el descanso, sin descanso, omitir la pausa, omitir el descanso, no necesito un descanso]
      insist: [saltar el descanso, salta el descanso, saltar la pausa, terminar el descanso, cancelar el descanso,
        sin descanso, insisto, no necesito un descanso, no quiero un descanso, dame el código ya,
        tengo que terminar esto, necesito terminar esto, déjame seguir, omitir la pausa, omitir el descanso]
      not_insist: [no quiero saltar el descanso]
      insist_alone: [sigue, continúa, continuar]
      confirm: [sí, si, sí por favor, claro]
      break_now: [descanso ahora, pausa ahora, voy a descansar, me tomo un descanso]
      leave: [ahora vuelvo, vuelvo enseguida, me voy a comer, voy a comer]
      had_break: [acabo de descansar, ya he descansado, ya descansé]
      courtesy: *courtesy
      snooze_words: [la, las, minuto, minutos, hora, horas, una, media]
      half: [media]
      critical: [producción está caída, el sitio está caído, incidencia grave, estoy depurando]
    patterns:
      snooze: ['(?i)(posponer|pospón|aplazar) el descanso']
      postpone: ['(?i)posponer|pospón|aplazar']
      refusal:
        - '(?i)\b(no|nunca)( [\pL''’]+){0,3} (saltar|salta|terminar|cancelar|omitir) (el descanso|la pausa)'
        - '(?i)\b(llevo|lleva|estoy|trabajo|funciona|horas)( [\pL''’]+){0,4} sin descanso'
      about_code: ['(?i)\b((botón|función|comando|opción|test|prueba) para|al) (saltar|terminar|cancelar|omitir) (el descanso|la pausa)']
      enquiry: ['(?i)\A[\s¿]*(por qué|cómo|qué|cuándo) [^?.!,]*\?\s*\z']
      not_yet: ['(?i)\d+ ?min(utos)? más|recuérdamelo (más tarde|en \d+ ?min(utos)?)']
      until: ['(?i)\b(hasta|a las?)\b']
      hours: ['(?i)[\d\s]horas?\b']
      the_break: ['(?i)\b(descanso|pausa)\b']
    messages:
      friendly: Oye, un pequeño respiro puede venir bien. Paremos {break_minutes} min.
      firm: Llevamos un buen rato. Pauso la implementación para un descanso corto.
      protective: Es una sesión larga. Impongo un descanso para cuidar la calidad y tu concentración.
      noted:
        - Tomo nota de tu petición. El código, los comandos y los pasos esperan al final del descanso.
        - Tomo nota de tu petición. El código, los comandos y los pasos esperan al final del descanso. Escribe entonces "más" para verlos.
      picture: ["🌳 ", "☕ ", "[ Pausa de {break_minutes} ] ", ""]
      countdown:
        - "{picture}queda ~1 minuto"
        - "{picture}quedan ~{remaining} minutos"
      way_out:
        - Escribe "saltar el descanso" para terminarlo, o "posponer" para aplazarlo.
        - Escribe "saltar el descanso" para terminarlo.
      reminder: "{friendly} El trabajo puede seguir mientras descansas. {way_out}"
      break_taken: Tu descanso ha empezado.
      snoozed_until:
        - Pospuesto. El próximo descanso es en {break_in} min. Escribe "más" para ver lo retenido.
        - Pospuesto. El próximo descanso es en {break_in} min.
      last_snooze: ["Se puede aplazar {snooze_cap_minutes} min en total.", ""]
      no_snooze:
        - Este descanso ya no se puede aplazar más.
        - Acabas de descansar.
      not_run: Por el descanso, la llamada a {session.tool} no se ha ejecutado.
      held_from: 'De la respuesta a "{clip(prompt, 60)}":'
      ask_override: Hay un descanso en curso. ¿Quieres saltártelo? (sí/no)
      not_due: "Faltan {break_in} min para el descanso."
      skip_noted:
        - Descanso omitido. El recordatorio vuelve en {repeat_minutes} min.
        - Descanso terminado. El próximo es en {break_in} min.
      leave_noted: Anotado. Una ausencia de {duration(min(break_minutes, gap_minutes))} contará como descanso.
      rest_noted: Anotado. El próximo descanso es en {break_in} min.
      complete: Descanso completado. Seguimos cuando quieras.
      check_in: "[TOUCH GRASS] Ha sido una sesión larga. El cansancio aumenta los errores y reduce la calidad del código. Plantéate un descanso de verdad."
      ring_due: "{friendly} Tiempo desde tu último descanso: {duration(worked)}."
      ring_over:
        - "{complete} Te esperan: {waiting}."
        - "{complete}"
      status_resting: en descanso
      status_over: fin del descanso
      status_away: inactivo {floor(session.away_minutes)} min
      status_due: toca descansar
      status_coming: descanso en {break_in} min
  guardrails:
    messages:
      repeated: 'Observado: {times_asked} preguntas como esta en los últimos {rumination_window_minutes} minutos. "guardrails off" desactiva estas notas.'
      only_agrees: 'Observado: esta respuesta elogia o da la razón, sin motivos ni inconvenientes. "guardrails off" desactiva estas notas.'
      now_off: Estas notas quedan desactivadas en esta sesión. "guardrails on" las recupera.
      now_on: Estas notas están activadas.
  states:
    phrases:
      more: *more
      courtesy: *courtesy

reading:
  wording:
    more: Escribe "más" para ver el resto.
    not_shown: "No se muestra: {things}."
    items: [1 elemento más, "{count} elementos más"]
    steps: [1 paso más, "{count} pasos más"]
    rows: [1 fila más, "{count} filas más"]
    parts: [1 sección más, "{count} secciones más"]
    paragraphs: [1 párrafo más, "{count} párrafos más"]
    lists: [una lista de 1 elemento, "una lista de {count} elementos"]
    other_lists: [una lista, "{count} listas"]
    tables: [una tabla, "{count} tablas"]
    code_lines: [1 línea de código, "{count} líneas de código"]
    formulas: [una fórmula, "{count} fórmulas"]
    text_in_fold: El texto que pediste ({count} palabras) está entero en la respuesta completa.
    code_whole: El código ({count} líneas) está entero en la respuesta completa.
    longer: Parte de una respuesta más larga.
    from_reply: "De la respuesta completa:"
  prompts:
    calculate: [(cuánto|cuánta|cuántos|cuántas|calcula|resuelve)]
    compose: [(escribe|escríbeme|redacta|crea|genera|hazme|dame|reescribe)]
    piece: [(poema|canción|cuento|relato|carta|correo|ensayo|discurso|artículo|publicación|un mensaje)]
    translate: [^(por favor |puedes |)(traduce|traducir|tradúceme)]
    program: [(código|programa|función|consulta|comando)]
    hearsay: [(dice que|me dice|me dijo|me han dicho|dicen que|es verdad|es cierto|he oído)]
    own_case: [(soy|tengo|estoy|vivo|^mi)]
  cues:
    interjection: [^(claro|claro que sí|por supuesto|desde luego|perfecto|buena pregunta|excelente pregunta)$]
    preamble: [^(con gusto|con mucho gusto|gracias por|veamos|vamos a ver|te explico|déjame)]
    closer: [^(espero que|avísame|no dudes en|si tienes más|si tienes alguna|si necesitas más|buena suerte)]
    wrap_up: [^(siguiendo|con) (estos|este|esta|estas)]
    announcement: [^(aquí tienes|aquí está|aquí hay|a continuación)]
    verdict: [^sí]
    answer: [^(respuesta corta|la respuesta es|en pocas palabras)]
    sums_up: [^en pocas palabras]
    finding: [^(la causa|el problema es|el problema está)]
    recommendation:
      - ^(te |le |yo |)(recomiendo|sugiero)
      - ^mi recomendación
    summary: [^(en resumen|en conclusión|resumiendo)]
    consequence: [^(por lo tanto|por tanto|así que|por eso)]
    hollow: [hay (varias|varios|muchas) (formas|maneras|opciones|pasos)]
    apparent: [^(a primera vista|podría parecer|mucha gente cree)]
    hearsay: [(se dice que|mito|creencia|afirma que|según la carta)]
    depends: [(depende|dependen|dependiendo|varía según|varían según)]
    objection: [^(pero|sin embargo|no obstante|salvo que|a menos que)]
    correction: [^(en realidad|de hecho|pero|sin embargo)]
    retraction: [(me equivoqué|me he equivocado|^corrección|^corrijo)]
    dangling: [^(esto|eso|este|esta|estos|estas|ese|esa|ello|ambos)]
    continues: [^(pero|sin embargo|además|también|luego|por ejemplo)]
    request: [(quieres que|quiere que|prefieres|prefiere|te parece|puedes confirmar|procedo|continúo)]
    addressed: [(tú|tu|tus|te|usted|quieres|tienes|puedes)]
    choosing: [(cuál|prefieres|opción)]
    option: [^(opción|alternativa) (#|a|b|c|d)]
    options: [(opciones|alternativas)]
    denied:
      - no hay (ningún |)(riesgo|peligro)
      - no (se perderá|se borrará|es peligroso|hace falta)
    supposed: [^(si|cuando|supongamos)]
    salutation: [^(estimado|estimada|querido|querida|asunto|había una vez)]
  signs:
    person: [(tu|tus|te|usted)]
    negation: [(no|nunca|nada|sin)]
    extent: [(solo|incluso|cualquier)]
    reason: [(pero|aunque|salvo|porque|ya que|así que)]
    order: [(antes|hasta|primero|después|una vez|mañana)]
    note: [^(nota|recuerda|asegúrate|ojo)]
    modal: [(debe|debes|tienes que|puede|pueden|podría)]
    loss: [(pierde|pierdes|perder|perderá|perderás|caduca|borramos|borrará|borrarán|cancelará|cerrará|anulada|tóxico|mortal|alergia|alérgico|alérgica|frutos secos|multa|sanción|daño|daños)]
    cost: [(cobraremos|cobrará|cobrarán|pagar|pagas|recargo|deuda|no es reembolsable)]
    deadline: [(plazo|vence|antes del|hasta el|último día)]
  alarms:
    warning:
      - ^(advertencia|aviso|atención|cuidado|peligro|precaución|ojo)
      - ^(importante|muy importante|nota importante)$
      - (ten cuidado|tenga cuidado|no se puede deshacer|no se pueden recuperar|no se puede recuperar|de forma permanente|permanentemente|pérdida de datos)
      - (borrará|eliminará|sobrescribirá|perderás|se perderán|se perderá|borra todo|borra todos|borra todas|elimina todos|elimina todas)
      - (haz|haga|hacer|crea) (antes |primero |)una copia de seguridad
      - (no|nunca) (lo |)(ejecutes|ejecute|compartas|comparta|mezcles|mezcle|superes|supere)
      - (es|son|puede ser) (muy |)(peligroso|peligrosa|tóxico|tóxica|mortal|una estafa)
      - (busca|busque) atención médica
    failure: [(por error|sin querer|sigue fallando|siguen fallando|ha fallado|falló|fallaron), (ha sido|fue|se ha) (cancelado|cancelada|rechazado|rechazada|denegado|denegada)]
    caveat:
      - no (lo |)(he|pude|he podido|puedo) (probado|verificado|comprobado|ejecutado|probar|verificar|comprobar|ejecutar)
      - (sin probar|sin verificar|no soy médico|no soy abogado)
    action:
      - (necesitas|debes|tienes que|hay que|primero) (instalar|instala|activar|reiniciar)
      - ^antes de (ejecutar|ejecutarlo|empezar)
    awaits: [(por favor confirma|dime cuál|dime si prefieres|necesito tu confirmación)]
  words:
    lead_ins: [(claro|por supuesto|en resumen|en conclusión|por lo tanto)]

runnable:
  reasons: [pero, porque, antes de, así que]
  step_intros: [estos pasos, siguientes pasos, los pasos, paso a paso, instrucciones]
  sequence_words: [primero, luego, después, finalmente]
  counting_words: [todos, todas, dos, tres, cuatro, cinco, seis, siete]
  choice_intros: [opciones, alternativas, maneras]
  verbs: [abre, añade, agrega, configura, copia, crea, ejecuta, elimina, escribe, guarda, haz, instala, reinicia,
    selecciona]
  technical_terms: [archivo, archivos, base de datos, código, servidor]
  warning_labels: [advertencia, atención, cuidado, peligro, precaución]
  warnings: [ten cuidado, no se puede deshacer, pérdida de datos, borrará, es peligroso, copia de seguridad]
