"""`pick`: one card from a deck, for the user.

- Cards score by the keywords and topics that they share with the subject. The draw is among the
  best few, by each card's weight. It depends only on the event's seed, so a replay is exact.
- With no match: the writer if it is allowed, else a card with no triggers, else any card.
- No card comes twice in a session, unless the rule reshuffles a deck that has run out.
"""

import random
from typing import Any, TypedDict

from pacekeeper.actions import writer
from pacekeeper.actions.say import Layout, show
from pacekeeper.actions.work import Work
from pacekeeper.model.policy import Table
from pacekeeper.text import cards
from pacekeeper.text.keywords import Keywords

Card = dict[str, Any]

_REMEMBERED = 5000
_KEYWORDS_SENT = 8


# "from" is a keyword, so it cannot be a field of a class.
_Deck = TypedDict("_Deck", {"from": Table})


class Args(Layout, _Deck):
    about: str
    keywords: Table
    terms_only: bool
    level: float
    keyword_points: float
    topic_points: float
    top: float
    reshuffle: bool
    write: bool


def apply(work: Work, args: Args) -> None:
    shown = work.memory.get("pick", [])
    allowed = [card for card in args["from"]["cards"] if card["level"] <= args["level"]]
    seen = set(shown)
    unseen = [card for card in allowed if card["id"] not in seen]
    if not unseen and args["reshuffle"]:
        ids = {card["id"] for card in allowed}
        last = next((one for one in reversed(shown) if one in ids), None)
        unseen = [card for card in allowed if card["id"] != last] or allowed
        shown = [one for one in shown if one not in ids]
    found = Keywords(args["about"], args["keywords"], terms_only=args["terms_only"])
    chance = random.Random(work.seed)
    card = (
        _draw(_find_best(unseen, found, args, chance), chance)
        or (_ask_writer(work, args["from"], found, seen) if args["write"] else None)
        or _draw([c for c in unseen if not c["keywords"] and not c["topics"]] or unseen, chance)
    )
    if card is None:
        work.note(card=None)
        return
    work.memory["pick"] = [*shown, card["id"]][-_REMEMBERED:]
    keyword = _find_keyword(card, found)
    text = card["text"].replace(cards.SLOT, keyword or card["otherwise"])
    work.note(card=card["id"], terms=list(found.terms))
    show(work, args, text, card["title"], f"#{keyword.replace(' ', '-')}" if keyword else "")


def _find_best(
    unseen: list[Card], found: Keywords, args: Args, chance: random.Random
) -> list[Card]:
    topics = {topic for topics in found.terms.values() for topic in topics}
    scored = []
    for card in unseen:
        score = args["keyword_points"] * len(found.forms.intersection(card["keywords"]))
        score += args["topic_points"] * len(topics.intersection(card["topics"]))
        if score > 0:
            # Ties fall by chance, or the end of a deck would hardly be seen.
            scored.append((score, chance.random(), card))
    scored.sort(key=lambda entry: entry[:2], reverse=True)
    return [card for _, _, card in scored[: max(1, int(args["top"]))]]


def _draw(among: list[Card], chance: random.Random) -> Card | None:
    return chance.choices(among, [card["weight"] for card in among])[0] if among else None


def _find_keyword(card: Card, found: Keywords) -> str:
    """Find the word of the subject that this card answers, if there is one."""
    direct = (word for word in card["keywords"] if word in found.forms)
    related = (term for term, topics in found.terms.items() if set(topics) & set(card["topics"]))
    return next(direct, "") or next(related, "")


def _ask_writer(work: Work, deck: Table, found: Keywords, seen: set[int]) -> Card | None:
    keywords = [*found.terms, *found.words][:_KEYWORDS_SENT]
    if not keywords or "writer" not in deck:
        return None

    def accept(answer: str) -> Card:
        text = " ".join(answer.split())
        if text[0] in '"“' and text[-1] in '"”':
            text = text[1:-1].strip()
        if not text or not text.isprintable():
            raise writer.RefusedError("it is not plain text")
        if faults := cards.faults(text, deck["tone"]):
            raise writer.RefusedError(f"it {faults[0]}")
        if cards.identity(text) in seen:
            raise writer.RefusedError("it has been shown before")
        return cards.card(text, deck["writer"].get("title", ""))

    request = deck["writer"]["request"].replace("{keywords}", ", ".join(keywords))
    return writer.ask(work, request, accept)
