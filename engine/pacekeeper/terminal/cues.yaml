# The packs that a side-car loads when none of the profile's has a rule for `tick`.
usual_packs: [jester]
# These have such a rule, but for something else.
without_tips: [touch_grass]
