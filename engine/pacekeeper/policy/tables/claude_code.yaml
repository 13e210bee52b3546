# How the hook treats its host. See policies/tables/agents.yaml.
automatic_prompts: &words {type: list, schema: {type: string, empty: false}}
control_packs: *words
longest_task_minutes: {type: number, min: 0}
more_line: &line {type: string, empty: false, maxlength: 200}
unshown_line: *line
file_line: *line
masked_line: *line
standing_line: *line
lapsed_line: *line
unsent_line: *line
continued_line: *line
again_line: *line
denied_line: *line
skipped_line: *line
notice_terminals: *words
journal: {type: boolean}
pause_minutes: {type: number, min: 1, max: 1440}
longest_break_minutes: {type: number, min: 0}
window_hours: {type: number, min: 0}
question_tools: *words
watch_minutes: {type: number, min: 0}
look_seconds: {type: number, min: 0.01, max: 60}
keep_days: {type: number, min: 0.001, max: 36500}
last_good_line: *line
shown_secret_line: *line
break_length: *line
break_gap: *line
break_reminds: *words
break_by_silence: *words
break_begun: *words
break_taken: *words
break_skipped: *words
break_put_off: *words
