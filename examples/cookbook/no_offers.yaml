version: 1
pack: no_offers
patterns:
  offers: ['Would you like|Do you want|(Just l|L)et me know([.!]| if you(.d like| would like| want| need any| have any))']
rules:
  reply:
    - {id: drop, then: [scrub: {phrases: offers, where: closing}]}
