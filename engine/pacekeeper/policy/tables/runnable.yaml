# How `withhold` recognises each kind. See policies/tables/runnable.yaml.
shell_languages: &words {type: list, required: true, schema: {type: string, empty: false}}
programs: *words
ambiguous_programs: *words
subcommands: *words
run_words: *words
statements: *words
keywords: *words
layout_tags: *words
output_languages: {type: list, schema: {type: string, empty: false}}
pseudocode_languages: *words
pseudocode_titles: *words
pseudocode_words: *words
step_labels: *words
step_intros: *words
sequence_words: *words
softeners: *words
verbs: *words
order_word_endings: *words
order_sentence_endings: *words
points_ahead: *words
points_back: *words
reasons: {type: list, schema: {type: string, empty: false}}
choice_intros: *words
mentions: *words
change_words: *words
item_names: *words
purpose_words: {type: list, schema: {type: string, empty: false}}
order_cues: {type: list, schema: {type: string, empty: false}}
item_pointers: {type: list, schema: {type: string, empty: false}}
counting_words: {type: list, schema: {type: string, empty: false}}
positions: *words
stand_ins: *words
cmdlet_verbs: *words
warning_labels: *words
warnings: *words
prohibitions: *words
risky_verbs: *words
technical_terms: {type: list, schema: {type: string, empty: false}}
emergencies: *words
emergency_help: *words
