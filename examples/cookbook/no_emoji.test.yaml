version: 1
policies: [no_emoji.yaml]
tests:
  - name: Emoji go, and leave no stray marks
    steps:
      - reply: Done 🎉! Ship 🚀 🚀 it (👍). 🎉
        expect: {fired: delete, text: Done! Ship it.}
      - {reply: "❌ Take with alcohol. See [🔗](https://example.org).", expect: {unchanged: true}}
