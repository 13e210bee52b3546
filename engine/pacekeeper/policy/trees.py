"""Questions about compiled expression trees, and where a pack holds them."""

from collections.abc import Iterable, Iterator, Mapping

from pacekeeper.model.policy import Pack, Rule, Tree


def walk(tree: Tree) -> Iterator[Tree]:
    """Give a tree and every tree inside it, in the order in which they are written."""
    yield tree
    for child in () if tree[0] == "const" else tree[1:]:
        if isinstance(child, tuple):
            yield from walk(child)


def names_in(*trees: Tree) -> list[str]:
    """List the keys that these trees read directly, in order."""
    return list(dict.fromkeys(n[1] for tree in trees for n in walk(tree) if n[0] == "name"))


def calls_in(*trees: Tree) -> list[Tree]:
    return [node for tree in trees for node in walk(tree) if node[0] == "call"]


def texts_in(tree: Tree) -> list[str]:
    """List the text that a tree holds itself."""
    return [node[1] for node in walk(tree) if node[0] == "const" and isinstance(node[1], str)]


def reach(trees: Iterable[Tree], meanings: Mapping[str, Tree]) -> list[str]:
    """List the keys that these trees read, also through `meanings`, nearest first."""
    found: dict[str, None] = {}
    while keys := [key for key in names_in(*trees) if key not in found]:
        found |= dict.fromkeys(keys)
        trees = [meanings[key] for key in keys if key in meanings]
    return list(found)


def facts_of(pack: Pack) -> dict[str, Tree]:
    return {f"{pack['name']}.{name}": fact["tree"] for name, fact in pack["facts"].items()}


def rules_of(pack: Pack) -> list[Rule]:
    """List its transitions, then its rules for every event."""
    moves = pack["machine"]["transitions"] if pack["machine"] else []
    return moves + [rule for listed in pack["rules"].values() for rule in listed]


def sets_of(rule: Rule) -> list[dict[str, Tree]]:
    """Give for each of its `set` actions, the new values by key."""
    return [action["args"] for action in rule["actions"] if action["name"] == "set"]


def trees_in(rule: Rule) -> list[Tree]:
    """List its condition's parts, then its actions' arguments."""
    arguments = (tree for action in rule["actions"] for tree in action["args"].values())
    return [*(tree for _, tree in rule["parts"]), *arguments]


def trees_of(pack: Pack) -> list[Tree]:
    """List every expression in a pack."""
    trees = [fact["tree"] for fact in pack["facts"].values()]
    trees += [pack["protects"]] if pack["protects"] else []
    trees += [message["tree"] for message in pack["messages"].values()]
    return trees + [tree for rule in rules_of(pack) for tree in trees_in(rule)]
