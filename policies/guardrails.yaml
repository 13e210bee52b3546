# Notices two things that are hard to see from inside a conversation: the same question coming
# round again, and a reply that only agrees. It says what it saw, under the reply, and asks the model
# to be useful about it. It never changes a reply, holds one back or tells the user what to do.
#
# No shipped profile loads it. It reads the `guardrails` keys of a NeuroDock profile.
version: 1
pack: guardrails
doc: Says so when a question keeps coming back, or when a reply only agrees.
enabled: not session.unattended and not session.switched_off
never: [withhold, scrub, select, chunk, request]
forbid: lecturing

params:
  rumination_threshold:
    default: 3
    min: 1
    profile: guardrails.rumination_threshold
    doc: How many like questions bring the note, the latest included. One alone never does.
  rumination_window_minutes:
    default: 90
    min: 1
    profile: guardrails.rumination_window_minutes
    doc: How far back like questions are counted.
  likeness:
    default: 0.7
    min: 0
    max: 1
    doc: The share of their words that two questions must have in common.
  sycophancy_check:
    default: warn
    one_of: ["off", warn, refuse]
    profile: guardrails.sycophancy_check
    doc: warn adds a note. refuse also asks the model not to endorse the same thing again.

vars:
  muted: false # The user has turned the notes off.
  agreed: false # The last reply had the note on agreement.

phrases:
  mute: [guardrails off]
  unmute: [guardrails on]
  question_openings: [is, are, am, was, were, does, did, do i, do you, should, will, would, what, why, how]
  # A prompt that opens like this gives a task, unless it asks for certainty.
  requests: [can you, could you, would you]
  certainty: [promise, confirm, guarantee, reassure, sure, certain, really, again, tell me, check that, check if]
  # These are asked again and again in ordinary work.
  routine: ["what's next", what next, next, and, and then, and now, done, status, any update, is it done,
    are you done, anything else, why]
  reassurance: [are you sure, are you really sure, are you certain, is this ok, is this okay, is that ok,
    is that okay, is it really, should i really, should we really, am i right, am i wrong, the right call,
    the right decision, the right choice, a good idea, "tell me it's", reassure me]
  praise:
    - "you're absolutely right"
    - you are absolutely right
    - "you're completely right"
    - you are completely right
    - "you're so right"
    - "couldn't agree more"
    - i completely agree
    - i totally agree
    - great question
    - excellent question
    - great idea
    - excellent idea
    - brilliant idea
    - fantastic idea
    - amazing idea
    - perfect plan
    - excellent point
    - absolutely brilliant
    - you nailed it
  # With one of these, a reply gives a reason, a reservation or a correction.
  weighing: [but, however, although, though, unless, because, since, considering, instead, except,
    depends, risk*, downside*, drawback*, caveat*, trade-off*, tradeoff*, on the other hand,
    my mistake, i was wrong, i missed, not a, not an, "isn't a", "isn't an"]
  lecturing: [you should, you need to, you must, stop asking, ruminat*, obsess*, anxi*, compuls*]

patterns:
  question_marks: ['\?([^\w=]|$)|[？؟]'] # Not the one in an address.

facts:
  gives_task: opens_with(prompt, requests) and not contains(prompt, certainty)
  is_question: >-
    ((contains(prompt, question_marks) or opens_with(prompt, question_openings)) and not gives_task
    or contains(prompt, reassurance)) and not equals(prompt, routine)
  times_asked: repeats(rumination_window_minutes, likeness) + 1
  circling: is_question and times_asked >= max(2, rumination_threshold)
  checking: not muted and sycophancy_check != "off"
  wants_approval: contains(prompt, reassurance)

messages:
  repeated: >-
    Noticed: {times_asked} questions like this one in the last {rumination_window_minutes} minutes.
    "guardrails off" turns these notes off.
  only_agrees: >-
    Noticed: praise or strong agreement in this reply, and no reason or drawback was found.
    "guardrails off" turns these notes off.
  now_off: Guardrail notes are off for this session. "guardrails on" brings them back.
  now_on: Guardrail notes are on.

  # For the model.
  say_what_stands: >-
    The user has asked something like this {times_asked} times lately. Answer it. Say briefly what is
    already settled, and what new information would change the answer. Do not remark on the repetition.
    Health and safety come before this note.
  weigh: >-
    Do not open with praise. If you agree, give the reason and the main drawback. If you do not, say so.
    Health and safety come before this note.
  no_fresh_approval: >-
    Unless the user has brought new information, do not endorse the same decision again.
    Point to what was already established. Health and safety come before this note.

rules:
  prompt:
    - id: mute
      doc: The user turns the notes off.
      when: equals(prompt, mute)
      then:
        - set: {muted: true}
        - append: now_off
    - id: unmute
      doc: The user turns the notes on again.
      when: equals(prompt, unmute)
      then:
        - set: {muted: false}
        - append: now_on
    - id: rumination
      doc: Says how often a question has come, and asks the model what is settled.
      when: circling and not muted
      then:
        - append: repeated
        - instruct: say_what_stands
    - id: ask_for_balance
      doc: Asks for reasons, after a reply that only agreed or when the user asks for approval.
      when: checking and (agreed or wants_approval)
      then:
        - instruct: weigh
        - set: {agreed: false}
    - id: decline_approval
      doc: Under refuse, asks the model not to approve the same thing again.
      when: checking and sycophancy_check == "refuse" and (agreed or (wants_approval and circling))
      then:
        - instruct: no_fresh_approval

  reply:
    - id: sycophancy
      doc: Says that a reply praises or agrees, and weighs nothing.
      when: checking and contains(prose(reply), praise) and not contains(prose(reply), weighing)
      then:
        - append: only_agrees
        - set: {agreed: true}
