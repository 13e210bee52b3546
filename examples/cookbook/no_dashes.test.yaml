version: 1
policies: [no_dashes.yaml]
tests:
  - name: A dash becomes a comma
    steps:
      - reply: It works — mostly—so far.
        expect: {fired: commas, text: "It works, mostly, so far."}
      - reply: "> Less is more.\n> — Anon"
        expect: {unchanged: true}
      - {reply: Москва — столица., expect: {unchanged: true}}
      - {reply: Take 1—2 tablets., expect: {unchanged: true}}
      - {reply: It shipped in 2019—a good year., expect: {text: "It shipped in 2019, a good year."}}
      - {reply: Use `--force` — it skips the check., expect: {text: "Use `--force`, it skips the check."}}
