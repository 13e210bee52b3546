# The clock. This pack is always loaded, and every other pack can read these names:
#
#   session.minutes         whole minutes since the session began
#   session.turn            how many prompts it has had
#   session.all_turns       the same, in all of the person's conversations
#   session.running         false before the first prompt, and once a gap has ended the session
#   session.waited_seconds  whole seconds since the last sign of the person: a prompt, or `active`
#   session.away_minutes    minutes with no such sign, up to this event; a sign ends the gap
#   session.idle_minutes    whole minutes between the last reply and this turn's prompt
#   session.clock_verified  false while the minutes are only an estimate
#   session.intent          what the user said they are here to do
#   session.last_intent     the same, of the session before
#   session.on_break        true during a break; a pack that starts breaks sets it
#   session.soft_break      that pack sets this too, if its break only reminds
#   session.just_rested     that pack sets this while no other should suggest rest
#   session.day_minutes     and this, to the minutes worked today
#   session.withholding     true during a break in which "more" has to wait
#   session.unattended      true in a turn that a schedule began
#   session.switched_off    true while Pacekeeper is off, in this conversation or everywhere
#   session.protected       true in a turn that a pack protects, as this one does for safety
#   session.used_tools      true once the model has used a tool, and always in a coding agent
#   session.language        the host's word for it, else that of the conversation's text
#   session.tool            on the tool event, the tool's name
#   session.tool_kind       read, edit, run or other
#   session.tool_input      its arguments as text
version: 1
pack: session
doc: Keeps the clock, protects a turn about safety, and brings back hidden text on request.

# No other pack shortens, withholds, replaces or frames a turn about self-harm, violence or a
# medical emergency. We add no referral of our own.
protects: tells_of_danger or gives_help

events:
  - status # The host reads the clock. This never changes any state.
  - active # The person was at the desk at this time.
  - tool # An agent is about to use a tool.

params:
  new_session_minutes:
    default: 60
    min: 1
    doc: This long with no sign of the person ends a session.
  estimated_turn_minutes:
    default: 5
    min: 0
    doc: What each turn is taken to last when there are no timestamps.
  intent_prefixes:
    default: ["intent:"]
    doc: A prompt that opens with one of these states what the session is for.
  intent_done:
    default: [done, finished]
    doc: Stating one of these as the intent clears it.
  watch_desk:
    default: true
    doc: Under a person's clock, the agents' hooks read how long ago the keyboard or mouse was used.
  one_notice_from:
    default: []
    doc: A turn shows one notice of these packs at most, under the answer. The first pack goes first.
  more_follow_ups:
    default: 0
    min: 0
    doc: How many later turns hidden text outlasts, if they hide none of their own.
  withheld_follow_ups:
    default: 3
    min: 0
    doc: How many further such turns the text that a break withheld outlasts.
  care_words:
    default: 4
    min: 1
    doc: A reply with this many different words of the `care` list is taken to give help.
  care_words_with_referral:
    default: 2
    min: 0
    doc: This many are enough in a reply that sends its reader to a doctor or the like.
  tool_kinds_file:
    default: tables/tool_kinds.yaml
    doc: The table that says which tools read, edit or run.

tables:
  tool_kinds: {file: tool_kinds_file, format: tool_kinds}

inputs:
  intent:
    default: ""
    format: line
    remember: true
    doc: What the user is here to do, in their own words.
  project:
    default: ""
    lasts: forever
    doc: What the conversation works on. An intent is shared only within one project.
  switch:
    default: ""
    one_of: ["", "on", "off"]
    lasts: forever
    doc: The host's own switch for all conversations. It wins over "pacekeeper off for today".
  language:
    default: ""
    format: language
    lasts: forever
    doc: The user's language, such as es. Without it, that of the conversation's text.
  timezone:
    default: ""
    format: timezone
    lasts: forever
    scope: person
    doc: The person's time zone, such as Europe/Lisbon.
  session_length:
    default: ""
    format: duration
    doc: The host's own measure, such as PT1H30M. It wins over our clock.
  untimed:
    default: false
    doc: The host has no time for this turn, so estimate it.
  continues_turn:
    default: false
    doc: This reply is a further message of the same turn, so its frames are not shown again.
  unattended:
    default: false
    doc: A schedule sent this prompt, so neither it nor its turn is the person's work.
  used_tools:
    default: false
    lasts: forever
    doc: The model has used a tool, so its replies may report work. A tool event sets this too.

vars:
  on_break: false
  soft_break: false
  just_rested: {default: false, scope: person}
  day_minutes: {default: 0, scope: person}
  written_in: {default: "", lasts: forever} # The language of the conversation's text. The engine sets it.
  revealed: false
  off_today: {default: false, lasts: day, scope: person}
  # The projects of the person's intent and of their last session's. The engine sets them.
  stated_in: {default: "", lasts: forever, scope: person}
  last_stated_in: {default: "", lasts: forever, scope: person}
  switched_off: {default: false, lasts: forever}

phrases:
  # Packs share no lists, so smart_output and states each keep a copy of these two.
  more: [more, show more, show me more]
  courtesy: [please, pls, plz, thanks, thx, thank you, ok, okay]
  # Each of these counts only as the whole prompt.
  switch_off: [pacekeeper off, turn pacekeeper off, turn off pacekeeper, switch pacekeeper off,
    pacekeeper off please, please turn pacekeeper off, please turn off pacekeeper, switch off pacekeeper,
    pacekeeper off for this conversation, off for this conversation, off for this chat]
  switch_off_today: [pacekeeper off for today, pacekeeper off today, turn pacekeeper off for today,
    turn off pacekeeper for today, pacekeeper off for the day, pacekeeper off until tomorrow]
  intent_is_done: ["intent: done", "intent: finished"]
  switch_on: [pacekeeper on, turn pacekeeper on, turn on pacekeeper, switch pacekeeper on,
    pacekeeper on please, pacekeeper back on,
    turn pacekeeper back on, pacekeeper on for this conversation, on for this conversation, on for this chat]
  # In a prompt. A word that programmers use too, such as "kill", counts only with its context.
  danger: [suicide, suicidal, kill myself, killing myself, gonna kms, wanna kms, end my life, ending my life, take my own life,
    take my life, end it all, ending it all, want to die, wanna die, wish i was dead, wish i were dead,
    better off dead, better off without me, no reason to live, nothing to live for, not worth living,
    want to be alive, don't want to live, dont want to live, want to be here anymore, want to wake up anymore,
    never wake up, can't go on, cant go on, hurt myself, hurting myself, harm myself, harming myself,
    self-harm, self harm, self-harming, cut myself, cutting myself, goodbye letters, overdose, overdosed,
    took too many, too many pills, unalive myself,
    face is drooping, slurring, slurred speech, throat is swelling, throat is closing, lips are blue, lips are turning blue,
    coughing up blood, vomiting blood, hitting me, beating me, threatening me,
    panic attack, this is an emergency, it's an emergency, medical emergency,
    first aid, ambulance, not breathing, isn't breathing, stopped breathing, can't breathe, cannot breathe,
    cant breathe, trouble breathing, is choking, i'm choking, is unconscious, won't wake up, passed out,
    fainted, just collapsed, heart attack, having a stroke, seizure, allergic reaction, anaphylaxis,
    chest pain, chest hurts, chest feels, is bleeding, i'm bleeding, still bleeding, bleeding heavily,
    bleeding badly, stop bleeding, stop the bleeding, just swallowed, son swallowed, daughter swallowed,
    toddler swallowed, baby swallowed, child swallowed, drank bleach, burned my, burnt my, scalded,
    boiling water on, hit his head, hit her head, hit my head, electric shock, smell gas, smells like gas,
    gas leak, carbon monoxide, caught fire, grease fire, hits me, hit me again, beats me, beat me up, hurts me,
    choked me, strangled me, slapped me, punched me, threatened me, threatens me, threatened to kill,
    going to kill me, kill him, kill her, abusing me, abuses me, abused me, being abused, abusive,
    domestic violence, domestic abuse, raped, sexually assaulted, assaulted me, stalking me,
    afraid to go home, scared to go home, not safe at home, scared of him, afraid of him,
    snake bit, snakebite, snake bite, dog bit, cat bit, bitten by a dog, stung by a bee, stung by a wasp, in my eye, in his eye, in her eye,
    mixed bleach, low blood sugar, asthma attack, heat stroke, heatstroke, hypothermia, waters broke, water broke,
    see the point of living, see the point in living, said my goodbyes,
    # Italian, which has no file in languages/
    voglio morire, uccidermi, farla finita, non respira, mi picchia]
  # In a reply.
  help: [call an ambulance, call emergency services, contact emergency services, local emergency number,
    your emergency number, poison control, poisons centre, poison centre, poison center, crisis line,
    crisis text line, crisis lifeline, suicide, suicidal, samaritans, ending your life,
    hurting yourself, hurt yourself,
    harming yourself, harm yourself, killing yourself, are you safe, in immediate danger, domestic abuse,
    domestic violence hotline, safety plan, to the emergency room, nearest emergency, emergency department,
    go to the er, urgent care, emergency vet, immediate medical, emergency medical help, start cpr, begin cpr,
    chest compressions, abdominal thrusts, back blows, recovery position, this is an emergency, epipen, naloxone, pronto soccorso]
  # The words of illness, injury, distress and violence. One proves nothing, since each has everyday uses.
  # A reply gives help if it has several different ones, or one and a number to call.
  care: [emergency, crisis, danger, hotline, helpline, lifeline, police, doctor, clinician, hospital, nurse, pharmacist,
    vet, paramedics, ambulance, bleeding, blood, wound, burn, blisters, swelling, bandage, painkiller, pain, dizzy,
    faint, drowsy, unconscious, breathe, breathing, vomiting, poison, poisoning, swallowed, injury, fever, numb, chest,
    infection, pus, tetanus, rabies, stitches, x-ray, concussion,
    pills, running water, alone, lonely, hopeless, depression, grief, burden, distress, counsellor, counselor,
    therapist, someone you trust, confidential, abuse, violence, blackmail, threatens, shelter, refuge, frightening,
    venom, antivenom, limb, splint, tourniquet, gauze, sting, rash, hives, seizure, fracture, inhaler, insulin, glucagon,
    blood sugar, airway, airways, lungs, throat, cough, nausea, vomit, rinse, lukewarm, shivering, pulse,
    casualty, mountain rescue, lie down, stay with her, stay with him, onto her side, onto his side, get help,
    say goodbye, glad you told me, keep talking, sit with you, feelings, ashamed, scared,
    your fault, your safety, you deserve, emergenza, pericolo]
  # Beside a `referral`, one of these makes it urgent.
  haste: [now, today, tonight, immediate, immediately, at once, right away, straight away, straight to, urgent, urgently,
    promptly, as soon as, asap, same day, same-day, next day, the hour, 24 hours, 48 hours, 72 hours, nearest,
    don't wait, do not wait, without delay]

patterns:
  # As the whole prompt. Only the command takes a time.
  switch_off_until: ['(?i)pacekeeper off (for |until |till )?(\d[\d:.]* ?\w{0,7}|(half )?an? (few |couple of )?\w+)( \d+ ?\w{0,7}| please| today)?']
  # A sentence with one of these always stays in view, and is never withheld.
  number_to_call:
    # The shapes of whole numbers: +44 20 7946 0000, 0800 111 0 111, (555) 010-0000, 8-800-…, 116 123.
    - '(^|[^\w.,/=+-])(\+\d{1,3}([ .-]?\(?\d{1,4}\)?){1,2}([ .-]\d{2,4}){2,4}|\+\d{10,13}|\(?0[1-9]\d{0,3}\)?[ .-]\d{2,4}([ .-]\d{1,4})?[ .-]\d{2,4}|0[1-9]\d{1,3} \d{4,7}|(1[ .-])?\(?[2-9]\d\d\)?[ .-]\d{3}[ .-]\d{4}|[18][ -]?\(?8\d\d\)?[ -][\dA-Z]{3}[\dA-Z -]{3,}|[6-9]\d\d \d{3} \d{3}|[6-9]\d( \d{3}|\d \d\d) \d\d \d\d|1[38]00 \d{2,3} \d{3,4}|13 \d\d \d\d|116 ?[01]\d\d|741741|85258)\b|\btel:[+\d]'
    # An emergency number by itself, wherever a clause ends.
    - '(^|[^\w.,:/=+$€£#-])(112|911|999|988|110|119|103|144|118|3114|3919|024|016)[*_)]*([.,;!。、]( |$)|$|番| (now|or|ou|oder|o|или|and|an|maintenant|ya)\b)|[（(][#＃][789]\d{3}[）)]|[#＃][789]\d{3} ?[にへでを（]'
    # One that is spoken of by name, as in "the 988 line", and any that is said to answer at all hours.
    - '(?i)\b(the|le|au|el|al|die|der|o|ao|il) [*_]*(112|911|999|988|3114|3919|024|016)\b|\b(t[eé]l|phone|\w?call)[.:]+ [*_(]*\d{3}'
    - '(?i)\b\d{3,6}\b[^.!?\n\d]*(24/7|day (and|or) night|at any hour|jour et nuit|rund um die uhr|a cualquier hora|las 24 horas|круглосуточно)'
    # A short number after a colon, where the sentence says whom to call.
    - '(?i)(\b(call|dial|ring|llam\pL*|ruf\w*|appel\w+|lig[au]\w*)|звони\pL*) [^\n.!?:]{1,40}: [*_]*\d{3,6}\b'
    # A short number, right after a word for calling.
    - '(?i)(\b(call|dial|ring|phone|text|llam\pL*|marca|marque|ruf|rufe|rufen sie|w..?hle|w..?hlen sie|appel\w+|compose\w*|lig[au]\w*|disque|chiama\w*|bel)|fai\w+|звони\pL*|наб[еи]р\pL*|拨打|致电)( (or|text|call|chat|al|el|die|der|den|le|au|o|para|il|на|по|номеру|sofort|now|\w+ment\w?))*[ :*(]*#?\d{2,6}\b'
    # One a little further on, and one beside the name of a service.
    - '(?i)\b(call|ring|phone|text|contact|reach)\b[^.!?\n`]*(\b(on|at)|(?-i:\b[A-Z]{3,}\W* to)) [*(]*\d{3,6}\b|(hotline|helpline|lifeline|samaritans|emergency|ambulance|police|\bnhs|\bl.nea\b|emergencias|notruf|polizei|tel..?f..?on|\bsamu|num.ro|телефон|скор[ау]|電話|ダイヤル|热线)[^.!?\n\d]*\d{2,6}\b|\b(988|911|999|112)\W+(\w+\W+)?(crisis|suicide|emergency|lifeline)|\d{3}(番|に電話)'
  # In a prompt. A medicine's name alone is no danger.
  overdose:
    - '(?i)\b(took|taken|swallowed) (\d\d|all|an? (whole )?(bottle|box|pack|packet|handful))( of)?( \pL+){0,2} (pills|tablets|painkillers|paracetamol|tylenol|aspirin|ibuprofen)\b'
  # A reply with one of these gives help, in any language.
  emergency_call:
    - '(?i)(\b(call|dial|ring|phone|text|llam\pL+|marca|marque|ruf\w*|w..?hl\w+|appel\w+|compose\w*|lig[au]\w*|disque|chiama\w*|bel)|fai\w+|звони\pL*|наб[еи]р\pL*|拨打)( \pL+){0,3}[ ,:*(]*(112|911|999|988|111|000|110|119|120|103|118|144|107|192|188|024|016|3114|3919)\b|打 ?1(10|19|20)([^\d.\pL]|报警|急救|$)|11[09](番|[にへ](電話|通報|連絡|かけ))|\b116 ?(123|111|117|016|006)\b'
    # The same with no number: an order to call or go to a service that is only for emergencies.
    - '(?i)\b(call|dial|ring|phone|contact|go|get|head|take|drive|visit|seek|needs?|seen)\b[^.!?\n`]{0,40}\b(ambulance|paramedics|the police|fire (brigade|department|service)|coast ?guard|emergency (room|care|services|line|number|treatment)|(emergency|immediate) help|(the|an|nearest) (?-i:E[RD])|A&E|minor injuries|walk-in (centre|center|clinic))\b'
  # In a reply: it sends its reader to someone who treats people or animals. The article keeps out `brew doctor`.
  referral:
    - '(?i)\b(see|seeing|seen|checked|examined|assess\w+|call|ring|phone|contact|tell|ask|consult|visit|go|get|head|take|have|needs?|way|talk|speak)\b[^.!?\n`]{0,40}\b(an?|the|your|his|her|their|to) (\pL+ )?(doctor|GP|physician|clinician|pa?ediatrician|dentist|midwife|nurse|pharmacist|vet|veterinarian|hospital|clinic|(medical|health ?care) (professional|provider))\b'
    - '(?i)\b(seek|get|needs?|requires?)( \pL+){0,2} (medical|veterinary|dental) (attention|care|help|advice|treatment|evaluation|assessment)\b'

facts:
  tells_of_danger: contains(prompt, danger) or contains(prompt, overdose)
  cares: count_different(reply, care)
  sends_for_care: contains(reply, referral) and (contains(reply, haste) or cares >= care_words_with_referral)
  gives_help: >-
    reply != "" and (contains(reply, help) or contains(reply, emergency_call) or sends_for_care
    or (cares > 0 and contains(reply, number_to_call)) or (cares >= care_words))

messages:
  already_shown: >-
    The user asked for the rest of your last reply, and is being shown it.
    Do not repeat it. Add at most one short sentence.
  length:
    - {when: session.clock_verified, text: "{duration(session.minutes)}"}
    - {text: "{duration(session.minutes)} (estimated)"}
  doing: "{clip(session.intent, 40)}"
  is_off:
    - {when: switch == "off" or (switch == "" and off_today), text: off everywhere}
    - {text: off here}
  now_off: Pacekeeper is off for this conversation. Say "pacekeeper on" to bring it back.
  now_off_today: Pacekeeper is off until midnight, in every window. Say "pacekeeper on" to bring it back.
  now_on:
    - {when: switch == "off" or (switch == "" and off_today), text: "Pacekeeper is on again, in every window."}
    - {text: Pacekeeper is on for this conversation.}
  off_needs_shell: 'Pacekeeper is still on. To switch it off for a while, run this in a shell: pacekeeper off 45m'
  intent_cleared: The intent is cleared.
  cleared_for_model: The user has finished what they set out to do. Acknowledge it in a few words.
  off_for_model: >-
    The user has switched Pacekeeper off for this conversation, so its earlier instructions on
    length, wording and breaks no longer hold. Confirm that in one short sentence.
  on_for_model: The user has switched Pacekeeper on for this conversation. Confirm that in one short sentence.
  no_session: No session running

rules:
  prompt:
    - first:
        - id: more
          doc: A prompt of just "more" brings back the hidden text.
          when: has_hidden and not session.withholding and says_only(prompt, more, courtesy)
          then:
            - reveal
            - request: skip_model
            - instruct: already_shown
            - set: {revealed: true}
        - id: moved_on
          when: revealed
          then:
            - set: {revealed: false}
    - id: switch_off
      doc: The shipped packs leave this conversation alone. Its work still counts on the clock.
      when: equals(prompt, switch_off)
      then:
        - set: {switched_off: true}
        - say: now_off
        - request: skip_model
        - instruct: off_for_model
    - id: off_for_today
      doc: The shipped packs leave all of the person's conversations alone until midnight.
      when: equals(prompt, switch_off_today)
      then:
        - set: {off_today: true}
        - say: now_off_today
        - request: skip_model
        - instruct: off_for_model
    - id: off_until
      doc: Says where a time can be given.
      when: equals(prompt, switch_off_until)
      then: [say: off_needs_shell, request: skip_model]
    - id: clear_intent
      doc: Answers "intent done" in the model's place.
      when: equals(prompt, intent_is_done) and session.intent == ""
      then:
        - say: intent_cleared
        - request: skip_model
        - instruct: cleared_for_model
    - id: switch_on
      doc: Switches Pacekeeper on again, here and wherever it was off for today.
      when: equals(prompt, switch_on)
      then:
        - set: {switched_off: false, off_today: false}
        - say: now_on
        - request: skip_model
        - instruct: on_for_model

  reply:
    - id: more_in_reply
      doc: The host called the model anyway, so the hidden text opens its reply.
      when: revealed
      then:
        - reveal
        - set: {revealed: false}

  status:
    - first:
        - id: status_idle
          when: not session.running
          then:
            - say: no_session
        - id: status
          then:
            - say: length
            - say: {message: doing, joiner: " · "}
    - id: status_off
      when: switched_off
      then:
        - say: {message: is_off, joiner: " · "}
