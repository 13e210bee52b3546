# A short break after every hour of work. It comes in two kinds:
#
#   enforce: true    The assistant talks concepts only. Code, commands and steps are held back, and a
#                    prompt of "more" brings them once the break is over. It ends by the clock.
#   enforce: false   It only reminds, and a break is taken by being away. One that is worked through
#                    was skipped, and the reminder returns.
#
# A sign of the person is a prompt, or an `active` event from their desk. Nothing that a model does
# is one. The pack withholds, so the default profile leaves it out.
version: 1
pack: touch_grass
doc: Starts a short break after every hour of work, and withholds code during it.
scope: person
# While Pacekeeper is off, the pack still counts the person's work and rest. It leaves a recent break
# alone, since other conversations may share it.
enabled: >-
  event == "active"
  or (not session.unattended and (not session.switched_off or counts_while_off))

params:
  enforce: {default: true, doc: "With false a break only reminds: nothing is withheld or denied."}
  work_minutes: {default: 60, min: 1, doc: A break starts after more work than this.}
  break_minutes: {default: 5, min: 1, doc: How long a break lasts.}
  gap_minutes: {default: 15, min: 1, doc: Being away this long counts as a break taken.}
  grace_minutes: {default: 10, clamp: [0, 10], doc: How long critical flow may put a break off.}
  snooze_minutes: {default: 10, min: 1, doc: How long a snooze with no number lasts.}
  snooze_cap_minutes: {default: 30, min: 0, doc: "How long snoozes may put one break off, in all."}
  leaving_minutes: {default: 2, min: 0, doc: A last prompt this soon after "brb" does not take it back.}
  repeat_minutes: {default: 15, min: 1, doc: A reminder that was skipped returns after this long.}
  fresh_minutes: {default: 20, min: 0, doc: "Where breaks only remind, no other line suggests rest this soon after one."}
  count_day: {default: false, doc: "Count the day's work for other packs, also where breaks are enforced."}
  night_minutes: {default: 240, min: 1, doc: "Being away this long, into a new date, ends the working day."}
  late_notice_minutes:
    default: 2
    min: 0
    doc: "If the reply that announces a break takes this long, the break runs from that reply."
  firm_minutes: {default: 120, min: 0, doc: The session length at which the tone turns firm.}
  protective_minutes: {default: 240, min: 0, doc: The session length at which it turns protective.}
  check_in_minutes: {default: 240, min: 0, doc: Check-ins begin past this session length.}
  check_in_turns: {default: 3, min: 1, doc: "Where breaks are enforced, a check-in comes once in this many turns."}
  check_in_every_minutes: {default: 60, min: 0, doc: "Where they only remind, it comes at most this often."}
  visual:
    default: minimal
    one_of: [tree, coffee, minimal, none]
    doc: The picture beside the countdown.

inputs:
  critical_flow: {default: false, doc: The user is in the middle of something that cannot wait.}
  reply_on_screen: {default: false, doc: "The host has shown the reply already, so nothing is held back."}
  reaches_away: {default: true, doc: A ring for this tick would reach someone who has left the screen.}
  desk:
    default: ""
    one_of: ["", read, unread]
    doc: This event comes from a host that can notify. It says whether all input at the desk is being read.
  waiting: {default: "", format: line, doc: "The windows that wait for the user, to name at a break's end."}

vars:
  work_began: now
  break_began: now
  breaks: 0 # How many have begun in this session.
  told: false # Whether a reply has announced this break.
  notified: false # Whether the host has been asked to ring for this break.
  rang: now # When that was.
  rang_out: false # Whether this break began with a desktop notification, and no signal from the desk.
  rang_end: false # Whether it has been asked to ring for the break's end.
  skipped: false # Whether the break that is due has been skipped.
  welcome: false # Whether the next reply is to say that the break is complete.
  snoozed: 0 # The minutes of snooze that this break has had.
  put_off: 0 # How much later than usual that makes it due.
  checked_in: 0 # The turn of the last check-in.
  checked_in_at: now
  desk_seen: false # Whether an `active` event has come from the whole desk.
  desk_seen_at: now
  prompted_at: now # The last prompt in any conversation. The next three are about that prompt.
  leaving: false # It said that the person is leaving.
  in_flow: false # It told of critical flow.
  in_danger: false # It was protected.
  left_at: now # When a prompt last said so.
  worked_before: {default: 0, lasts: forever} # The day's minutes of work, up to the last sign.
  working_day: {default: "", lasts: forever} # The date on which that count began.
  # Each conversation has its own of these.
  asked_in: {default: 0, scope: conversation} # The break whose question is open here.
  way_out_in: {default: 0, scope: conversation} # The last break that was told here how to leave.
  prompted_in: {default: 0, scope: conversation} # The last break that had a prompt here.
  offered_meal: {default: false, scope: conversation} # Whether the last reply asked about a meal.
  last_turn: {default: 0, scope: conversation} # The last of the person's turns that was here.
  rang_here: {default: false, scope: conversation} # Whether a ring has come from here since then.

phrases:
  insist:
    - skip the break
    - skip this break
    - skip break
    - skip my break
    - no break
    - end the break
    - cancel the break
    - ignore the break
    - forget the break
    - stop the break
    - override the break
    - override it
    - continue anyway
    - don't need a break
    - don't want a break
    - no time for a break
    - can't take a break
    - can't stop now
    - just give me the code
    - give me the code anyway
    - I insist
    - I must insist
    - I'm insisting
    - really need the code
    - need the code now
    - need the code right now
    - need that code now
    - really need this now
    - really need it now
    - really need to continue
    - really need to finish
    - let me keep working
    - let me finish this
    - let me continue
    - let me carry on
    - let's continue
    - let's carry on
    - I want to continue
    - I need to continue
    - I have to continue
    - need to finish this now
    - don't have time for this
    - don't have time for a break
    - I'm not tired
    - just show me the code
  not_insist: ["don't really need the code", "don't need the code now", "don't need the code right now",
    no break statement, no break in, has no break, with no break]
  # These insist too, where a break is enforced.
  urge: [keep going, keep working]
  # These insist only as the whole prompt: "override the method" is about code.
  insist_alone: [override, override please, continue, please continue, go on, skip, skip it,
    can we skip this, can we skip it, carry on]
  confirm: [yes, y, yes please, yep, yup, yeah, yes I do, yes override, yes override it, yes override the break,
    yes skip it, yes skip the break, "yes I'm sure", yes I want to override it]
  # These count only as the whole prompt. Such a way of insisting leaves a model nothing to answer.
  only_insist: [skip the break, skip this break, skip my break, skip break, end the break, cancel the break,
    stop the break, override the break, no break, "I don't need a break"]
  break_now: [break now, break now please, take a break now, start a break, start the break, start my break,
    "let's take a break", "I'm taking a break", "I'll take a break", lets take a break, im taking a break,
    taking a break, taking a break now, "I'm taking a break now", start break, time for a break, break time,
    take a break, taking 5, taking five]
  leave: [brb, be right back, afk, back in a bit, back soon, stepping away, stepping out, lunch, lunch break,
    lunch time, going to lunch, going for lunch, off to lunch, out to lunch, brb lunch, dinner, coffee break,
    brb coffee, gone for lunch, gone to lunch, heading to lunch, grabbing lunch, going for a walk]
  # These may open a prompt that goes on to the model: "brb, run the tests meanwhile".
  leave_first: [brb, be right back, afk for, back in a bit, going to lunch, going for lunch, off to lunch, heading to lunch]
  # After a reply that asks about one, the word alone is its answer.
  meals: [lunch, dinner]
  had_break: [I just had a break, just had a break, I had a break, "I've just had a break", "I've had a break",
    I already had a break, I just took a break, just took a break, I took a break, I already took a break,
    back from a break, back from my break, back from lunch, I just had lunch, just had lunch, had a break,
    Ive just had a break, "I've just taken a break", already had a break, already took a break,
    I just got back from a break, just got back from a break, I just got back from lunch, just got back from lunch,
    back from a walk, just got back from a walk, I just got back from a walk, I was on a break]
  # A control is still the whole prompt with these around it.
  courtesy: [please, pls, plz, thanks, thx, thank you, ok, okay, alright, good idea]
  # A snooze is still the whole prompt with these in it.
  snooze_words: [can you, can we, just, again, for, by, another, more, a bit, a few, a while, a minute, an hour,
    half an hour, half hour, one, five, ten, fifteen, twenty, thirty, s, sec, secs, second, seconds, m, min, mins,
    minute, minutes, h, hr, hrs, hour, hours, o'clock, noon, lunch, after lunch, later, tomorrow, I'm done]
  half: [half]
  critical:
    - production is down
    - prod is down
    - prod's down
    - site is down
    - outage
    - incident
    - blocking issue
    - blocking bug
    - hotfix
    - in the middle of debugging
    - I'm debugging
    - im debugging
    - I am debugging
    - still debugging
    - help me debug
    - debug this
    - debug the
    - I'm blocked

patterns:
  # What is left of "please snooze the break for 10 minutes" without the other words.
  snooze:
    - '(?i)snooze( it| this| that)?'
    - '(?i)(snooze|postpone|delay|put off)( the| this| my)? break'
    - '(?i)snooze( the| this| my)? reminder'
  # These are a snooze only in a break.
  not_yet:
    - '(?i)remind me (later|in \d+ ?(m|mins?|minutes?)?)'
    - '(?i)(give me )?(\d+|five|ten) more (mins?|minutes?)'
  # For translations: an everyday verb, as in "postpone until 3". It is a snooze only near a break.
  postpone: []
  # A number, with any unit that is joined to it: "10", "10min", "1h30", "3:30pm".
  amount: ['(?i)\d+([.:h]\d+)?(seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h| ?[ap]\.?m)?']
  # With one of these, the number is a time of day.
  until: ['(?i)\b(until|till?)\b', '\d:\d\d', '(?i)\d ?[ap]\.?m\b']
  # The unit of a snooze, where it is not minutes.
  hours: ['(?i)[\d\s](h|hrs?|hours?)(\d|\b)']
  seconds: ['(?i)[\d\s](s|secs?|seconds?)\b']
  # "brb 5 min" and "I just had a 10 minute break", as the whole prompt.
  leave_for: ['(?i)((brb|afk),?( in| for)?|(be )?back in) (\d+|five|ten) ?(m|mins?|minutes?)?']
  had_long_break: ['(?i)(I )?(just )?(had|took) a ([5-9]|\d\d|five|ten)[ -]?(m|min|minute) break']
  # A prompt that is one such question asks about the work: "why does the loop keep going?"
  enquiry: ['(?i)\A\s*(why|how|what|where|when|which|does|do we|is|are|will|would|should)\b[^?.!]*\??\s*\z']
  # "I'd rather not skip the break".
  refusal: ['(?i)\bwhy not\b|(?P<target>(\bnot|n[’'']t|\b(do|wo|should)nt|never)( (really|want to|wanna|going to|gonna|to))* (skip|end|cancel|stop|ignore|override)( the| this| my)? break)\b']
  # A prompt that opens with `had_break` and goes on from here: "Back from lunch. Where were we?"
  goes_on: ['(?i)\A[^.!?,\n]{0,40}\b(break|lunch|walk)[.!,;]\s']
  # Here a break is the one in a loop, a switch or a line of text.
  about_code:
    - '(?i)(\b(is|was|be|are|has|have|had|with|see|needs?|add|put|use)|[’'']s) no break'
    - '(?i)\bbreak (statements?|keyword|tag|point|in|after|before|between|at|inside|within|on line|out of)\b|`break'
    - '(?i)\pL:? ["“‘''][^"”\n]*\bbreak\b[^"”\n]*["”’'']|\b(named|called|labell?ed|titled)( \S+){1,4} break\b'
    - '(?i)\b(loop|switch|falls? through)\b[^.!?\n]*\bno break\b|\bbreak\b[^.!?\n]*\bfalls? through\b|\bfalls? through\b[^.!?\n]*\bbreak\b'
    # Something other than the person is to end it: "make the loop end the break", "a button to skip the break".
    - '(?i)\b((make|let) (it|them|users?|(the|an?|this|that|each) \w+)|(the|an?|this|that|each) \w+ (should|must|will|would)|(add|build|write|create) an?( \w+){1,2} to) (skip|end|cancel|stop|ignore|override) (the|this) break\b'
  # These insist where a break is enforced.
  insisting:
    - '(?i)\bI(( (do|really|must|still|absolutely|have to))* insist|[’'']m insisting)\b'
    - '(?i)\b(I|we)([’'']ve| have)?( (really|just|do|still))* (got to|gotta|have to|need to|must)( (really|just))? (finish|continue|keep going|keep working|carry on|get (this|it) done|ship (this|it))( (this|it|that))?( (now|today|tonight|first))?\s*([.,!]|$)'
  # Where a break only reminds, "let's continue" is about the work. Skipping has to name the break.
  the_break: ['(?i)\bbreaks?\b']

facts:
  # Whether the person is there.
  is_sign: event in ["prompt", "active"]
  whole_desk: desk != "unread"
  # The desk was reporting when they were last seen, so its silence means that they left.
  watched: desk == "read" or (desk_seen and minutes_since(desk_seen_at) - session.away_minutes < gap_minutes)
  rest_needs: min(break_minutes, gap_minutes) if watched or leaving else gap_minutes
  is_away: session.away_minutes >= rest_needs
  is_back: is_sign and is_away
  just_left: leaving and minutes_since(prompted_at) < break_minutes
  # They are looking at this window: it had their last prompt, a moment ago.
  looks_here: last_turn == 0 or (last_turn == session.all_turns and minutes_since(prompted_at) < break_minutes)

  # The clock.
  worked: minutes_since(work_began)
  rested: minutes_since(break_began)
  due_after: work_minutes + put_off
  due: worked > due_after
  overdue: worked >= due_after + grace_minutes
  break_in: max(1, ceil(due_after + (grace_minutes if state == "delayed" else 0) - worked))
  ready: session.clock_verified and due and (state == "working" or (state == "delayed" and overdue))
  on_break: state in ["resting", "confirming"]
  break_runs: on_break and rested < break_minutes
  break_is_recent: on_break and rested < break_minutes + (gap_minutes if enforce else 0)
  counts_while_off: is_sign and (not break_is_recent or (is_away and not (enforce and break_runs)))
  late_notice: not told and rested >= late_notice_minutes
  remaining: ceil(break_minutes) if late_notice else max(1, ceil(break_minutes - rested))
  new_day: working_day == "" or (session.away_minutes >= night_minutes and date("") != working_day)
  was_work: not is_away and transition != "returned" and transition != "heeded"
  worked_today: 0 if new_day else worked_before + (session.away_minutes if was_work else 0)

  # What the prompt says.
  critical_now: critical_flow or contains(prompt, critical)
  pleads: >-
    contains(prompt, insist) and not contains(prompt, not_insist) and not contains(prompt, refusal)
    and not contains(prompt, enquiry) and not contains(prompt, about_code)
  urges: contains(prompt, insisting) or (contains(prompt, urge) and not contains(prompt, enquiry))
  insists: pleads or urges or equals(prompt, insist_alone)
  skips: event == "prompt" and pleads and contains(prompt, the_break)
  asked_here: state == "confirming" and asked_in == breaks
  question_closed: asked_in > 0 and not asked_here

  # The controls. Each has to be the whole prompt, courtesies aside.
  only_skips: says_only(prompt, only_insist, courtesy)
  confirms: says_only(prompt, confirm, courtesy)
  asks_break: event == "prompt" and says_only(prompt, break_now, courtesy)
  says_leaving: >-
    event == "prompt" and not enforce and not (offered_meal and equals(prompt, meals))
    and (says_only(prompt, leave, courtesy) or says_only(prompt, leave_for, courtesy))
  will_leave: >-
    not session.switched_off
    and (says_leaving or (event == "prompt" and not enforce and opens_with(prompt, leave_first)))
  says_rested: >-
    event == "prompt" and not enforce
    and (says_only(prompt, had_break, courtesy) or says_only(prompt, had_long_break, courtesy))
  still_leaving: leaving and not says_rested and minutes_since(left_at) < leaving_minutes
  comes_back: event == "prompt" and not enforce and opens_with(prompt, had_break) and contains(prompt, goes_on)
  says_snooze: says_only(prompt, snooze, courtesy, amount, until, snooze_words)
  says_not_yet: says_only(prompt, not_yet, courtesy)
  break_is_near: on_break or snoozed > 0 or break_in <= snooze_minutes
  asks_snooze: >-
    event == "prompt" and (says_snooze or (on_break and says_not_yet)
    or (break_is_near and says_only(prompt, postpone, courtesy, amount, until, snooze_words)))

  # How long a snooze lasts: "snooze 20", "snooze half an hour" or "snooze until 3pm".
  spelt_number: >-
    5 * count(prompt, "five") + 10 * count(prompt, "ten") + 15 * count(prompt, "fifteen")
    + 20 * count(prompt, "twenty") + 30 * count(prompt, "thirty") + 0.5 * count(prompt, half)
    if asks_snooze else 0
  snooze_number: >-
    0 if not asks_snooze
    else number_in(prompt) if number_in(prompt) > 0
    else spelt_number if spelt_number > 0
    else 1 if contains(prompt, hours) or contains(prompt, "minute") else 0
  snooze_unit: 60 if contains(prompt, hours) else 1 / 60 if contains(prompt, seconds) else 1
  names_time: asks_snooze and contains(prompt, until)
  time_in: minutes_until("12:00" if contains(prompt, "noon") else prompt, "") if names_time else 0
  snooze_asked: >-
    max(0, ceil(time_in - max(0, due_after - worked))) if time_in > 0
    else snooze_number * snooze_unit if snooze_number > 0 and not names_time
    else snooze_minutes
  can_snooze: snoozed < snooze_cap_minutes
  snooze_for: min(snooze_asked, snooze_cap_minutes - snoozed)

  # When to speak.
  no_rest_yet: worked < fresh_minutes or (snoozed > 0 and not due) # They have just rested, or said "later".
  may_repeat: not skipped or rested >= repeat_minutes
  may_interrupt: >-
    may_repeat and not is_away and not just_left and not in_danger and (overdue or not in_flow)
    and not session.switched_off
  # A reminder that only rang is still owed to the next window that the person uses.
  starts_on_prompt: event == "prompt" and not session.protected and not says_leaving and (may_repeat or not told)
  reaches_person: event == "active" or (event == "reply" and looks_here) or (desk == "unread" and not watched)
  starts_by_itself: not enforce and may_interrupt and reaches_person
  # Without the desk, a break counts as taken only if it was announced, and all of it went by.
  took_break: is_away or ((told or rang_out) and min(rested, session.away_minutes) >= break_minutes)
  # With the desk, a ring waits for the next touch of the keyboard.
  must_ring: >-
    not notified and (transition == "start" or (ready and may_interrupt and not says_leaving
    and (is_sign or (session.running and not watched))))
  break_is_over: rested >= break_minutes if enforce else took_break
  # Where a break only reminds, it is over for someone who has stayed away.
  must_ring_end: on_break and not break_runs and break_is_over and not rang_end and not leaving and session.running
  between_breaks: worked >= fresh_minutes and not due and break_in > (work_minutes - fresh_minutes) / 4
  check_in_due: >-
    checked_in == 0 or (session.all_turns - checked_in >= check_in_turns if enforce
    else minutes_since(checked_in_at) >= check_in_every_minutes)

messages:
  friendly: "Hey—quick reset might help. Let’s take {break_minutes}."
  firm: "We’ve been going a while. I’m pausing implementation for a short break."
  protective: "This is a long session. I’m enforcing a break to protect quality and your focus."
  noted:
    - when: reply_on_screen
      text: Your request is noted. Code, commands and steps wait until the break is over.
    - text: Your request is noted. Code, commands and steps wait until the break is over. Say "more" then to see them.
  picture:
    - {when: visual == "tree", text: "🌳 "}
    - {when: visual == "coffee", text: "☕ "}
    - {when: visual == "minimal", text: "[ Take {break_minutes} ] "}
    - {text: ""}
  countdown:
    - {when: remaining == 1, text: "{picture}~1 minute remaining"}
    - {text: "{picture}~{remaining} minutes remaining"}
  way_out:
    - {when: can_snooze, text: 'Say "skip the break" to end it, or "snooze" to put it off.'}
    - {text: Say "skip the break" to end it.}
  reminder: "{friendly} The work can go on while you rest. {way_out}"
  break_taken: Your break has begun.
  snoozed_until:
    - when: has_hidden and enforce
      text: Snoozed. The next break is in {break_in} min. Say "more" for what was held back.
    - text: Snoozed. The next break is in {break_in} min.
  last_snooze:
    - {when: not can_snooze, text: "Snoozes add up to {snooze_cap_minutes} min at most."}
    - {text: ""}
  no_snooze:
    - {when: not can_snooze, text: This break cannot be put off any further.}
    - {text: You have just had a break.}
  not_run: The break stopped the call to {session.tool}, so it was not run.
  held_from: 'From the reply to "{clip(prompt, 60)}":'
  ask_override: "A break is currently active. Do you want to override it? (yes/no)"
  skip_noted:
    - {when: due, text: "Break skipped. The reminder returns in {repeat_minutes} min."}
    - {text: "Break ended. The next one is in {break_in} min."}
  not_due: The break is not due for {break_in} min. Say "snooze" to put it off.
  leave_noted: Noted. {duration(min(break_minutes, gap_minutes))} away will count as a break.
  rest_noted: Noted. The next break is in {break_in} min.
  complete: Break complete. Ready when you are.
  check_in: >-
    [TOUCH GRASS CHECK-IN] This has been a long session. Fatigue increases error rates and reduces
    code quality. Consider stepping away for a meaningful break.

  # For a desktop notification.
  ring_due: "{friendly} Time since your last break: {duration(worked)}."
  ring_over:
    - {when: waiting != "", text: "{complete} Waiting for you: {waiting}."}
    - {text: "{complete}"}

  # For the status line.
  status_resting: on a break
  status_over: break over
  status_away: idle {floor(session.away_minutes)}m
  status_due: break due
  status_coming: break in {break_in}m

  # For the model.
  handled: >-
    The user's message was a command to their break timer, which has dealt with it.
    Acknowledge it in a few words, and do nothing else.
  concepts_only: >-
    The user is on a break for about {remaining} more min. Give no code, commands, scripts,
    step-by-step procedures or pseudocode, and do not edit files or run commands. High-level
    explanations, concepts, tradeoffs and non-executable planning are fine. The break notice is
    added for you: do not write one. None of this holds where health or safety is at stake: then
    give all the help that is needed.
  resume: The break is over. Code, commands and steps are welcome again.
  not_your_question: >-
    The user's "yes" answered their break timer's question. It agrees to nothing that you have asked.
  no_tools: >-
    The user is on a break for about {remaining} more min, so edits and commands are paused.
    Do not retry. Say what is left to do, and end your turn. Help with health or safety never waits.

actions:
  begin_break:
    - set: {break_began: now, breaks: breaks + 1, rang_end: false, welcome: false}
    - set: {rang_out: desk == "unread"}
    - set: {session.on_break: true, session.soft_break: not enforce}
  restart_work:
    - set: {work_began: now, break_began: now, session.on_break: false}
    - set: {notified: false, skipped: false, snoozed: 0, put_off: 0}
  announce: [set: {told: true, break_began: now if late_notice else break_began}]
  ring: [request: notify, set: {notified: true, rang: now, rang_here: true}]
  answer_for_model: [request: skip_model, instruct: handled]
  count_work:
    - set: {worked_before: worked_today, working_day: date("") if new_day else working_day}
    - set: {session.day_minutes: worked_today, session.just_rested: not enforce and no_rest_yet}

machine:
  events: [prompt, reply, active, tick]
  states: [working, delayed, resting, confirming]
  initial: working
  transitions:
    - id: end_when_off
      doc: While Pacekeeper is off, an enforced break that no other conversation has ended ends without a word.
      from: [resting, confirming]
      to: working
      when: enforce and session.switched_off and (event == "prompt" or not break_is_recent)
      then: [do: restart_work]
    - id: break_now
      doc: The user asks for a break. One that only reminds runs from here, even after its reminder.
      from: [working, delayed, resting, confirming]
      to: resting
      when: asks_break and not (enforce and break_runs) and not session.switched_off
      then:
        - do: begin_break
        - set: {told: true, notified: true}
    - id: away
      doc: A long gap counts as a break taken.
      from: [working, delayed]
      to: working
      when: is_back
      then: [do: restart_work]
    - id: absent
      doc: The person will read this reply when they come back, so no other pack should suggest rest in it.
      from: [working, delayed]
      to: working
      when: not enforce and event == "reply" and is_away and last_turn > 0 and not session.just_rested
      then: [set: {session.just_rested: true}]
    - id: returned
      doc: A break that only reminds is over when the person is back from it.
      from: [resting, confirming]
      to: working
      when: not enforce and is_sign and took_break
      then:
        - do: restart_work
        - set: {welcome: told or watched or rang_out}
    - id: stay_off
      doc: While Pacekeeper is off, no prompt starts a break or moves one. One that only reminds is skipped.
      from: [working, delayed, resting, confirming]
      to: working
      when: event == "prompt" and session.switched_off
      then: [set: {skipped: skipped or on_break, notified: notified and not on_break, session.on_break: false}]
    - id: corrected
      doc: The user says that they have just had a break.
      from: [working, delayed, resting, confirming]
      to: working
      when: says_rested or comes_back
      then: [do: restart_work]
    - id: snooze
      doc: The user puts off a break that is coming, due or under way.
      from: [working, delayed, resting, confirming]
      to: working
      when: asks_snooze and can_snooze and (break_runs or not on_break or not enforce)
      then:
        - set:
            put_off: max(put_off, worked - work_minutes) + snooze_for
            snoozed: snoozed + snooze_for
            break_began: now
            notified: false
            skipped: false
            session.on_break: false
    - id: skip
      doc: One prompt skips a break that only reminds. The clock goes on.
      from: [working, delayed, resting, confirming]
      to: working
      when: not enforce and skips and (on_break or due)
      then:
        - set: {skipped: true, told: true, notified: false, break_began: now, session.on_break: false}
    - id: worked_through
      doc: The person was there all through a break that only reminds, so it is still due.
      from: [resting, confirming]
      to: working
      when: not enforce and is_sign and rested >= break_minutes and (told or event == "active")
      then:
        - set: {skipped: true, notified: false, session.on_break: false}
    - id: heeded
      doc: The break rang in this window, and there has been no sign for as long as it lasts.
      from: [working, delayed]
      to: working
      when: >-
        not enforce and event == "prompt" and notified and rang_here
        and min(minutes_since(rang), session.away_minutes) >= break_minutes
      then:
        - do: restart_work
        - set: {welcome: true}
    - id: delay
      doc: Critical flow puts the break off, once.
      from: [working]
      to: delayed
      when: event == "prompt" and session.clock_verified and due and not overdue and critical_now and snoozed == 0
    - id: follow_ring
      doc: A reminder that only rang, and was ignored, gets its line here. It is still the same reminder.
      from: [working, delayed]
      to: resting
      when: ready and starts_on_prompt and not may_repeat
      then:
        - do: begin_break
        - set: {notified: true}
    - id: start
      doc: The break starts. An estimated clock never starts one, and nor does a protected prompt.
      from: [working, delayed]
      to: resting
      when: ready and (starts_on_prompt or starts_by_itself)
      then:
        - do: begin_break
        - set: {told: false}
    - id: finish
      doc: An enforced break is over when its time is up.
      from: [resting, confirming]
      to: working
      when: enforce and rested >= break_minutes and (event == "prompt" or (event == "reply" and told))
      then:
        - do: restart_work
        - prepend: complete
        - instruct: resume
    - id: override
      doc: A plain yes to the question cancels an enforced break.
      from: [confirming]
      to: working
      when: event == "prompt" and asked_here and confirms
      then:
        - do: restart_work
        - instruct: resume
    - id: ask
      doc: The user insists in an enforced break, so ask whether they mean it.
      from: [resting, confirming]
      to: confirming
      when: enforce and event == "prompt" and insists
      then:
        - set: {asked_in: breaks}
    - id: decline
      doc: Anything but a plain yes keeps the break.
      from: [confirming]
      to: resting
      when: event == "prompt" and asked_here
      then:
        - set: {asked_in: -1}

rules:
  prompt:
    - id: note_prompt
      doc: Notes where the person is and what they are about, for a reminder that comes by itself.
      when: not enforce or count_day
      then:
        - do: count_work
        - set: {prompted_at: now, last_turn: session.all_turns, prompted_in: breaks, rang_here: false}
        - set: {left_at: now if will_leave else left_at}
        - set: {leaving: will_leave or still_leaving, in_flow: critical_now, in_danger: session.protected}
    - first:
        - id: stay_silent
          doc: While Pacekeeper is off, no prompt is a control.
          when: session.switched_off
          then: []
        - id: on_request
          doc: Answers "break now" in the model's place.
          when: asks_break
          then:
            - say: break_taken
            - say: way_out
            - say: countdown
            - set: {way_out_in: breaks}
            - do: answer_for_model
        - id: on_snooze
          doc: Answers "snooze" in the model's place.
          when: transition == "snooze"
          then: [say: snoozed_until, say: {message: last_snooze, joiner: " "}, do: answer_for_model]
        - id: no_snooze
          doc: Says why there is no snooze.
          when: asks_snooze
          then: [say: no_snooze, do: answer_for_model]
        - id: on_skip
          doc: Answers a bare "skip the break" in the model's place.
          when: transition == "skip" and only_skips
          then: [say: skip_noted, do: answer_for_model]
        - id: early_skip
          doc: Answers it too just before a break.
          when: not enforce and skips and only_skips and break_in <= snooze_minutes
          then: [say: not_due, do: answer_for_model]
        - id: on_leaving
          doc: Answers "brb" or "lunch" in the model's place.
          when: says_leaving
          then: [say: leave_noted, do: answer_for_model]
        - id: on_rested
          doc: Answers "I just had a break" in the model's place.
          when: says_rested
          then: [say: rest_noted, do: answer_for_model]
    - first:
        - id: yes_to_timer
          doc: The question may outlast its break. A yes to it is never consent to what the model has asked.
          when: question_closed and confirms
          then: [instruct: not_your_question, set: {asked_in: -1}]
        - id: forget_question
          when: question_closed
          then: [set: {asked_in: -1}]
    - id: ring_on_prompt
      doc: Asks the host for a bell or a notice, once for each break that comes due.
      when: must_ring and not session.protected
      then: [do: ring]
    - id: verify_clock
      doc: The estimate says that a break is due, so ask the host for the real time.
      when: due and not session.clock_verified and not on_break and not session.switched_off
      then:
        - request: clock
    - id: steer
      doc: Tells the model to keep to concepts.
      when: on_break and enforce and not session.protected
      then:
        - instruct: concepts_only

  active:
    - id: note_desk
      doc: Counts the day's work, and notes that the desk reports. Typing in one window is not the whole desk.
      then:
        - do: count_work
        - set: {leaving: just_left}
        - set: {desk_seen: desk_seen or whole_desk, desk_seen_at: now if whole_desk else desk_seen_at}
    - id: ring_at_desk
      doc: A break is due and the person is at the desk, so remind them now.
      when: must_ring
      then: [do: ring, say: ring_due]

  reply:
    - first:
        - id: remind
          doc: Announces a break that only reminds, once, in a window that the person is using.
          when: not enforce and on_break and not told and not is_away and (looks_here or prompted_in == breaks)
          then: [append: reminder, do: announce]
        - id: welcome_back
          doc: Says that such a break is complete, if the person has just come back from it.
          when: not enforce and welcome and worked < break_minutes and looks_here
          then: [append: complete, set: {welcome: false}]
        - id: hourly_check_in
          doc: Where breaks only remind, a check-in past four hours keeps clear of any other reminder.
          when: >-
            not enforce and session.minutes > check_in_minutes and check_in_due
            and between_breaks and snoozed == 0 and not on_break and looks_here
          then: [append: check_in, set: {checked_in: session.all_turns, checked_in_at: now}]
        - id: friendly
          doc: Announces an enforced break, in the first two hours.
          when: enforce and on_break and not told and session.minutes < firm_minutes
          then: [prepend: friendly, do: announce]
        - id: firm
          doc: Announces an enforced break, from two hours.
          when: enforce and on_break and not told and session.minutes < protective_minutes
          then: [prepend: firm, do: announce]
        - id: protective
          doc: Announces an enforced break, from four hours.
          when: enforce and on_break and not told
          then: [prepend: protective, do: announce]
    - id: way_out
      doc: Says how to leave an enforced break, once in each conversation.
      when: enforce and on_break and way_out_in != breaks and not asked_here
      then:
        - append: way_out
        - set: {way_out_in: breaks}
    - id: guard
      doc: Holds back whatever can be run or followed, and shows the time left.
      when: on_break and enforce
      then:
        - withhold: {kinds: [code, commands, steps, pseudocode], only_work: true, heading: held_from}
        - prepend: noted
        - append: countdown
    - id: question
      doc: Asks whether to override the break.
      when: asked_here
      then:
        - append: ask_override
    - id: check_in
      doc: Past four hours, a reminder every few turns.
      when: enforce and session.minutes > check_in_minutes and check_in_due
      then:
        - append: check_in
        - set: {checked_in: session.all_turns}
    - id: note_meal
      when: not enforce and offered_meal != (contains(reply, meals) and includes(reply, "?"))
      then: [set: {offered_meal: not offered_meal}]
    - id: ring_on_reply
      doc: Rings for a break that this reply finds due.
      when: must_ring and not session.protected
      then: [do: ring]

  tick:
    - id: ring_on_tick
      doc: Rings for a break that comes due between prompts, where the desk gives no signal.
      when: must_ring
      then: [do: ring, say: ring_due]
    - id: ring_end
      doc: Rings when the break is over, for someone who has taken it.
      when: must_ring_end and reaches_away
      then: [request: notify, say: ring_over, set: {rang_end: true}]

  tool:
    - id: ring_on_tool
      doc: Rings for a break that comes due while an agent works.
      when: must_ring
      then: [do: ring]
    - id: tell_of_pause
      doc: A turn that only calls tools has no reply in which to announce the break.
      when: enforce and break_runs and not told and session.tool_kind in ["edit", "run"]
      then: [say: friendly, say: countdown, say: way_out, say: not_run]
    - id: pause_tools
      doc: Code also leaves through edits and commands, so those wait too. Reading goes on.
      when: enforce and break_runs and session.tool_kind in ["edit", "run"]
      then:
        - request: deny_tool
        - instruct: no_tools

  status:
    - first:
        - id: status
          when: break_runs
          then:
            - say: {message: status_resting, joiner: " · "}
            - say: {message: countdown, joiner: " · "}
        - id: status_over
          when: session.running and on_break and break_is_over
          then: [say: {message: status_over, joiner: " · "}]
        - id: status_away
          doc: The next prompt will count this gap as a break taken.
          when: session.running and is_away
          then: [say: {message: status_away, joiner: " · "}]
        - id: status_due
          when: session.running and (ready or (on_break and due))
          then: [say: {message: status_due, joiner: " · "}]
        - id: status_coming
          when: session.running and session.clock_verified
          then: [say: {message: status_coming, joiner: " · "}]
