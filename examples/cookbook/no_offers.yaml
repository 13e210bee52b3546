version: 1
pack: no_offers
patterns:
  offers: ['Would you like|Do you want|Let me know([.!]| if you(.d| would) like| if you want)']
rules:
  reply:
    - {id: drop, then: [scrub: {phrases: offers, where: closing}]}
