version: 1
pack: circling
facts:
  asked: repeats(90, 0.6) + 1
messages: {seen: "Noticed: {asked} questions like this one in 90 minutes."}
rules:
  prompt:
    - {id: notice, when: asked >= 3 and word_count(prompt) > 2, then: [append: seen]}
