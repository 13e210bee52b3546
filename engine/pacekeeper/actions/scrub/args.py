"""The arguments of `scrub`, and the form in which its modules read them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NotRequired, TypedDict

from pacekeeper.actions.scrub.language import Language
from pacekeeper.text.patterns import Pattern
from pacekeeper.text.phrases import Phrases
from pacekeeper.text.sentences import STOP_CHARS

Change = tuple[str, str, str]  # Kind, before and after, as `Work.edit` takes them.

# These are keywords, so they cannot be fields of a class.
_Keywords = TypedDict("_Keywords", {"with": NotRequired[str], "in": list[str]})


class Args(_Keywords):
    phrases: Phrases
    how: str
    where: str
    rewrites: Language
    only_remarks: bool
    unless_asked: bool
    keep: str


@dataclass(frozen=True, eq=False)
class Scrub:
    phrases: Phrases
    how: str  # As in `Args`, but "replace" has its text, and is "rewrite" without one.
    text: str
    reach: frozenset[str]
    where: str
    language: Language
    only_remarks: bool
    keep: str

    @cached_property
    def spared(self) -> Phrases:
        """What is never touched. With what `with` puts in, a second pass changes nothing."""
        own = self.text * self.phrases.occur_in(self.text)
        if own != own.lower() and self.phrases.equal(own):  # It mends a name's capitals.
            own = Pattern(rf"\Q{own}\E")
        return Phrases(filter(None, (self.keep, own)))

    @cached_property
    def redacts(self) -> bool:
        """Whether it takes out just what it finds, and so needs no sentence around that."""
        return self.how in ("replace", "delete")

    @cached_property
    def is_wide(self) -> bool:
        """Whether it reaches blocks that have no prose."""
        return not self.reach.isdisjoint(("all", "code"))

    @property
    def is_style(self) -> bool:
        """Whether it is about wording. What is sought beyond prose may be a secret, and must go."""
        return self.reach == {"prose"} or not self.redacts

    @cached_property
    def goes_by_sentence(self) -> bool:
        """Whether no match can run from one sentence into the next."""
        texts = (text.rstrip(STOP_CHARS) for text in (*self.spared.items, *self.phrases.items))
        is_literal = self.reach == {"prose"} and not self.phrases.has_patterns
        return is_literal and all(map(set(STOP_CHARS).isdisjoint, texts))


_make = lru_cache(maxsize=256)(Scrub)  # The same arguments give the same object, with its caches.


def read_args(args: Args, prompt: str = "") -> Scrub:
    phrases, how, text = args["phrases"], args["how"], args.get("with")
    phrases = _leave_out_asked(phrases, prompt) if args["unless_asked"] else phrases
    if how == "replace" and not text:
        how = "rewrite" if text is None else "delete"
    if how == "rewrite" and args["rewrites"].reporting.occur_in(prompt):
        how = "flag"
    text = text if text and how == "replace" else ""
    reach, strict = frozenset(args["in"]), args["only_remarks"]
    return _make(phrases, how, text, reach, args["where"], args["rewrites"], strict, args["keep"])


@lru_cache(maxsize=8)  # A stream asks with each look.
def _leave_out_asked(phrases: Phrases, prompt: str) -> Phrases:
    asked = {found[2] for found in phrases.find(prompt)}
    return Phrases(one for one in phrases.items if one not in asked) if asked else phrases
