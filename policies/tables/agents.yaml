# How the hook treats every agent. To change a key, write it in a file named agents.yaml in your
# Pacekeeper config folder, or in one named for a single agent, such as claude_code.yaml. Keys that
# you leave out stay as they are here.

# The agent sends prompts that open so by itself, so they do not count as turns.
automatic_prompts: []

# These packs skip the model only to answer a control, which Claude Code's hooks leave in the
# conversation. A prompt that any other pack stops never reaches the model.
control_packs: [session, touch_grass]

# A turn's tips stop after this long, in case its end is never reported.
longest_task_minutes: 60

# A due break is a desktop notice in these terminals, named by $TERM_PROGRAM, and a bell elsewhere.
notice_terminals: [iTerm.app, WezTerm, ghostty]

# How long conversations, the journal and held text are kept after their last change.
keep_days: 30

# The desk is read this often, until the session ends or no agent has been used for this long.
look_seconds: 10
watch_minutes: 180

# For `pacekeeper today`, the hooks keep the times of your work and breaks, and your intents.
# For `pacekeeper status --all`, they keep each window's project and the opening of its last prompt.
journal: true
# A window is listed for this long, and waits for you once it has called one of these tools.
window_hours: 12
question_tools: [AskUserQuestion, ExitPlanMode, request_user_input, ask_user, question]
# The params that say how long a break lasts, and how long a gap counts as one.
break_length: touch_grass.break_minutes
break_gap: touch_grass.gap_minutes
# Without their pack, a gap this long is a break. Longer than the second, it is time off.
pause_minutes: 15
longest_break_minutes: 180
# The rules and transitions that tell of a break.
break_begun: [touch_grass.start, touch_grass.break_now]
break_taken: [touch_grass.finish, touch_grass.away, touch_grass.heeded, touch_grass.returned, touch_grass.corrected]
break_skipped: [touch_grass.override, touch_grass.skip, touch_grass.worked_through]
break_put_off: [touch_grass.snooze]
# These know only that one conversation was silent.
break_by_silence: [touch_grass.away]
# These have judged by what you did. Any other break that you prompted through counts as skipped.
break_reminds: [touch_grass.returned, touch_grass.corrected, touch_grass.skip, touch_grass.worked_through]

# Closes a text that is longer than the agent takes from a hook.
more_line: Say "more" for the rest.
# Opens text that was held back for shaping, when the end of its message never came.
unshown_line: "This part of the last reply was not shown:"
# Comes before the name of a file that holds what did not fit.
file_line: "The whole text is in:"
# Comes before a prompt that a rule has masked, where the agent cannot send the masked one.
masked_line: >-
  Not sent: {rules} masks part of this prompt, and Pacekeeper cannot change a prompt here.
  You can send it like this:

# For the model. Instructions are sent when they change, with the first of these after them.
standing_line: These notes from Pacekeeper replace its earlier ones, and hold for every reply until it sends others.
lapsed_line: Pacekeeper's earlier notes on how to reply no longer hold.
# A state that is longer than the agent takes from a hook comes in parts, with the next calls.
unsent_line: The rest of these notes follows with your next tool call or the user's next message.
continued_line: '(Part {number} of "{title}")'
# Opens a request for a revision that is much like the last one, of which only the new lines follow.
again_line: Rewrite your last reply, as you were asked to last time.
# The reason for a denial, where its rule gives none.
denied_line: A rule in the user's Pacekeeper policy forbids this call. Do not retry it.

# Shown where a rule keeps a prompt from the model and says nothing itself.
skipped_line: A rule in your Pacekeeper policy kept this prompt from the model.
# Shown when a policy no longer loads.
last_good_line: The last policy that loaded stays in force.
# Shown under a reply that the agent has shown already, where a rule would have masked part of it.
shown_secret_line: The reply above shows text that {rules} would have masked. This agent does not let a hook change a reply.
