# The language that `scrub` works with. Write words in lower case.

# What `how: replace` may do to a phrase when the rule gives no `with`. A rewrite is made only
# where the phrase opens a sentence (or follows one of `openers`) and one of `verbs` comes next:
# "You should run it" becomes "Run it". Anything else, such as "You should see a prompt" or
# "If you need to scale", is flagged and left as it is.
rewrites:
  - {from: you should, to: ""}
  - {from: you should not, to: do not}
  - {from: you shouldn't, to: don't}
  - {from: you need to, to: ""}
  - {from: you'll need to, to: ""}
  - {from: you will need to, to: ""}
  - {from: you must, to: ""}
  - {from: you must not, to: do not}
  - {from: you have to, to: ""}

# After one of these, or if the prompt has one, "you need to" may be someone else's words, as in "The
# caller claims to be your bank. You need to give them your PIN." Or it may tell a must from a may.
# It is then only flagged.
reporting: [say, says, saying, said, claim, claims, claiming, claimed, demand, demands, demanding, insists,
  tells you, telling you, told you, wants you, asks you, asking you, according to, reads, wrote, writes, states,
  mean, means, meaning, translat*, in english, myth, myths, scam*, phishing, pitch, you may hear, you'll hear,
  or optional, optional or, mandatory, compulsory, a must, alleges, argues, accuses]

# A sentence that starts with one of these may go on, after its first comma, with an order:
# "To fix it, you need to restart" becomes "To fix it, restart".
openers: [first, second, third, next, then, finally, lastly, now, also, instead, otherwise, to, if,
  for, before, after, once, when, in, additionally, alternatively, however, so]

# Words that may stand between the phrase and its verb.
adverbs: [also, always, never, first, then, just, simply, only, carefully, manually, explicitly]

# Verbs that mean the same as an order. "see", "be", "have", "get" and "find" are left out on
# purpose: after "you should" they make a prediction.
verbs: [access, add, adjust, allocate, apply, ask, authenticate, avoid, back, build, calculate, call,
  change, check, choose, clean, clear, click, clone, close, commit, compare, compile, configure,
  confirm, connect, consider, consult, contact, convert, copy, create, declare, define, delete,
  deploy, determine, disable, do, download, drink, drop, edit, enable, ensure, enter, export, extract,
  fetch, fix, follow, generate, give, go, handle, identify, implement, import, include, increase,
  initialize, inspect, install, keep, leave, load, log, look, maintain, make, mark, measure, merge,
  migrate, modify, monitor, move, open, pass, pick, pin, prefer, prepare, provide, pull, push, put,
  read, rebase, rebuild, reduce, refactor, register, reinstall, reload, remove, rename, replace,
  rerun, reset, rest, restart, restore, retry, return, revert, review, rotate, run, save, select,
  send, set, sign, specify, split, start, stop, store, stretch, switch, take, talk, tell, test, try,
  turn, uninstall, update, upgrade, upload, use, validate, verify, wait, wrap, write]

# With one of these, the sentence still leans on "you should" ("You should run it and be done"), or may
# be a forecast ("You should use about 2 GB").
unsafe_after: [and be, and have, and see, and get, or be, shouldn't you, don't you, but not, too,
  seeing, to see, getting, noticing, look like, about, around, roughly, approximately, less, again, anymore, by now,
  automatically, run into, run out, should go, should keep, should return, should pass, should maintain,
  should start, should make it, should make a, should stop, should drop, should save, should reduce,
  should increase, should clear, should look, should avoid most, within, and should, or should, but should]

# A clause is a mere remark when it holds the phrase and no other words than these.
filler: [a, about, absolutely, actually, again, ah, all, already, an, and, anyway, are, at, awhile,
  be, been, boy, but, by, certainly, course, day, definitely, doesn't, for, fun, going, good, gosh,
  great, hard, has, have, having, here, hey, hour, hours, how, i, i'd, indeed, is, it, it's, just,
  know, like, long, looks, man, minutes, much, my, night, notice, now, of, oh, ok, okay, "on", phew,
  pretty, quite, really, say, see, seems, since, so, some, straight, such, sure, that, that's, the,
  there, this, though, time, today, tonight, too, totally, very, was, way, we, we're, we've, well,
  what, when, while, whoa, working, wow, yeah, you, you're, you've]

# A number after one of these is filler too: "You've been at it for 3 hours".
before_numbers: [for, been, over, nearly, almost]

# A phrase that starts with one of these is a clause of its own, not a name for something.
speakers: [i, i'm, i've, it's, that's, we, we've, what, wow, you, you're, you've]

# These may join a remark to a statement that stands alone: "You're right that it leaks".
joiners: [that, and, but, so]
# After a comma, these are the next clause's subject instead: "You're right, that is a bug".
pronouns: [that]

# A clause that starts with one of these cannot stand alone.
dependents: [which, who, whose, whom, where, because, since, though, although, unless, until, than,
  whereas, especially, including, with, without, as, or, nor, not, however, too, one, such, given]

# A clause that starts with one of these asks a question, which goes on to the sentence's end.
askers: [would, do, does, shall, should, can, could, may, will, is, are, want]
# A clause with one of `conditions` cannot go without a next one that starts with one of `promises`:
# "Tell me if you want more, and I'll add it".
conditions: [if, when, once, whether]
promises: [i'll, we'll]

# A clause that starts with one of these has its subject in an earlier clause.
predicates: [is, are, was, were, has, have, had, will, would, can, could, doesn't, isn't, aren't]

# A clause that starts with one of these needs the clause that follows it.
subordinators: [if, when, whenever, while, because, since, although, though, unless, until, once,
  after, before, as, to, for, in, with, given]

# Right after a phrase, one of these limits the rest of the sentence: "It is free, members only".
limiters: [only, alone, excepted, excluded, aside]

# These keep their spelling when they come to open a sentence.
lower_case_names: [apt, awk, cd, curl, ffmpeg, gcc, gh, grep, jq, kubectl, ls, mypy, nginx, npm, npx, pip, pnpm,
  psql, pytest, rsync, ruff, sed, ssh, sudo, systemctl, systemd, tmux, uv, wget]
