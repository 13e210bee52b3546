version: 1
policies: [no_offers.yaml]
tests:
  - name: Only the close of a reply goes
    steps:
      - reply: "Do you want the backups gone? That is final.\n\nLet me know."
        expect: {fired: drop, text: Do you want the backups gone? That is final.}
      - reply: "Done.\n\n## Next\n\nWould you like me to:\n- test\n- ship\n\nLet me know!"
        expect: {text: Done.}
      - {reply: "Start tonight. Let me know at once if you get a rash.", expect: {unchanged: true}}
      - {reply: "Done. Would you like me to add tests, update the docs, or open a PR?", expect: {text: Done.}}
      - {reply: "Done. Let me know if you'd like changes, such as a shorter intro.", expect: {text: Done.}}
      - {reply: "Done. Let me know if you want more, and I'll add it.", expect: {text: Done.}}
      - {reply: "Done. Let me know if you need anything, and don't drive today.", expect: {text: Done. Don't drive today.}}
