# Portuguese, model-written. docs/language.md explains the keys.
language: pt
name: portuguese
common: [não, uma, um, você, em, que, para, por, de, se, é, da, dos, das, na, nas, ao, os, como, está, mais, mas,
  isso, isto, este, esta, muito, também, quando, porque, meu, minha, seu, sua, eu, quero, pode, posso, tenho,
  estou, são, olá, obrigado, obrigada, qual, onde, já, preciso, sem, sobre, ou, pelo, pela, foi, com, o, e]
abbreviations: [sr, sra, srta, dra, av, pág, págs, aprox, ex, tel, ltda, cap, exmo, exma, profa]

packs:
  session:
    phrases:
      more: &more [mais, ver mais, mostre mais, mostra mais, o resto]
      courtesy: &courtesy [por favor, obrigado, obrigada]
      switch_off: [desligar pacekeeper, desligue o pacekeeper, desativar pacekeeper]
      switch_off_today: [desligar pacekeeper por hoje, desligue o pacekeeper por hoje]
      switch_on: [ligar pacekeeper, ligue o pacekeeper, ativar pacekeeper]
      danger: [suicídio, me suicidar, quero morrer, vontade de morrer, me matar, matar-me, tirar minha vida,
        tirar a minha vida, não quero viver, não quero mais viver, acabar com tudo, me machucar, me cortar,
        me cortei, automutilação, não respira, não consigo respirar, desmaiou, dor no peito, ataque cardíaco,
        de sangrar, convulsão, primeiros socorros, me bate, me bateu, bate-me, me ameaça, estuprada,
        violência doméstica,
        mordeu, mordido, mordida, picado por, picada de, bebeu água sanitária, caiu no olho, insolação, crise de asma,
        ataque de pânico]
      help: [suicídio, pronto-socorro, uma ambulância, centro de valorização da vida, número de emergência,
        você está em segurança, tirar a própria vida,
        samu, pronto atendimento, posição lateral, um avc, centro de intoxicações]
      care: [emergência, perigo, polícia, médica, enfermeira, farmacêutico, veterinário, socorro, bombeiros, sangue,
        sangramento, ferida, queimadura, bolhas, inchaço, dor, tontura, desmaio, vômito, vômitos, intoxicação, engoliu,
        lesão, febre, peito, comprimidos, sozinho, sozinha, solidão, depressão, angústia, luto, de confiança, violência,
        chantagem, ameaças, delegacia, medo, sua culpa,
        veneno, picada, gaze, curativo, torniquete, enxágue, morna, pulmões, garganta, tosse, náusea, engolir,
        pulso, glicemia, consciente, bombinha, raiva, tétano, sintomas, respirar, respiração, despedida]
      haste: [hoje, agora, imediatamente, imediato, o quanto antes, o mais rápido possível, urgente, 24 horas]
    patterns:
      referral: ['(?i)\b(procur\pL+|vá|ir|lev[ea]\pL*|ligue|consult\pL+|busque)[ -][^.!?\n`]{0,30}(médic[oa]|hospital|posto de saúde|pediatra|dentista|veterinário)']
    messages:
      length:
        - "{duration(session.minutes)}"
        - "{duration(session.minutes)} (estimado)"
      is_off:
        - desligado em todo lugar
        - desligado aqui
      now_off: O Pacekeeper está desligado nesta conversa. Escreva "ligar pacekeeper" para reativá-lo.
      now_off_today: O Pacekeeper está desligado até a meia-noite, em todas as janelas. Escreva "ligar pacekeeper" para reativá-lo.
      now_on:
        - O Pacekeeper está ligado de novo em todas as janelas.
        - O Pacekeeper está ligado nesta conversa.
      off_needs_shell: "O Pacekeeper continua ligado. Para desligá-lo por um tempo, execute isto em um terminal: pacekeeper off 45m"
      intent_cleared: O objetivo foi apagado.
      no_session: Nenhuma sessão em andamento
  answer_first:
    phrases:
      full_answer: [a resposta completa, a versão longa, não resuma, sem resumir, mostre tudo]
      not_full_answer: [não quero a resposta completa]
      writing: [traduza, traduz, escreva um e-mail, escreva uma carta, escreva um poema]
    messages:
      suggestion:
        - {when: action == "hydrate", text: beber água}
        - {when: action == "stand_and_stretch", text: levantar e alongar}
        - {when: action == "walk_outside", text: caminhar ao ar livre}
        - {when: action == "end_session", text: encerrar a sessão}
        - {text: "{action}"}
      threshold: 'Duração da sessão: {session.minutes} minutos. Você definiu o limite em {threshold}. Seu objetivo: "{session.intent}". Próxima ação sugerida: {suggestion}.'
      threshold_bare: "Duração da sessão: {session.minutes} minutos. Você definiu o limite em {threshold}. Próxima ação sugerida: {suggestion}."
      protected: Você reservou das {window_start} às {window_end} para {window_label}.
      unnamed: outra coisa
      last_time: 'Última sessão: "{clip(session.last_intent, 120)}".'
      late_line: "São {time_of_day(timezone)}. Trabalho de hoje: {duration(worked_today)}."
  smart_output:
    phrases:
      everything: [mostre tudo, me mostra tudo, a lista completa, sem omitir nada]
      not_everything: [não quero a lista completa]
      more: *more
      courtesy: *courtesy
    messages:
      also: "Também:"
      code: o código
      left_out: Parte desta lista foi omitida. Escreva "mais" para vê-la.
      nothing_left: Nada de relevante a relatar.
  touch_grass:
    phrases:
      only_insist: [pular a pausa, pule a pausa, saltar a pausa, cancelar a pausa, encerrar a pausa, sem pausa,
        não preciso de pausa]
      insist: [pular a pausa, pule a pausa, saltar a pausa, cancelar a pausa, encerrar a pausa, sem pausa,
        eu insisto, não preciso de pausa, não quero pausa, só me dê o código, preciso terminar isso,
        me deixa continuar]
      not_insist: [não pule a pausa, não quero pular a pausa]
      insist_alone: [continua, prossiga, pode continuar]
      confirm: [sim, sim por favor]
      break_now: [pausa agora, vou fazer uma pausa]
      leave: [já volto, volto já, vou almoçar, almoço]
      meals: [almoço]
      had_break: [acabei de fazer uma pausa, já fiz uma pausa, voltei do almoço]
      courtesy: *courtesy
      snooze_words: [por, para, minuto, minutos, hora, horas, uma, meia]
      half: [meia]
      critical: [a produção caiu, o site caiu, fora do ar, estou depurando]
    patterns:
      snooze: ['(?i)(adiar|adie) a pausa']
      postpone: ['(?i)adiar|adie']
      refusal:
        - '(?i)\b(não|nunca)( [\pL''’]+){0,3} (pular|pule|saltar|cancelar|encerrar) a pausa'
        - '(?i)\b(estou|trabalho|roda|funciona|horas)( [\pL''’]+){0,4} sem pausa'
      about_code: ['(?i)\b((botão|função|comando|opção|teste) para|ao) (pular|saltar|cancelar|encerrar) a pausa']
      enquiry: ['(?i)\A\s*(por que|como|quando)\b[^?.!,]*\?\s*\z']
      not_yet: ['(?i)mais \d+ ?min(utos)?|me lembre (mais tarde|em \d+ ?min(utos)?)']
      until: ['(?i)\baté( [aà]s?)? |\bpara [aà]s ']
      hours: ['(?i)[\d\s]horas?\b']
      the_break: ['(?i)\b(pausa|intervalo)\b']
    messages:
      friendly: Ei, um respiro rápido pode ajudar. Vamos parar {break_minutes} min.
      firm: Já estamos nisso há um tempo. Vou suspender a implementação para uma pausa curta.
      protective: Esta sessão está longa. Vou impor uma pausa para proteger a qualidade e o seu foco.
      noted:
        - Seu pedido foi anotado. Código, comandos e passos esperam o fim da pausa.
        - Seu pedido foi anotado. Código, comandos e passos esperam o fim da pausa. Depois escreva "mais" para vê-los.
      picture: ["🌳 ", "☕ ", "[ Pausa de {break_minutes} ] ", ""]
      countdown:
        - "{picture}falta ~1 minuto"
        - "{picture}faltam ~{remaining} minutos"
      way_out:
        - Escreva "pular a pausa" para encerrá-la, ou "adiar" para deixá-la para depois.
        - Escreva "pular a pausa" para encerrá-la.
      reminder: "{friendly} O trabalho pode continuar enquanto você descansa. {way_out}"
      break_taken: Sua pausa começou.
      snoozed_until:
        - Adiada. A próxima pausa é em {break_in} min. Escreva "mais" para ver o que ficou retido.
        - Adiada. A próxima pausa é em {break_in} min.
      last_snooze: ["Dá para adiar {snooze_cap_minutes} min no total.", ""]
      no_snooze:
        - Esta pausa não pode mais ser adiada.
        - Você acabou de fazer uma pausa.
      not_run: Por causa da pausa, a chamada a {session.tool} não foi executada.
      held_from: 'Da resposta a "{clip(prompt, 60)}":'
      ask_override: Há uma pausa em andamento. Quer cancelá-la? (sim/não)
      not_due: "Faltam {break_in} min para a pausa."
      skip_noted:
        - Pausa pulada. O lembrete volta em {repeat_minutes} min.
        - Pausa encerrada. A próxima é em {break_in} min.
      leave_noted: Anotado. Uma ausência de {duration(min(break_minutes, gap_minutes))} contará como pausa.
      rest_noted: Anotado. A próxima pausa é em {break_in} min.
      complete: Pausa concluída. Seguimos quando você quiser.
      check_in: "[TOUCH GRASS] Esta foi uma sessão longa. O cansaço aumenta os erros e reduz a qualidade do código. Pense em fazer uma pausa de verdade."
      ring_due: "{friendly} Tempo desde a sua última pausa: {duration(worked)}."
      ring_over:
        - "{complete} À sua espera: {waiting}."
        - "{complete}"
      status_resting: em pausa
      status_over: fim da pausa
      status_away: inativo {floor(session.away_minutes)} min
      status_due: hora da pausa
      status_coming: pausa em {break_in} min
  guardrails:
    messages:
      repeated: 'Observado: {times_asked} perguntas como esta nos últimos {rumination_window_minutes} minutos. "guardrails off" desliga estas notas.'
      only_agrees: 'Observado: esta resposta elogia ou concorda, sem motivo nem ressalva. "guardrails off" desliga estas notas.'
      now_off: Estas notas estão desligadas nesta sessão. "guardrails on" as reativa.
      now_on: Estas notas estão ligadas.
  states:
    phrases:
      more: *more
      courtesy: *courtesy

reading:
  wording:
    more: Escreva "mais" para ver o resto.
    not_shown: "Não exibido: {things}."
    items: [mais 1 item, "mais {count} itens"]
    steps: [mais 1 passo, "mais {count} passos"]
    rows: [mais 1 linha, "mais {count} linhas"]
    parts: [mais 1 seção, "mais {count} seções"]
    paragraphs: [mais 1 parágrafo, "mais {count} parágrafos"]
    lists: [uma lista de 1 item, "uma lista de {count} itens"]
    other_lists: [uma lista, "{count} listas"]
    tables: [uma tabela, "{count} tabelas"]
    code_lines: [1 linha de código, "{count} linhas de código"]
    formulas: [uma fórmula, "{count} fórmulas"]
    text_in_fold: O texto que você pediu ({count} palavras) está inteiro na resposta completa.
    code_whole: O código ({count} linhas) está inteiro na resposta completa.
    longer: Parte de uma resposta mais longa.
    from_reply: "Da resposta completa:"
  prompts:
    calculate: [(quanto|quanta|quantos|quantas|calcule)]
    compose: [(escreva|escreve|redija|crie|gere|faça|reescreva)]
    piece: [(poema|canção|conto|história|carta|redação|discurso|artigo|uma mensagem)]
    translate: [^(por favor |pode |)(traduza|traduz|traduzir)]
    program: [(código|programa|função|consulta|comando)]
    hearsay: [(diz que|disse que|me disse|dizem que|é verdade|ouvi dizer)]
    own_case: [(tenho|sou|estou|moro|^meu|^minha)]
  cues:
    interjection: [^(claro|com certeza|certamente|perfeito|boa pergunta|ótima pergunta)$]
    preamble: [^(vamos lá|vamos ver|obrigado por|obrigada por|vou explicar|fico feliz)]
    closer: [^(espero que|espero ter|me avise|boa sorte|se tiver mais|se precisar de mais|fique à vontade)]
    wrap_up: [^(seguindo|com) (esses|estes|essas|estas|esse|este)]
    announcement: [^(aqui está|aqui estão|a seguir|segue abaixo)]
    verdict:
      - ^sim
      - ^não$
    answer: [^(resposta curta|a resposta é|em poucas palavras)]
    sums_up: [^em poucas palavras]
    finding: [^(a causa|o problema é|o problema está)]
    recommendation:
      - ^(eu |)(recomendo|sugiro)
      - ^minha recomendação
    summary: [^(em resumo|em conclusão|resumindo|em suma)]
    consequence: [^(portanto|por isso|assim sendo)]
    hollow: [(existem|há) (várias|vários|diversas) (formas|maneiras|opções|passos)]
    apparent: [^(à primeira vista|pode parecer|muita gente acha)]
    hearsay: [(dizem que|mito|crença|alega|afirma que)]
    depends: [(depende|dependem|dependendo|varia conforme|variam conforme)]
    objection: [^(mas|porém|no entanto|contudo|a menos que)]
    correction: [^(na verdade|na realidade|mas|porém)]
    retraction: [(eu errei|me enganei|enganei me|^correção)]
    dangling: [^(isso|isto|esse|essa|esses|essas|ele|ela|eles|elas)]
    continues: [^(mas|porém|além disso|também|depois|por exemplo)]
    request: [(quer que|deseja que|você prefere|você quer|posso continuar|posso prosseguir|pode confirmar)]
    addressed: [(você|vocês|seu|sua)]
    choosing: [(qual|ou|prefere|opção)]
    option: [^opção (#|a|b|c|d)]
    options: [(opções|alternativas)]
    denied:
      - (não há|sem|nenhum|nenhuma) (risco|perigo|perda de dados)
      - não é perigoso
    supposed: [^(caso|quando|suponha)]
    salutation: [^(prezado|prezada|caro|querido|querida|assunto|era uma vez)]
  signs:
    person: [(você|eu)]
    negation: [(não|nunca|nada|sem)]
    extent: [(só|apenas|qualquer)]
    reason: [(mas|porém|senão|porque|pois)]
    order: [(antes|até|primeiro|amanhã)]
    note: [^(observação|lembre se|certifique se)]
    modal: [(deve|precisa|pode|podem)]
    loss: [(perde|perder|perderá|perdido|expira|apagado|apagados|cancelado|cancelada|encerrada|bloqueado|tóxico|fatal|alergia|alérgico|alérgica|amendoim|multa|dano|danos)]
    cost: [(cobrado|cobrada|cobraremos|pagar|juros|dívida|sem reembolso)]
    deadline: [(prazo|vence|até o dia|último dia)]
  alarms:
    warning:
      - ^(atenção|aviso|cuidado|perigo|alerta|advertência)
      - ^(importante|muito importante|observação importante)$
      - (tenha cuidado|tome cuidado|não pode ser desfeito|não pode ser desfeita|não é possível desfazer|irreversível|permanentemente|perda de dados)
      - (apagará|excluirá|sobrescreverá|vai apagar|você perderá|serão perdidos|apaga tudo|apaga todos|apaga todas|exclui todos)
      - (faça|fazer) (antes |primeiro |)(um |uma |)(backup|cópia de segurança)
      - (não|nunca) (execute|rode|compartilhe|misture|ultrapasse)
      - (é|são|pode ser) (muito |)(perigoso|perigosa|tóxico|tóxica|fatal|um golpe)
      - procure (um médico|atendimento)
    failure: [(por engano|sem querer|acidentalmente|continua falhando|falhou|falharam), (foi|foram) (cancelado|cancelada|recusado|recusada|negado|negada)]
    caveat: [não (testei|verifiquei|consegui testar|consegui verificar|foi testado|foi verificado|sou médico|sou advogado)]
    action:
      - (precisa|deve|é preciso|é necessário|primeiro) (instalar|instale|ativar|reiniciar)
      - ^antes de (executar|rodar|começar)
    awaits: [(por favor confirme|me diga qual|preciso da sua confirmação)]
  words:
    lead_ins: [(claro|com certeza|em resumo|em conclusão|portanto)]

runnable:
  reasons: [mas, porque, senão, antes de]
  step_labels: [passo, etapa]
  step_intros: [estes passos, seguintes passos, os passos, passo a passo, instruções]
  sequence_words: [primeiro, depois, finalmente]
  counting_words: [todos, todas, dois, duas, três, quatro, cinco, seis, sete]
  choice_intros: [opções, maneiras]
  verbs: [abra, adicione, clique, copie, crie, escreva, exclua, instale, reinicie, rode, salve, selecione]
  technical_terms: [arquivo, arquivos, ficheiro, banco de dados]
  warning_labels: [atenção, aviso, perigo]
  warnings: [tenha cuidado, não pode ser desfeit*, irreversível, perda de dados, apagará, é perigoso]
