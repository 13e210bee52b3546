# The language that `scrub` works with. See policies/tables/rewrites.yaml.
rewrites:
  type: list
  required: true
  schema:
    type: dict
    schema:
      from: {type: string, required: true, empty: false}
      to: {type: string, required: true}
openers: &words {type: list, required: true, schema: {type: string, empty: false}}
reporting: &optional {type: list, schema: {type: string, empty: false}}
limiters: *optional
askers: *optional
conditions: *optional
promises: *optional
adverbs: *words
verbs: *words
unsafe_after: *words
filler: *words
joiners: *words
dependents: *words
subordinators: *words
before_numbers: *words
speakers: *words
predicates: *words
pronouns: *words
lower_case_names: *words
