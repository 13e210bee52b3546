# The profile that `pacekeeper setup` writes, and what it says of it.
profile: |
  # Your Pacekeeper profile. Every agent and command reads it, and an edit applies at once.
  # To change a setting, take the "# " off its line, or run: pacekeeper set work_minutes 50
  extends: daily

  params:
    touch_grass:
      # work_minutes: 60 # a break is due after this much work
      # break_minutes: 5 # how long a break lasts
      # enforce: false # true also holds back code, edits and commands in a break
    answer_first:
      # revise: true # false never spends a second request on shortening a reply
      # end_of_day: "22:30" # from then on, a line each hour says the time

  # To add a pack, write a line like this one. A plain list would replace the packs of `daily`.
  # policies: {add: [jester]}

# `pacekeeper set` lists these first, and takes their short names to mean them.
common_settings: [touch_grass.work_minutes, touch_grass.break_minutes, touch_grass.enforce,
  answer_first.revise, answer_first.end_of_day]

one_clock: |
  With this profile your agents share one clock. `pacekeeper status` shows it.

no_clock: |
  Your profile gives each conversation its own clock. For one clock across agents, with reminders
  of breaks, give it this line, in place of any other `extends`: extends: daily

cost: |
  Revising costs tokens, and `daily` turns it on: when a reply runs long, your agent's own model is
  asked for a short form. That is one more request, with the conversation as its input, on your
  plan or key. To turn it off: pacekeeper set revise false

desk: |
  While a session runs, Pacekeeper reads how long ago you last used the keyboard or mouse, so that
  it can tell work from a break. It keeps only times, never what you type. To turn that off:
  pacekeeper set watch_desk false

remains: |
  What Pacekeeper stored remains: your latest prompts, hidden text, intents and the journal of your
  days. It is in {folder}, or in a store that you chose.
  To erase it: pacekeeper forget
  The backups beside each settings file remain too, as does a decision log if you kept one.
