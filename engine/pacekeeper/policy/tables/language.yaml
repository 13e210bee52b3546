# One language. See policies/languages/es.yaml.
language: {type: string, required: true}
name: {type: string, required: true}
letters: {type: string, empty: false}
common: {type: list}
before_ordinals: {type: list}
abbreviations: {type: list}
packs:
  type: dict
  valuesrules:
    type: dict
    schema: {messages: {type: dict}, phrases: {type: dict}, patterns: {type: dict}}
reading:
  type: dict
  schema: {wording: {type: dict}, prompts: {type: dict}, cues: {type: dict}, signs: {type: dict},
    alarms: {type: dict}, words: {type: dict}}
runnable: {type: dict}
