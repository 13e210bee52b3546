# Puts the answer first, and shows less the longer a session runs.
#
#   Tier A, under 30 minutes    the reply as it was, under its conclusion if it opens with no answer
#   Tier B, from 30 minutes     the answer, a few bullets, and the rest in a fold
#   Tier C, at your threshold   Tier B, under one line that quotes your own intent, once
#
# It reshapes and never withholds. It states data and never lectures.
version: 1
pack: answer_first
doc: Puts the answer first, and shows less the longer a session runs.
scope: person
enabled: output_format != "conventional" and not session.switched_off
never: [withhold]
forbid: [time_remarks, directives, clinical]

params:
  output_format:
    default: answer_first
    one_of: [answer_first, bullet_first, conventional]
    profile: preferences.output_format
    doc: bullet_first takes bullets from the reply's own lists first. conventional turns this pack off.
  tier_b_minutes: {default: 30, min: 0, doc: When Tier B begins.}
  break_minutes:
    default: 90
    min: 1
    profile: chronometric.hyperfocus_break_minutes
    doc: Your threshold. Its line shows once at each multiple of this.
  max_bullets:
    default: 5
    clamp: [1, 7]
    profile: preferences.max_chunk_size
    doc: The most visible bullets in Tiers B and C.
  lead_chars: {default: 80, min: 20, doc: The most characters in the answer line.}
  visible_words: {default: 120, min: 20, doc: The most words above the fold.}
  show_deliverables:
    default: false
    doc: Code or a text that you asked for stays in view, and is not counted.
  leave_alone_words:
    default: 0
    min: 0
    doc: A draft of up to this many words is not shortened, whatever the limits.
  revise:
    default: false
    doc: Ask the model for the short form of a draft that breaks the limits. This costs tokens.
  write_line:
    default: false
    doc: In Tier A, ask the model for an answer line when the draft opens with none. This costs tokens and a wait.
  threshold_without_intent:
    default: false
    doc: With no intent the threshold line still shows, without that part.
  recall_intent:
    default: false
    doc: A new session with no intent opens with a line that recalls the last one.
  untouched_kinds:
    default: [urgent, heartbeat, ops, reflection]
    doc: A reply of one of these kinds passes as it is.
  channels_file:
    default: tables/channels.yaml
    profile: smart_output.channels_file
    doc: The table that says which channels can show a fold.

  # Late at night the threshold line comes early.
  end_of_day:
    default: ""
    format: time_of_day
    profile: chronometric.end_of_day_local
    doc: When your day should end, such as 22:30. Empty means never.
  start_of_day: {default: "05:00", format: time_of_day, doc: When the night is over.}
  timezone:
    default: ""
    format: timezone
    doc: For this pack's times, such as Europe/Lisbon. Empty means the person's zone.
  late_line_minutes:
    default: 0
    min: 0
    doc: Past the end of the day, a line says the time and the day's hours this often. 0 means never.
  window_line_minutes: {default: 720, min: 1, doc: A protected window is named again after this long.}
  late_share: {default: 0.6, clamp: [0, 1], doc: The share of the threshold that is enough at night.}

  # What the threshold line suggests when the host suggests nothing.
  stretch_minutes: {default: 90, doc: "From here it suggests stand_and_stretch, not hydrate."}
  walk_minutes: {default: 120, doc: From here it suggests walk_outside.}
  end_minutes: {default: 180, doc: From here it suggests end_session.}

inputs:
  suggested_action: {default: "", format: line, doc: Printed in the threshold line as it is.}
  lead: {default: "", format: line, doc: An answer line that the host already has.}
  break_level:
    default: none
    one_of: [none, gentle, nudge, hard]
    doc: A guardrail's signal. nudge and hard count as reaching the threshold.
  channel: {default: markdown, one_of: channels.channels, doc: Where the reply is shown.}
  kind: {default: "", doc: "What sort of reply this is, such as urgent."}

vars:
  announced: 0 # The last multiple of the threshold that has had its line.
  signal_heard: false # A line has been shown since the early signal came on.
  window_shown: {default: "", lasts: forever} # The last protected window that has had its line.
  window_shown_at: {default: now, lasts: forever}
  late_told: {default: false, lasts: forever} # Whether the late line has ever been shown.
  late_told_at: {default: now, lasts: forever}
  recalled: {default: "", lasts: forever} # The last intent that a new session has recalled.

tables:
  channels: {file: channels_file, format: channels}
  # Another threshold or end of the day, on some days of the week.
  weekdays:
    profile: chronometric.weekday_overrides
    rows: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
    columns:
      hyperfocus_break_minutes: {type: number, min: 1}
      end_of_day_local: {format: time_of_day}
  # Times of day that you keep for something else. Being in one counts as reaching the threshold.
  windows:
    profile: chronometric.protected_windows
    columns:
      start: {format: time_of_day, required: true}
      end: {format: time_of_day, required: true}
      label: {format: line}

phrases:
  critique:
    - give me crit on this design
    - review the comps I just sent
    - Figma review please
    - Figma review, please
    - let me get spec review feedback
    - design critique on the new flow
    - walk through the prototype
  # A prompt that opens like this asks for a text whose "you" is someone else.
  writing: [translate, please translate, can you translate, proofread, write an email, write a letter,
    write a message, write a poem, write a story, draft an email, draft a letter, draft a message, draft a reply]
  # A prompt with one of these lifts the limits for its turn.
  full_answer: [the full answer, full answer please, the whole answer, the complete answer, the full reply,
    the long version, the full version, in full detail, don't shorten, do not shorten, don't summarise,
    don't summarize, do not summarise, do not summarize, show me everything, leave nothing out, unabridged,
    full answer this time, dont shorten, no need to shorten, give me a full answer,
    give me a complete answer, I want a full answer, I want a complete answer]
  just_full_answer: [full answer, full answer please, full answer pls, answer in full] # These count only as the whole prompt.
  not_full_answer: [don't give me the full, do not give me the full, not the full, not the whole, not the long,
    don't need the full, don't need the whole, don't need the long, don't want the full, don't want the whole,
    don't want the long, skip the long, don't show me everything, instead of the full, instead of the long,
    dont give me the full, dont need the full, dont want the full, do not need the full, do not want the full,
    no need for the full, don't give me a full, don't give me a complete]
  verdicts: [ship, don't ship, do not ship, iterate, blocker]

  # Forbidden phrases. A * lets the word go on.
  time_remarks:
    - you've been at this
    - you have been at this
    - you've been at it
    - you've been working for
    - you've been going for
    - long session
    - time flies
  directives: [you should, you need to, you've been]
  clinical: [hyperfocus*]


patterns:
  # A remark on the time is then the answer.
  time_question: ['(?i)\bhow (long|much time|many hours) (have|has|did) (I|we|this session)\b']
  # The prompt talks about a full answer, and does not ask for one.
  about_it:
    - '(?i)\A\W*(why|when|how come|how (do|does|can|should) (i|we|it|the)|where (do|does)|what (happens|makes))\b[^.?!\n]*\bthe (full|whole|complete|long) [^.?!\n]*[.?!]*\s*\z'
    - '(?i)\b(hide|hides|store|stores|save|saves|log|logs|cache|render|renders|return|returns|truncates) the (full|whole|complete|long) |\bthe (full|whole|complete|long) (answer|reply|version) (is|was|gets|isn.t|doesn.t|should|hidden|stored|field|button|column|page|string|number)\b'

facts:
  is_critique: includes(prompt, critique) or contains(prompt, critique)
  conclusions: verdicts if is_critique else []
  is_writing: opens_with(prompt, writing)
  asks_time: contains(prompt, time_question)
  # No rule can find the bad news in a report of work, so only a model may shorten one.
  reports_work: session.used_tools
  folds: lookup(channels, "channels", channel, "folds", true)
  # A post's readers cannot ask for the rest.
  is_chat: lookup(channels, "channels", channel, "chat", true)
  today: weekday(timezone)
  threshold: lookup(weekdays, today, "hyperfocus_break_minutes", break_minutes)
  yesterday: >-
    "monday" if today == "tuesday" else "tuesday" if today == "wednesday"
    else "wednesday" if today == "thursday" else "thursday" if today == "friday"
    else "friday" if today == "saturday" else "saturday" if today == "sunday" else "sunday"
  # A night belongs to the day on which it began.
  night_of: yesterday if time_between("00:00", start_of_day, timezone) else today
  day_ends: lookup(weekdays, night_of, "end_of_day_local", end_of_day)
  protected: window(windows, timezone)
  window_start: lookup(windows, protected, "start", "")
  window_end: lookup(windows, protected, "end", "")
  label: lookup(windows, protected, "label", "")
  worked_today: session.day_minutes if session.day_minutes > 0 else session.minutes
  multiple: session.minutes // threshold
  late: >-
    time_between(day_ends, start_of_day, timezone)
    and session.minutes % threshold >= late_share * threshold
  signal: break_level in ["nudge", "hard"] or late or protected != ""
  # A fresh signal brings the next multiple forward, unless one is due anyway.
  due: multiple + 1 if signal and not signal_heard and multiple == announced else multiple
  untouched: kind in untouched_kinds
  wants_all: >-
    equals(prompt, just_full_answer)
    or (includes(prompt, full_answer) and not includes(prompt, not_full_answer) and not contains(prompt, about_it))
  line_due: due > announced and not session.on_break and not session.just_rested and not session.unattended
  compact: >-
    not untouched and not wants_all
    and (session.minutes >= tier_b_minutes or multiple >= 1 or signal or is_critique)
  action: >-
    suggested_action if suggested_action != ""
    else "end_session" if session.minutes >= end_minutes
    else "walk_outside" if session.minutes >= walk_minutes
    else "stand_and_stretch" if session.minutes >= stretch_minutes
    else "hydrate"

messages:
  suggestion: "{action}" # The language files put each one in words.
  threshold: >-
    Session length: {session.minutes} minutes. You set the threshold at {threshold}.
    Your stated intent: "{session.intent}". Suggested next action: {suggestion}.
  unnamed: something else
  window_label:
    - {when: label != "", text: "{label}"}
    - {text: "{unnamed}"}
  protected: You set aside {window_start} to {window_end} for {window_label}.
  late_line: "It is {time_of_day(timezone)}. Work today: {duration(worked_today)}."
  threshold_bare: >-
    Session length: {session.minutes} minutes. You set the threshold at {threshold}.
    Suggested next action: {suggestion}.
  last_time: 'Last session: "{clip(session.last_intent, 120)}".'

  # For the model. A draft that follows these needs no change.
  stated_intent: 'The user has stated their intent for this session: "{session.intent}".'
  answer_line: >-
    Open with the answer itself: one whole sentence of at most {lead_chars} characters,
    alone on the first line, then a blank line. No preamble, no heading.
    Health and safety come before these notes.
  ask_for_line:
    - when: write_line
      text: >-
        Write the answer that your last reply gives, as one sentence of at most {lead_chars} characters,
        in its own words and language. Write nothing else.
    - text: ""
  verdict_first: "That line is the design call: ship, don't ship, iterate or blocker."
  where_the_rest_goes:
    - when: folds
      text: >-
        Put anything more in one closing <details><summary>More detail</summary> block,
        with a blank line after the summary.
    - text: Use no HTML.
  what_counts:
    - when: show_deliverables and folds
      text: Code or a text that was asked for stays whole and in view, and does not count.
    - when: show_deliverables
      text: Code, and a text that was asked for, stay whole and do not count.
    - when: folds
      text: "Code counts. Never split a text that was asked for: keep all of it in view, or fold all of it."
    - text: Code does not count. Never split a text that was asked for.
  limits: >-
    Then at most {max_bullets} bullets, nested ones included, and at most {visible_words} words in all.
    {where_the_rest_goes} {what_counts}
    Keep failures, what you did not verify, required actions, warnings and questions in view.
    These limits do not hold where health or safety is at stake.
  wording: >-
    Do not remark on the time spent. Never write {directives} or {clinical},
    unless health or safety calls for it.

actions:
  # What Tiers B and C do to a reply.
  shorten:
    - chunk:
        lead: lead_chars
        bullets: max_bullets
        words: visible_words
        text: lead
        prefer: conclusions
        lists_first: output_format == "bullet_first"
        fold: folds
        deliverables: show_deliverables
        revise: revise
        leave_alone: leave_alone_words
        excerpt: is_chat and not reports_work
        offer: is_chat and not session.withholding # In a break, "more" has to wait.
        forbid: forbidden

rules:
  prompt:
    - id: ask_for_answer
      doc: Tells the model to put the answer first.
      when: not session.protected
      then:
        - instruct: answer_line
    - id: ask_for_verdict
      doc: Tells the model that a critique opens with its verdict.
      when: is_critique
      then:
        - instruct: verdict_first
    - id: ask_for_limits
      doc: Tells the model the limits of Tier B.
      when: compact and not session.protected
      then:
        - instruct: limits
    - id: ask_for_wording
      doc: Tells the model the forbidden phrases.
      when: not session.protected
      then:
        - instruct: wording
    - id: tell_intent
      doc: Tells the model what the user is here to do.
      when: session.intent != ""
      then:
        - instruct: stated_intent
    - first:
        - id: recall
          doc: A new session with no intent recalls the last one, once.
          when: >-
            recall_intent and session.intent == "" and session.last_intent != recalled
            and session.last_intent != "" and not session.unattended
          then:
            - prepend: last_time
            - set: {recalled: session.last_intent}
        - id: recall_again
          doc: An intent that is stated again is recalled again. An old one is not kept.
          when: (session.intent != "" or (session.last_intent == "" and session.all_turns == 1)) and recalled != ""
          then:
            - set: {recalled: '""'}

  compact:
    - id: retell_intent
      doc: The host has summarised the conversation, so the model is told the intent again.
      when: session.intent != ""
      then:
        - instruct: stated_intent

  reply:
    - id: late_line
      doc: Past the end of the day, says the time and the day's hours.
      when: >-
        late_line_minutes > 0 and time_between(day_ends, start_of_day, timezone)
        and (not late_told or minutes_since(late_told_at) >= late_line_minutes)
        and not untouched and not session.unattended
      then:
        - append: late_line
        - set: {late_told: true, late_told_at: now}

    - id: protected_window
      doc: Names a protected window, once, in the first reply inside it.
      when: >-
        protected != "" and (protected != window_shown or minutes_since(window_shown_at) >= window_line_minutes)
        and not untouched and not session.on_break and not session.unattended
      then:
        - prepend: protected
        - set: {window_shown: protected, window_shown_at: now}

    - first:
        - id: untouched
          doc: An alert is never shortened. A threshold line that is due waits.
          when: untouched
          then: []
        - id: full_answer
          doc: The prompt asks for the full answer. A threshold line that is due waits.
          when: wants_all
          then: []
        - id: critique
          doc: A design critique is Tier B at any time, with its verdict first.
          when: is_critique
          then:
            - do: shorten
        - id: tier_c
          doc: "Tier C: the threshold line, then Tier B."
          when: line_due and session.intent != "" and not is_json(reply)
          then:
            - do: shorten
            - prepend: threshold
            - set: {announced: due, signal_heard: signal}
        - id: tier_c_bare
          doc: Tier C for a user who has stated no intent.
          when: line_due and threshold_without_intent and not is_json(reply)
          then:
            - do: shorten
            - prepend: threshold_bare
            - set: {announced: due, signal_heard: signal}
        - id: tier_b
          doc: "Tier B: the answer, a few bullets, and the rest in a fold."
          when: compact
          then:
            - do: shorten
        - id: tier_a
          doc: "Tier A: the answer on the first line."
          then:
            - lead: {chars: lead_chars, text: lead, ask: ask_for_line}

    - id: signal_over
      when: signal_heard and not signal
      then:
        - set: {signal_heard: false}

    - first:
        - id: reword
          doc: Drops remarks on the time, and rewords directives where that is safe.
          when: compact and not is_writing and not asks_time
          then:
            - scrub: {phrases: time_remarks, how: drop_sentence, only_remarks: true, unless_asked: true, keep: session.intent}
            - scrub: {phrases: directives, how: replace, unless_asked: true, keep: session.intent}
            - scrub: {phrases: clinical, how: replace, unless_asked: true, keep: session.intent}
        - id: flag_wording
          doc: In Tier A, and in a text that the user asked for, forbidden phrases are only flagged.
          then:
            - scrub: {phrases: time_remarks, how: flag, unless_asked: true, keep: session.intent}
            - scrub: {phrases: directives, how: flag, unless_asked: true, keep: session.intent}
            - scrub: {phrases: clinical, how: flag, unless_asked: true, keep: session.intent}
