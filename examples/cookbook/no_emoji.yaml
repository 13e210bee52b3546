version: 1
pack: no_emoji
patterns: {emoji: ['[❌🚫⛔⚠]|(?P<target>\p{Emoji})']}
rules:
  reply:
    - {id: delete, then: [scrub: {phrases: emoji, how: delete}]}
