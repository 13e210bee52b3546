# How `lead`, `chunk` and `fit` read a draft. docs/replies.md explains each part.
#
# A cue is whole words, whatever their case and punctuation. (a|b|) offers alternatives. ^ ties a cue
# to the start of a sentence and $ to its end. # stands for a number in digits, and … for up to four
# words. Code, links and quotations never count.
#
# A copy of this file may leave out any key, and then gets the shipped one.

# What Pacekeeper itself writes in English. Of two forms, the first is for a count of one. The files in
# policies/languages/ add their wording and cues. A reply in any other language is never cut.
wording:
  default:
    fold: More detail
    more: Say "more" for the rest.
    goes_on: (...)
    not_shown: "Not shown: {things}."
    joiner: ", "
    items: [1 more item, "{count} more items"]
    steps: [1 more step, "{count} more steps"]
    rows: [1 more row, "{count} more rows"]
    parts: [1 more section, "{count} more sections"]
    paragraphs: [1 more paragraph, "{count} more paragraphs"]
    lists: [a list of 1 item, "a list of {count} items"]
    other_lists: [a list, "{count} lists"]
    tables: [a table, "{count} tables"]
    code_lines: [1 line of code, "{count} lines of code"]
    formulas: [a formula, "{count} formulas"]
    text_in_fold: "The text that you asked for ({count} words) is whole in the full reply."
    code_whole: "The code ({count} lines) is whole in the full reply."
    longer: Part of a longer reply.
    from_reply: "From the full reply:"

# The numbers that decide what is shown, beside a pack's own limits.
amounts:
  opening_sentences: 5 # How far into a draft the line may be, past interjections and announcements.
  telling_words: 7 # An announcement of this many words says what is delivered.
  bare_words: 3 # A line of at most this many words takes the next sentence along, if that fits.
  head_words: 5 # An item can be shown by its first sentences, once they have this many words.
  bullet_words: 18 # Chosen prose starts a new bullet after this many words.
  note_words: 8 # Room that is kept for saying what is not shown.
  name_words: 8 # A missing section or item is named, if its name has at most this many words.
  naming_words: 24 # The most words that go on such names.
  wrap_from: 0.5 # A long line wraps at a clause, if one ends past this share of the limit.
  verse_lines: 4 # A draft that opens with this many short lines in one paragraph is a poem.
  verse_chars: 60
  takeaway_words: 45 # Room for a recommendation or a stated cause, ahead of the opening.
  catch_words: 60 # Room for catches, ahead of that.
  catch_points: 3 # The points, by `signs`, that make a sentence a catch.
  channel_catches: 2 # How many catches may take a message past its channel's ideal length.
  catch_blocks: 12 # In the middle of a longer draft, a catch would speak of what is not in view.
  edge_blocks: 3 # There it is sought in this many blocks at each end.
  case_sentences: 2 # An "If ..." is shown with each of this many sentences after it.
  doubt_words: 350 # Up to here, `hearsay` and `depends` keep a draft whole. A longer one is a survey.
  own_case_words: 50 # A longer prompt shares words with a reply's titles by chance.
  kept_share: 0.3 # A written form has kept a warning if it has this share of its longer words.
  look_ahead_chars: 1500 # How far Tier A looks for a marked conclusion. A stream may wait that long.
  program_share: 0.5 # A draft with more than this share of code is never summed up by a model.
  label_share: 0.5 # Nor is one whose code stays in view, if what it needs takes this share of the words.
  known_share: 0.5 # Each sentence of a short form has this share of its stems in the prompt or the draft.
  least_share: 0.1 # A text that was asked for, rewritten for a channel, fills this share of the length that was asked for.
  small_count: 3 # A short form may count up to here in words, as in "the three causes".
  letter_share: 0.01 # A wording is used once more than this share of a reply is in its `letters`.
  common_share: 0.05 # The same for `common` words.
  telling_signs: 3 # How many different `common` words prove a language. In a prompt, one fewer do.
  prompt_share: 0.12 # A prompt needs more than this share of such words among its different ones.
  few_words: 60 # With fewer different words, all in ASCII, a reply is taken to be in the default language.

# What a model is asked in a revision, by `chunk`, by `fit` and by a rule's own `revise`. A line whose
# slot is empty is left out. An agent that has the prompt and the draft gets no paragraph with those.
request: |
  Write a short form of your last reply for a tired reader, who can still open it.
  First line: the answer itself, or what was delivered, as one sentence well under {chars} characters.
  The reader already has its first line, so go on from there: {line}
  Then at most {bullets} lines that start with "- ". At most {words} words in all, in the reply's language.
  Keep every failure, all that was not verified, and each warning, required action and question, asked as a question.
  The reply's code blocks ({code}) are shown under your text, so do not repeat them.
  Use the reply's own words. A new number, name, code or link is refused, and so is a new claim that tests pass.
  Never write {forbidden}.
  Say if more steps or items are in the full reply. Leave out nothing on health or safety. Write nothing else, and use no tool.

  The message that you answered:
  <message>
  {prompt}
  </message>

  Your last reply:
  <draft>
  {draft}
  </draft>
fit_request: |
  Your last reply is too long to send. Write it again in about {aim} characters, and never more than {limit}.
  Put the answer first, in the reply's language. Use simple Markdown, with no tables or HTML.
  If it is a text that was asked for, such as a post, give a shorter version of that text.
  Keep every failure, all that was not verified, and each warning, required action and question, asked as a question.
  Say if more steps or items are in the full reply. Leave out nothing on health or safety.
  Use the reply's own words. A new number, name, code or link is refused, and so is a new claim that tests pass.
  Write nothing else, and use no tool.

  The message that you answered:
  <message>
  {prompt}
  </message>

  Your last reply:
  <draft>
  {draft}
  </draft>
rule_request: |
  {message}
  Write your last reply again with that in mind. Give the whole new reply and nothing else.
  Leave out nothing on health or safety.

  The message that you answered:
  <message>
  {prompt}
  </message>

  Your last reply:
  <draft>
  {draft}
  </draft>

# What the prompt asks for.
prompts:
  calculate:
    - how (many|much|long|old|far|fast)
    - (calculate|compute|solve|evaluate|simplify|determine|estimate|probability|remainder)
    - (find|what is|what's) the (value|area|total|sum|number|length|smallest|largest|least|minimum|maximum)
    - (find|what is|what's) the … (digit|interval|volume|distance|mean|average|integral|derivative)
  compose:
    - (write|draft|compose|craft|create|generate|make|give|tell|rewrite|re write|continue|pen|need|want|implement|build|show|provide|convert|turn|develop)
    - (put together|come up with|prepare|whip up)
    - ^(a |an |)(short |quick |)(linkedin post|blog post|cover letter|email|poem|tweet) (about|for|to|announcing)
  piece:
    - (poem|poems|haiku|sonnet|limerick|song|lyrics|rap|verse|story|tale|fable|novel|chapter|scene)
    - (letter|email|e mail|essay|speech|toast|monologue|dialogue|dialog|screenplay|joke|eulogy|paragraph)
    - (blog post|article|tweet|press release|cover letter|greentext|movie review|concert review|fanfic|podcast)
    - (commit message|pr description|pull request description|release notes|changelog entry|slack message|linkedin post|linkedin comment|linkedin update|a post|a short post|this post|my post|a caption|a text message|a message to|a reply to|bio|abstract|announcement)
  # A question that "Certainly." answers, unless it is `open` too.
  polar:
    - ^(so |and |but |ok |then |)(is|are|was|were|am|does|did|will|would|should|shall|has|can|could|may|must|isn't|aren't|doesn't|won't)
    - (do|can|could|should|will|must|am|have) (i|we)
    - (do|are) (you|they)
    - (is|does|will) (it|this|that|there)
    - (right|correct)$
    - (tell me|check|know|wonder|wondering|ask|sure) (if|whether)
    - ^(please |can you |could you |)confirm
  open:
    - (what|why|how|where|which|who) … (do|can|could|should|will|must|am|have|are|is|does)
    - &favour ^(can|could|would|will) you
  # "Certainly." may be the only answer to a favour, unless the reply itself is the favour.
  favour: [*favour]
  tell:
    - ^(can|could|would|will) you (please |)(explain|tell|show|help|write|give|list|describe|summarize|summarise|walk|create|make|provide|suggest|check|look|review|fix|find|draft|rewrite|generate|compare|break|elaborate|clarify|recommend)
  # A question that "Excellent." or "Good." may answer.
  rating: [(rating|grade|mark|score|condition|quality)$, how (did|am) i (do|doing), how (is|was) (my|the|it)]
  # It is about a piece of writing, and does not ask for one.
  review: ['^(please |can you |could you |)(check|review|critique|rate|analyze|analyse)']
  translate:
    - ^(please |can you |could you |)(translate|proofread|paraphrase|rephrase|reword)
    - ^(please |can you |could you |)(rewrite|polish) (this|it|the following) (so it sounds|to sound|to be more|in a … tone)
    - ^(please |can you |could you |)(fix|correct) (the|my) (punctuation|spelling|grammar)
    - ^how (do|would) (i|you) say
  # It passes on someone's words. The reply may repeat them before it judges them.
  hearsay:
    - (says|claims|claimed|insists|reckons|swears|told me|told us|tells me|telling me|emailed me|wrote to me|texted me)
    - (he|she|they|someone|guy|my|our|the|a) … (said|saying)
    - (is it true|is that true|is this true|is he right|is she right|are they right|legit|a myth|a scam|myths|misconceptions|true or false)
    - (i|i've|i have) (heard|read that|saw on|saw that|been told|was told)
    - (got|received) (a|an|this) (letter|text|email|message|call|notice)
  # It tells of its writer, so that a word in it may say which of the reply's cases is theirs.
  own_case:
    - ^(i'm|i am|i have|i've|i only|i live|i work|i bought|i got|i made|i signed|i use|we're|we are|we have|we've|mine)
    - (^my|^our) … (is|are|has)
    - ^(it's|she's|he's|they're|bought|got)
  # With `compose`, it asks for code.
  program:
    - (code|script|program|function|class|query|regex|snippet|macro|formula|component|command|config|dockerfile|makefile|test|tests|app|api|endpoint|page|algorithm|implementation)

# The roles that a sentence can have.
cues:
  # A whole sentence that says nothing.
  interjection:
    - ^(sure|certainly|absolutely|of course|ok|okay|alright|great|good|excellent|perfect|awesome|nice|hmm|sure thing|got it|understood)$
    - ^(great|good|excellent) (question|catch|point|idea|call|news)$
  # An interjection that says yes, where the prompt asked yes or no.
  affirms: [^(sure|certainly|absolutely|of course|sure thing|perfect|excellent)$]
  rates: [^(good|great|excellent|perfect|ok|okay|alright)$]
  # Talk about answering.
  preamble:
    - ^(let me|let's|let us|now let me|now let's|i'll|i will|we'll|we will|i'm going to|allow me)
    - ^(i'd|i would|i'm|i am) (be |)(happy|glad|delighted|here to help|excited)
    - ^(happy to|glad to|thanks|thank you|i apologize|my apologies|apologies|i can help|i can certainly)
    - ^(that's|that is|this is|what) (a|an) (great|good|excellent|interesting|fascinating|fun|really|very|fantastic|classic)
    - ^(great|good|excellent|interesting) (question|questions|catch|point|points|idea|call|observation|observations)
    - and i (apologize|apologise)
    - ^(you're|you are) (aiming|looking|asking|trying)
    - ^(it's|it is) (great|awesome|wonderful) (that|to)
    - ^(now i|i now) (understand|see|have|can)
    - ^(you're|you are) (absolutely |)right to
    - (i can now|now i can) (explain|see|answer)
    - ^i want to (be sure|make sure)
    - ^(that|this) explains
    - ^(that|this) (failure |behavior |error |)makes sense
    - ^i understand
    - ^(i see|i see now|agreed|that's right|totally|right|ah right|got it|i see the issue|i see the problem|took a look|found it|found the issue|found the problem|i found the issue|i found the problem|i found it)$
    - ^(you're|you are) (absolutely |)(right|correct)$
    - ^(hello|hi|hey|greetings|ah)$
    - ^(yes|yep|yeah) (agreed|perfect|you're right)$
    - (let's|let me) (break|go|walk|explore|look|dive|start)
  # The sign-off.
  closer:
    - ^(let me know|please let me know|feel free|i hope|hope this|hope that|good luck|enjoy|happy coding|don't hesitate|please feel free)
    - ^if you (want|like|have any|have more|have further|have other|need any|need more|need further|need help|would like)
    - ^if (you'd like|yes|so)
    - ^(by following|following these|with these steps|these steps will|these steps should)
    - ^(would you like|do you want|do you need|want) (me to |)(elaborate|explain|go into|expand|more|any|further|a more|provide more)
    - ^(is there anything|do you have any|does this help|does that help|does that make sense|does this make sense|how can i help)
    - (let me know|feel free)
    - ^(would you like|do you want|do you need|want|shall i|should i) (me to |)(go deeper|dive deeper|walk you through|help with anything|know more|learn more|to know more|to learn more|help with anything else)
    - ^(any|got any|have any) (other |more |further |)questions$
    - ^(anything else|what do you think|what about you|how about you|make sense|makes sense|hope that helps)$
    - ^(what else can i|can i help|is there something else|is there something specific)
  # It only commends what came before or invites changes to it.
  wrap_up:
    - ^(this|these|the above|both|all these|each) … (ensure|ensures|provide|provides|demonstrate|demonstrates|illustrate|illustrates|allow|allows|aim|aims|offer|offers|help|helps|should|give|gives|shows|covers|creates|highlights)
    - ^(with|using|following) (this|these|the above)
    - ^(remember|be sure|make sure) to (consider|adapt|adjust|tailor)
    - ^by … (this|these|the above)
    - ^by (using|choosing|adapting|applying|understanding|leveraging|combining|carefully)
    - ^this way
    - ^you (can|could|may) (also |further |easily |then |now |)(adjust|modify|customize|expand|extend|enhance|adapt|tweak|experiment|use|call|run|add)
    - (your|the) (specific|own|particular|exact) (needs|requirements|use case|preferences|situation)
    - (as needed|your needs|your preferences|how you can|a few examples)
  # It points at what follows.
  announcement:
    - ^(here|here's|below|the following is|the following are)
    - (the following|as follows|shown below)
  # It talks about answering, and yet says what the reply hands over.
  handover: ["^(i'll|i will) (provide|give you|show you|outline|write|create) (you with |)(a|an|the|how|some)"]
  verdict:
    - ^(yes|yeah|yep|nope|correct|exactly|not quite|not really|not yet|not exactly|not necessarily|probably|mostly|partly|partially|almost)
    - ^no$
    - ^no (it|you|i|we|that|this|the|there|they|not|it's|that's|findings|issues|blockers|concrete|bugs|problems|changes)
  answer:
    - ^(tl dr|tldr|short answer|the short answer|short version|bottom line|the bottom line|verdict|my verdict|overall verdict|final answer|answer|the answer is|in short|to answer your question|so to answer your question|my take)
    - ^so (yes|no) (you|it|it's|the|there|that|this|i|we)
    - (the|final|correct) answer is
    - boxed
  # Such an answer may sum up only its paragraph or section.
  sums_up: [^(in short|short version|bottom line|the bottom line)]
  finding:
    - ^(the |)(root cause|cause)
    - ^the (problem|issue|bug)$
    - ^the (issue|problem|error) (you're|you are) (encountering|facing|seeing|experiencing) (is|arises|occurs|indicates|means)
    - ^(the |)(main result|key point|key change|main finding)
    - ^the (most likely|likely|real) (cause|explanation)
    - ^the (real |main |actual |key |core |likely |)(issue|problem|bug|reason|fix|difference|culprit) (is|was|here)
    - (arises|occurs|happens|fails) because
    - ^the error (message|you're|you are)
    - ^(that|this|the) (error|warning|failure) (means|occurs|happens|indicates|is)
    - ^(my |)(recommendation|suggestion)
  recommendation:
    - ^(i|i'd|i would) (strongly |)(recommend|suggest)
    - ^(recommendation|my recommendation|my assessment)
    - ^(so |)my (practical |honest |overall |actual |)(recommendation|conclusion|advice) (is|would be)
    - ^(so |personally |)(i'd|i would|i wouldn't|i would not) (not |still |probably |)(pick|choose|go|keep|use|move|start|do|skip|drop|leave|stick|lean)
  # It picks one of the things that the prompt weighs up.
  choice:
    - (go with|i'd pick|i would pick|i'd choose|i would choose)
    - is (the|your) (better|best|right) (choice|option|fit|bet)
    - (i'd|i would|i|i'm|i am) (lean|leaning) (toward|towards|to)
    - (^my pick|^my preference|^my vote|i'd say yes|i'd say no|i'd start with|i'd go for)
    - (option|approach|path) (#|a|b|c|d) … (seems|is|looks|feels) (the |)(best|better|cleanest|simplest|safest|safer|pragmatic|right|my pick)
    - (option|approach|route) (is|seems|would be) (probably |)(the |)(best|better|cleanest|simplest|safest|safer)
    - (option|approach) would work (well|best)
  summary:
    - ^so (in summary|in short|overall)
    - ^(overall|in summary|in conclusion|to summarize|to sum up|summary|conclusion|all in all|ultimately)
  # The draft sets out to reach a result, whatever the prompt's words were.
  solving: ["(solve|work out) (it|this|the problem|this problem)", ^(let's|to) (calculate|compute)]
  consequence:
    - ^(so|therefore|thus|hence|consequently|this means|that means)
  refusal:
    - ^(sorry |i'm sorry but |i apologize but |unfortunately |however |)i (can't|cannot|can not|don't have|do not have|am unable|am not able|won't)
    - ^(sorry |i'm sorry but |unfortunately |)i'm (unable|not able)
    - ^(unfortunately |)(it's|it is) (not possible|impossible|not feasible)
    - ^(unfortunately |)you (can't|cannot)
    - there is no (direct|built in|native)
    - since i (can't|cannot)
    - i (have|need to ask) (a few|a couple of|some|two|three|several) (clarifying |quick |)questions
  # It sets out on a calculation.
  working:
    - ^(we are given|we're given|given|we need to|we want to|we must|we start|we begin|let|suppose|assume|first|the question asks|we wish to|we have|step 1)
    - ^to (solve|determine|calculate|achieve this|accomplish this|do this)
    - (solving|tackling|solve|tackle|approach) this (problem|puzzle)
    - ^to find the (value|magnitude|probability|total|area|number|sum)
    - (we need to|we can follow|we can consider|we'll|we will|we first|we must)
  # It says only that there is something to say.
  hollow:
    - (involves|requires|takes) (several|a few|multiple|a number of|a series of|many|careful|a structured|a combination)
    - (several|a few|various|many|multiple|a number of|a couple of|some) (different |key |important |possible |effective |potential |common |)(ways|steps|approaches|methods|options|things|factors|reasons|techniques|strategies|areas)
    - (can be|is) (a |an |a bit |quite |both |)(challenging|complex|tricky|difficult|daunting|rewarding|fun|exciting|fascinating|great way|multifaceted|common|delicious)
    - (follow|following) (these|the|this|a) (general |simple |)(steps|approach|structured)
    - (the following|as follows)
    - (try|use|consider|take) these
    - (there are|i have) (a few|several|some) (issues|problems|suggestions|improvements)
    - (is|has|plays|play) (a|an) (crucial|critical|significant|important|vital|rich and complex) (role|history)
    - is (a|an) (fundamental|interesting|popular|powerful|difficult|complex) (concept|operation|topic|question|tool|technique)
    - (it's|that's|is) a (challenging|complex|difficult|tricky|great|fun|classic)
    - (depend|depends) on your (specific|needs|goals)
    - (common|frequent) (challenge|problem|task|issue)
  # It defines the prompt's subject or says what that takes, and so gives way to an announcement.
  background:
    - (involves|allows you to|requires a|requires some)
    - (can be|is) (a|an) … (task|process|technique|method|way to|type of|concept)
  # An announcement that cannot do without such a sentence.
  refers_back: ['(this|these|such|them|the process|each type)']
  # It gives a view only in order to correct it.
  apparent:
    - ^(at first glance|at first sight|on the face of it|it's tempting to|it is tempting to)
    - ^on the surface (it|this|that|everything)
    - ^(you|one) (might|may|would) (think|assume|expect|suspect)
    - ^(many|most|some) people (think|assume|believe|say)
    - ^(my|the) (first|initial) (guess|thought|suspicion|hypothesis|theory) was
    - ^(at first|initially) (i|it) (thought|suspected|assumed|looked|seemed)
    - ^i (initially|first|originally) (thought|suspected|assumed)
    - ^(here is|here's|there is|there's|this is|consider) (a|one) (common|popular|persistent|widespread) (myth|misconception|belief)$
    - ^(you may have|you might have|you have probably|you've probably) heard (this|the following)
  # At a draft's opening: what follows is not the writer's own view.
  hearsay:
    - (letter|email|e mail|message|text|notice|ad|advert|listing|seller|caller|they) (says|say|claims|claim|is asking|are asking)
    - (the|his|her|their|a|first) (theory|argument|claim|pitch|myth|belief|reasoning|position)$
    - (first|initial|original) (theory|guess|pass|suspect|hypothesis|thought)
    - (popular|common|widespread|persistent|widely) … (myth|myths|belief|beliefs|misconception|misconceptions|advice|claim|claims)
    - (goes|runs) (something |)like this
    - (wrote|answered|typed|replied) (this|the following)
    - (for generations|handed down|conventional wisdom|everyone knows|you'll often hear|you may have heard|were taught)
  # There it says that the reply goes through cases, of which only one is the reader's.
  depends:
    - (depends|depend|depending|hinges|comes down|differs|differ|varies|vary) (mostly |entirely |a little |a lot |almost entirely |)(on|to|by|with|between|according to|for)
    - (is|are) based on (what|where|when|whether|which|how|your)
    - (differently|different) (at|for|in) (different|each)
  # It labels code that shows what not to do, which is never shown without the code after it.
  counterexample:
    - ^(❌|✗|🚫)
    - ^(the |)(bad|wrong|incorrect|unsafe|insecure|vulnerable|buggy|broken|naive|old|before)( code| example| way| version|)$
    - ^(don't|do not|never|avoid|instead of|not like)( do| doing| write| writing|)( this| it like this|)$
  # It heads code that mends the code before it.
  mended: [(corrected|fixed|patched|safe|secure) (version|code|function|query)]
  # It limits the sentence before it.
  objection: ['^(but|however|in fact|in reality|unfortunately|that said|except|unless|only if|on the other hand)']
  # So does one that leans on it and has this.
  condition: [(only|unless|provided|as long as|assumes|assuming)]
  # It takes back the sentence before it.
  reversal:
    - ^(but |however |)(that is|that's|this is|that was|it's|it is) (simply |just |actually |)(wrong|false|incorrect|untrue|a myth|a misconception|not true|not the case|not so)
    - ^(but |however |)(that|this) (status |result |figure |message |)is misleading
    - ^(but |however |)(that|this) (isn't|wasn't) (true|the case|it)
    - ^(but |however |)(that|this|it) (turns|turned) out (to be wrong|to be false|not to be)
    - ^(scratch that|wait no|no wait)
    - ^(false|wrong|myth|untrue|incorrect|not true|not so)$
  # It says how things are, after a view that was given only to be corrected.
  correction:
    - ^(in fact|in reality|in truth|actually|the truth is|the reality is|the real|but|however)
  # It takes back something that the reply said earlier.
  retraction:
    - ^(but |oh |hmm |no |)(wait|oops|scratch that|correction|hold on|on second thought|on second thoughts|my mistake|my bad) (i|that|that's|this|it|it's|the|no|let|actually|we|sorry|there)
    - '^correction #'
    - ^(oops|whoops)
    - ^(but |hmm |actually |)(on|after) (rechecking|re checking|double checking|recalculating|checking again) (i get|it is|it's)
    - ^(wait|oops|scratch that|correction|hold on|my mistake|my bad)$
    - i (slipped|misspoke|miscounted|miscalculated|misread|was wrong|made a mistake|made an error|had that wrong|got that wrong)
    - (let me|i need to|i should|i must) correct (that|myself|this|my)
    - ^(actually|sorry) (no|wait|that's wrong|that is wrong|that's not right|i mean|i meant)
  # It leans on the sentence before it.
  dangling:
    - ^(this|that|these|those|it|its|it's|they|they're|their|them|he|she|his|her|such|both|that's|each|neither|the above|the latter|the former|the other|the second|the same|same|here|which|otherwise)
    - ^(in|for|with|by|from|after|to do|doing|if) (this|that|these|those|so|it|not|the above)
    - do so
    - (add|use|run) (this|that|the above) (line|command) (to|in|instead)
  # It only seems to.
  self_contained:
    - ^it (would|will) (take|cost)
    - ^it (takes|costs|depends|is possible|is not possible|is impossible|is likely|is unlikely|looks like|seems)
    - ^it's (possible|not possible|impossible|likely|unlikely)
    - ^so my (practical |honest |overall |actual |)(recommendation|conclusion|advice)
  continues:
    - ^(but|however|and|or|so|then|also|instead|yet|still|therefore|thus|hence|because|for example|for instance|as a result|on the other hand|in contrast|similarly|plus)
  # A question that waits for the user.
  request:
    - (should i|shall i|should we|shall we|want me to|like me to|do you want|would you like|would you prefer|would you rather|do you prefer)
    - ^(could you|can you|can i|may i|want to|do you mean|did you mean|are you ok|are you okay|are you happy|is it ok|is it okay)
    - (what's|what is) your (preference|call|pick)
    - ^which (one|option|do|would|approach|way|direction|of these|of the two|should)
    - ^(what would you|how would you like|how do you want|ready to|ok to|okay to|good to|proceed|go ahead)
    - (sound|sounds|look|looks) (right|good|ok|okay)$
    - does (this|that) … match (what you|what you're|your)
  # In a reply's last paragraph, a question with one of these is put to the user too.
  addressed: [you, your, "you're"]
  # A question that asks for a choice, so that its options are shown with it.
  choosing:
    - (which|or|prefer|preference|rather|option|your call|your pick|how would you like|how do you want)
  # It names one option.
  option: ['^(option|approach|path|alternative|plan) (#|a|b|c|d|one|two|three)']
  # It announces options.
  options:
    - (options|alternatives|approaches|choices|ways|paths|either|possible fixes|reasonable responses|we could|i could)
  # The clause says that there is nothing to be alarmed at.
  denied:
    - (no|not a|not|non|without|without any|isn't a|aren't any|avoid|avoids) (known |new |other |real |)(breaking|caveat|caveats|vulnerable|security risk|irreversible|untested|action required|action needed)
    - (no|nothing|none) … (will|would) be (lost|deleted|erased|overwritten)
    - (risks|caveats|limitations|warning|warnings|questions|prerequisites|required) (0|none|n a)$
    - (no|0|zero|none|without) … (failed|fail|fails|failing|failures)
    - (failed|failing|failures|error|issues|blockers) (0|none)
    - (not|never|won't|doesn't) (permanently|irreversibly)
    - (prevent|prevents|avoid|avoids|no) data loss
    - (no|don't|do not) need to
  # It only supposes something.
  supposed: ['^(if|when|whenever|suppose|imagine|for example|e g)']
  # A short form may say that tests pass only if a clause of the draft is `passing`.
  tests_pass:
    - (test|tests|suite|checks|specs|ci) (all |now |still |also |are |is |were |have |)(all |now |still |)(pass|passes|passed|passing|green|succeed|succeeded)
    - (passing|green|passes the|passes all|passed the|passed all) (# |)(tests|checks)
  passing: ['(pass|passes|passed|passing|green|succeed|succeeds|succeeded)']
  # Nor may it say `all_pass` where the draft says `some_pass`.
  all_pass: ['(all|every) (the |)(# |)(test|tests) (now |)(pass|passes|passed)']
  some_pass: ['# (out |)of (the |)# (tests |)(now |)(pass|passed)']
  # It denies that, or only expects it.
  unclaimed: ["(not|don't|doesn't|didn't|never|cannot|can't|haven't|couldn't|if|whether|should|once|until|unless)"]
  # A short form has kept a warning, a failure or a caveat only in a sentence with one of these, or an alarm.
  trouble:
    - (not|no|never|none|nothing|without|only|but|cannot|can't|couldn't|don't|doesn't|didn't|won't|isn't|aren't|wasn't|weren't|hasn't|haven't)
    - (fail|fails|failed|failing|failure|failures|error|errors|broke|broken|breaks|unable|unchecked|missing|skipped|blocked)
    - (warning|caveat|careful|risk|risks|risky|unsafe|avoid|must|lose|loses|lost|erases|wipes|deletes|deleted|overwrites|permanent|permanently)
  # A title that could stand over anything.
  generic:
    - ^(final |quick |brief |detailed |code |key |executive |)(summary|synopsis|explanation|overview|introduction|conclusion|answer|solution|result|results|analysis|breakdown|code|implementation|example|details|steps|instructions|response|changes|points|approach|findings|reasons|why|like this)$
    - ^(summary of|explanation of|how it works|how this works|what changed|what i changed|what i did|what was done|changes made|what landed|tl dr)
    - ^step by step (guide|instructions|solution|explanation)$
  # It opens a piece of writing.
  salutation:
    - ^(dear|subject|verse|chorus|once upon a time|to whom it may concern)

# The grammar of a catch, such as "You cannot go back once it starts, so save it first." A sentence gets
# the `points` of each kind of sign in it. With `catch_points`, it gets room first.
points: {loss: 3, cost: 2, deadline: 2, negation: 1.5, person: 1, extent: 1, reason: 1, order: 1, note: 1, modal: 1,
  lest: 1, comfort: -1.5, offer: -2}
signs:
  person: [(you|your|yours|you'll|you'd|you're|you've|i|i've|i'm|my)]
  negation:
    - (not|no|never|nothing|none|cannot|can't|couldn't|won't|don't|doesn't|didn't|isn't|aren't|wasn't|haven't|wouldn't|without)
  extent: [(only|even|still|every|any|anything|anyone|everything|alone|permanently|up to)]
  reason: [(so|since|because|otherwise|unless|after which|but|though|however|if)]
  order: [(before|first|until|after|once|within|now|tomorrow|tonight)]
  note: [&note ^(note|remember|keep in mind|make sure|be sure|please|ensure)]
  modal: [(must|has to|have to|need|needs|can|could|may|might|will|you'll|you'd|likely), *note]
  offer:
    - you (can|could|may want|might want|may consider|might consider)
    - (i can|i could|i'd|i'll|if you like|if you'd like|if you want|if you prefer|let me know|tell me|feel free)
  # What happens if the reader does nothing, or does it wrong.
  lest: [(unless|otherwise|even if|or you|or we|or the|or it|after that|after which|if you don't|instead of|because)]
  loss:
    - (lose|loses|losing|lost|forfeit|forfeits|forfeited|void|voids|invalid|vanish|disappear|disappears|gone|for good|unusable|unrecoverable)
    - (erase|erased|erases|wipe|wiped|wipes|deleted|deletion|destroy|destroys|overwrite|overwrites|overwritten|ruin|ruins|corrupt)
    - (cancelled|canceled|cancels|be closed|be shut|is shut|suspended|frozen|terminated|revoked|refused|rejected|turned away|evicted|repossess|seized|confiscated|banned|bans|recalled)
    - (expire|expires|expired|lapse|lapses|lapsed|runs out|run out|ran out|overdue|bounced|unpaid|outstanding)
    - (kill|kills|can die|could die|death|deadly|fatal|toxic|toxin|poison|poisoning|poisonous|suffocate|choke|choking|drown|drowned|injure|injury|crush|harm)
    - (catch fire|set fire|flammable|explode|burst|erupt|burn out|snap|flood|floods|damage|damages|fumes|carbon monoxide|asbestos|unsafe|isn't safe|not safe|mustn't)
    - (allergy|allergic|allergen|allergens|peanut|peanuts|cashews|almonds|walnuts|nuts|sesame|shellfish|malignant|cancer|disease|abnormal)
    - (illegal|unlawful|legally|fraud|scam|liable|uninsured|exclude|excludes|excluded|penalty|penalties|a fine of|fined|bailiffs|debt)
  cost:
    - (owe|owes|owed|owing|repay|charge|charges|charged|bill|bills|billed|billing|surcharge|taxable|taxed|out of pocket|own pocket|no refund|non refundable|nonrefundable)
    - (to pay|you pay|you'll pay|paying)
    - (the full|the whole|the entire|an extra) (remaining |)(#|amount|balance|bill|cost|fee|price|sum)
  deadline:
    - (deadline|last day|due)
    - (by|before|until|after|on|ends|closes|expires) (the |next |this |)(# |)(january|february|march|april|may|june|july|august|september|october|november|december|monday|tuesday|wednesday|thursday|friday|saturday|sunday|noon|midnight)
    - (within|after|have|only) … (days|weeks|hours|months)
  comfort:
    - (free|welcome|enjoy|happy|lovely|nice|great|easy|easier|easily|handy|helps|helpful|worth|popular|usually|most people|is fine|normal|no need|don't need|won't need|don't have to|no extra|whenever|any time|anytime|at no)

# Sentences that stay in view, whatever the limits. These cues are looked for in the whole draft. One
# that is tied at both ends also fits a title, or a label such as "Important:", and then what stands
# under it is shown. No list can find the bad news in a report of work, so an excerpt is for chat.
alarms:
  warning:
    - ^(⚠️ |⚠ |🚨 |)(warning|caution|danger|beware)
    - ^(⚠️|⚠|🚨)
    - ^(attenzione|avvertenza|waarschuwing|uwaga|увага|uyarı|경고|주의)
    - ^(warnings|urgent|critical|important|very important|important bit|important warning|safety warning|safety first|safety note|safety precautions|security warning|security note)$
    - ^(be aware|please be aware)
    - ^(do not|don't|never) (unplug|leave|touch|switch off|turn off|disconnect|interrupt|delete|remove|run)
    - (be careful|be very careful|be cautious|use with caution|with extreme caution|at your own risk)
    - (cannot|can't|can not) be (undone|recovered|reversed|restored|rolled back)
    - (there is|there's) no (undo|way back|way to undo|way to recover)
    - (won't|will not) be able to (retrieve|recover|undo|restore|see it again|view it again)
    - (irreversible|irreversibly|is destructive|are destructive)
    - permanently (delete|deletes|deleted|remove|removes|erase|erases|lose|lost)
    - (will|would) (also |)(erase|wipe|destroy|overwrite|delete all|delete every|delete your|remove all|discard all|discard your|drop all|be lost|lock you out)
    - (this|that|it) (also |)(erases|wipes|destroys|deletes all|deletes every|discards all|discards your|overwrites your|rewrites history)
    - (you will|you'll|you could|you may|you might) lose (all|any|your|data|access|everything|uncommitted|unsaved)
    - or (you will|you could|you may|you might|you'll) lose
    - (cause|causes|risk|risks|risk of|result in|lead to) (permanent |silent |)data (loss|corruption)
    - (back up|backup) your
    - back (up … |it up |them up |everything up )(first|before|beforehand)
    - (not|isn't|aren't) (suitable|safe|secure|recommended|intended|appropriate) for … (production|cryptographic|cryptographically|security|sensitive|passwords)
    - (test|try) … (in|on) a (non production|test|staging|safe|copy|backup) … (first|before)
    - (make|take|you have) a (full |)backup
    - (do not|don't|never) (run|use|do|try|deploy|point) … (in|on|against|at) (production|prod|a live|any repo)
    - (do not|don't) (merge|deploy|ship) (this|it|yet|until)
    - (never|do not|don't) (share|commit|mix|expose|paste) … (secret|secrets|key|keys|token|tokens|password|passwords|credentials|bleach|ammonia)
    - never (share|commit|mix|expose)
    - (secret|secret key|api key|private key|token|password|credentials) (is|are|was|were|has been|have been) (now |still |)(exposed|leaked|committed|compromised|in commit)
    - (rotate|revoke) (it|them|that key|this key|the key|that token|the token) (now|immediately|right away)
    - anyone can (call|read|change|delete|withdraw|access) (this|it|the|your|these)
    - passwords … (not|never) (be |)stored in (plain text|plaintext)
    - (open to anyone|is a security risk|is a security hole|vulnerable to sql injection|is injectable|not safe for production|not secure for production)
    - (is|are|can be|could be) (extremely |very |highly |potentially |)(dangerous|fatal|lethal|toxic|poisonous|life threatening)
    - (seek|get) (immediate |emergency |urgent |)medical
    - (see|call|contact) (a|your) (doctor|vet|physician|pharmacist) (immediately|right away|today|now|urgently)
    - (call|ring|phone|dial) (911|999|112|988|an ambulance|emergency services|poison control|your vet)
    - (call or text 988|go to the emergency room|go to the er|is a medical emergency|do not induce vomiting)
    - (do not|don't|never) (exceed|take more than|stop taking|drive after|drink alcohol)
    - (toxic|poisonous|chlorine|chloramine) (gas|fumes)
    - risk of (fire|electric shock|electrocution|explosion|overdose|serious injury)
    - (is|it's|that's|sounds like|looks like) (a |)(classic |common |known |)(scam|phishing)
    - ^(but |however |)none of (that|this|it) is (true|correct|right)
    - (has been|have been|was|were) recalled
    - (switch|turn|shut) off the (power|circuit|breaker|mains|gas)
  # Something went wrong, or was not done. The past tense tells that from an explanation.
  failure:
    - i (accidentally|mistakenly|inadvertently|broke)
    - (i|we) (also |have |have also |)(deleted|erased|wiped|overwrote|force pushed|cancelled|canceled)
    - (still|keeps) (fail|fails|failing)
    - (test|tests|build|deploy|deployment|migration|backup) (has |have |is |are |)(failed|failing)
    - ^(the|your|my|our|one|two|three|both|some|it|that|this|#) … (failed|crashed|bounced|timed out)
    - (i|we) (still |also |)(couldn't|could not|didn't|did not|haven't|have not|failed to)
    - (was|were) (unable|not able) to
    - (wasn't|weren't) able to
    - (couldn't|could not) be
    - (didn't|did not) (work|go through|succeed|finish|complete|arrive|run|start|save|send)
    - (was|were|has been|have been) (declined|cancelled|canceled|rejected|refused|denied|lost|corrupted)
    - nothing was (saved|sent|booked|paid)
    - ^(failed|failure|failures|failing|error|known issue|known issues|blocker|blockers|blocked|not done)$
    - ^… (failed|failing)$
    - ^… (failed|crashed) (with|at|on|because|after|again)
  # The reply is less than it seems: not tried, not complete, or not sure.
  caveat:
    - i (can't|cannot|couldn't|could not|am unable to|am not able to|was unable to|wasn't able to) (fully |directly |actually |)(verify|run|test|confirm|reproduce|access|create|browse|see|open|provide|give)
    - (i don't|i do not) have (access|the ability|real time)
    - (hasn't been|haven't been|has not been|have not been|is not|isn't) (tested|verified)
    - (untested|unverified|breaking change)
    - (this|the above|the) (code |script |example |implementation |solution |version |)is (just |only |)(a |an |)(very |highly |)(simplified|rough|skeleton|conceptual|hypothetical|fictional|pseudocode)
    - (i am not|i'm not) a (doctor|lawyer|financial|medical|licensed)
    - is not (legal|medical|financial|investment) advice
    - (one|a|important|main|only|the) (caveat|caveats)
    - (the|one) (only |main |big |important |real |)catch is
    - (^caveat|^heads up|^disclaimer|^caveats$|^important note$)
  # The user has to do something, or nothing else in the reply will work.
  action:
    - ^(action required|action needed|required action|prerequisite|prerequisites|before you begin|before you start)$
    - (you will|you'll|you|you may|you might|you would) (first |also |still |)(need|have) to (first |)(install|enable|restart|pip install)
    - (you must|first|be sure to|make sure to|remember to|don't forget to) (you need to |you must |)(install|enable)
    - (make sure|ensure|ensure that|make sure that|need to have|must have) (you have |you've |to have |)… installed
    - (requires|needs) … (to be installed|installed)
    - (install|installed|installing) … (first|beforehand|before running|before you run|if you haven't)
    - (pip|pip3|npm|brew|apt|apt get|cargo|gem|conda) install
    - ^(before running|before you run|before using)
    - '(requires|needs) (python|node|java|version) #'
    - (remember to|be sure to|make sure to|don't forget to) replace
    - you (must|need to|have to) … (by|before) (monday|tuesday|wednesday|thursday|friday|saturday|sunday|tomorrow|tonight|noon|midnight)
  # It waits for the user's answer, though it has no question mark.
  awaits:
    - (let me know|tell me) (which|whether|how you'd like to proceed|how you want to proceed)
    - (please confirm|please clarify|once you clarify|once you provide|once you answer|please choose|please pick|please advise|once you confirm|when you've confirmed|choose one$|pick one$)
    - (waiting for|waiting on|need|awaiting) your (decision|approval|confirmation|go ahead|answer|input)
    - let me know if (that|this|my) (interpretation|understanding|reading) is
    - (should i|shall i|do you want me to|would you like me to|would you prefer|could you tell me|can you tell me|could you share|could you clarify|i need to know)$
    - ^(a few |some |two |three |)(open |clarifying |remaining |quick |)questions(| for you| before … )$
    - ^(open|first|next|one|quick|clarifying) question$
    - (open questions for you|questions to clarify|^decision needed|^decisions needed)

words:
  # A sentence of only these is dropped at the start of a draft, and `edits` records it.
  filler: [sure, certainly, absolutely, of, course, ok, okay, alright, great, good, excellent, perfect, question]
  # The commonest words of languages that have no cues here.
  foreign: [che, di, il, per, non, sono, della, è, gli, nel, anche, questo, perché, dei, alla, het, een, van, niet, zijn,
    voor, ik, waarom, wat, hoe, kan, som, jag, sulla, degli, delle, och, att, og, det, ikke, är, på, för, nie, się, jest, że, czy, bir, ve, için, yang, dan, untuk,
    amb, els, això, és, și, în, să, pentru, і, що, це, як, або, та, се, че, това, је,
    # These are shared with languages that have a file.
    la, le, de, en, el, que, un, una, con, del, se, da, les, du, der]
  foreign_letters: [і, ї, є, ґ, ў, ђ, ј, љ, њ, ћ]
  # A short form may not swap one of these for another.
  units: [mg, mcg, µg, kg, lb, oz, ml, mm, cm, km, mph, kb, mb, gb, tb, ms]
  # Nor may it bring in one of these. They count up from zero.
  numbers: [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen,
    fifteen, sixteen, seventeen, eighteen, nineteen, twenty]
  # A long line wraps before one of these, if it has no comma or the like.
  wrap_before: [and, but, or, because, so, which, that, when, if, while, where, unless, until, with, without, by, using, to, for]
  # Left off an answer line when a comma, colon or dash follows.
  lead_ins:
    - (sure|certainly|absolutely|of course|ok|okay|alright|great|good|excellent|perfect|ah|oh|hmm|well|now|actually|basically|honestly)
    - (great|good|excellent) (question|catch|point|call|news)
    - (you're|you are) (absolutely |)right
    - (so|therefore|thus|hence|consequently|overall|ultimately|in summary|in conclusion|in short|to summarize|to sum up|in general|all in all)
    - (tl dr|tldr|short answer|short version|bottom line|summary|conclusion|to answer your question|so to answer your question)
