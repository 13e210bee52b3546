"""Expressions, parsed with `ast` into our own typed tree. Nothing is passed to `eval`.

Each method of `_Parser` is named after the syntax that it accepts.
"""

import ast
import contextlib
import functools
import itertools
import re
import warnings
from collections.abc import Mapping

from pacekeeper import limits
from pacekeeper.errors import suggest
from pacekeeper.model.policy import Tree
from pacekeeper.policy import times, validation
from pacekeeper.policy.terms import SPLIT_HINT, UNKNOWN, ExpressionFault, Parsed, Term, constant
from pacekeeper.policy.tool_rules import INPUT
from pacekeeper.policy.values import LANGUAGE_CODES, TYPE_NAMES, accept, to_bool, to_number

BUILT_IN = validation.packaged("policy", "schemas", "built_in.yaml")
FUNCTIONS, CONSTRAINTS = BUILT_IN["functions"], BUILT_IN["constraints"]

_Side = tuple[ast.expr, Term]
DATE = re.compile(r"(\d{4}-(0\d|1[0-2])-[0-3]\d)?")  # It is empty when the event has no time.
_QUOTED = re.compile(r"""["](?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")
_ARITHMETIC: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}
_COMPARISONS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}


def parse(text: str, names: Mapping[str, Term], wanted: str = "any") -> Parsed:
    """Compile an expression over `names`, gathering every fault in it."""
    text = text.replace("\n", " ").replace("\xa0", " ").strip()
    parser = _Parser(text, names)
    try:
        body = _read_syntax(text)
        term = parser.expect(body, wanted, 0)
        if term.depth > limits.FACT_DEPTH:
            raise ExpressionFault("too-deep", "this builds on too long a chain of facts")
    except ExpressionFault as fault:
        return Parsed(UNKNOWN, [*parser.faults, fault], [])
    if parser.faults:
        return Parsed(UNKNOWN, parser.faults, [])
    if isinstance(body, ast.BoolOp) and isinstance(body.op, ast.And):
        texts = map(parser.written, body.values)
        return Parsed(term, [], list(zip(texts, term.tree[1:], strict=True)))
    return Parsed(term, [], [(text, term.tree)])


@functools.lru_cache(maxsize=2048)  # Every language repeats the slots of a message.
def _read_syntax(text: str) -> ast.expr:
    if len(text) > limits.EXPRESSION_CHARS:
        message = f"an expression may have at most {limits.EXPRESSION_CHARS:,} characters"
        raise ExpressionFault("too-large", message, hint=SPLIT_HINT)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        hint = validation.find_advice("expression", text)["hint"]
        message = f"cannot read the expression '{text[:60]}'"
        raise ExpressionFault("syntax", message, hint=hint) from None


class _Parser:
    def __init__(self, text: str, names: Mapping[str, Term]) -> None:
        self.source = text.encode(errors="replace")
        self.names = names
        self.faults: list[ExpressionFault] = []

    def written(self, node: ast.expr) -> str:
        return self.source[node.col_offset : node.end_col_offset].decode(errors="replace")

    def fail(self, code: str, node: ast.expr, message: str, hint: str = "") -> Term:
        self.faults.append(ExpressionFault(code, message, self.written(node), hint))
        return UNKNOWN

    def expect(self, node: ast.expr, wanted: str, level: int) -> Term:
        return self.require(node, self.expression(node, level), wanted)

    def require(self, node: ast.expr, term: Term, wanted: str) -> Term:
        kinds = BUILT_IN["unions"].get(wanted, (wanted,))
        if "any" in (wanted, term.type) or term.type in kinds:
            return term
        if term.value == () and "numbers" in kinds:
            return term._replace(type="numbers")
        names = " or ".join(TYPE_NAMES[kind] for kind in kinds)
        message = f"'{self.written(node)}' is {TYPE_NAMES[term.type]}, but here it must be {names}"
        return self.fail(
            "wrong-type", node, message, _suggest_type(self.written(node), term, wanted)
        )

    def expression(self, node: ast.expr, level: int) -> Term:
        if level > limits.EXPRESSION_DEPTH:
            message = f"an expression may nest at most {limits.EXPRESSION_DEPTH} levels deep"
            raise ExpressionFault("too-deep", message, hint=SPLIT_HINT)
        level += 1
        match node:
            case ast.Constant() | ast.List() | ast.UnaryOp(ast.USub(), ast.Constant()):
                return self.literal(node)
            case ast.Name() | ast.Attribute():
                return self.name(node)
            case ast.BoolOp(_, texts) if all(_QUOTED.fullmatch(self.written(one)) for one in texts):
                hint = f"For several, write a list: [{', '.join(map(self.written, texts))}]."
                return self.fail("wrong-type", node, "'and' and 'or' join tests, not texts", hint)
            case ast.BoolOp(operator, operands):
                word = "and" if isinstance(operator, ast.And) else "or"
                return _join(word, "bool", *(self.expect(one, "bool", level) for one in operands))
            case ast.UnaryOp(ast.Not(), operand):
                return _join("not", "bool", self.expect(operand, "bool", level))
            case ast.UnaryOp(ast.USub(), operand):
                return _join("-", "number", constant(0), self.expect(operand, "number", level))
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                return self.arithmetic(node, level)
            case ast.Compare() if all(type(operator) in _COMPARISONS for operator in node.ops):
                return self.comparisons(node, level)
            case ast.IfExp(test, body, otherwise):
                first = self.expression(body, level)
                second = self.expect(otherwise, first.type, level)
                return _join("if", first.type, self.expect(test, "bool", level), first, second)
            case ast.Call(ast.Name() as function, arguments, []):
                return self.call(function, arguments, level)
        hint = 'Use names, numbers, "text", + - * / // %, comparisons, and, or, not, if ... else.'
        message = f"'{self.written(node)}' is not part of the language"
        return self.fail("syntax", node, message, hint)

    def literal(self, node: ast.expr) -> Term:
        for item in node.elts if isinstance(node, ast.List) else [node]:
            if len(_QUOTED.findall(self.written(item))) > 1 and self.written(item)[1:3] != '""':
                message = f"{self.written(item)} are two texts"  # Python would join them.
                return self.fail("syntax", item, message, "Put a comma between them.")
        with contextlib.suppress(ValueError, TypeError):
            value = ast.literal_eval(node)
            items = value if isinstance(value, list) else [value]
            if all(isinstance(item, str) for item in items):
                "".join(items).encode()  # An escape can spell a lone surrogate.
                return constant(value)
            if isinstance(value, bool) or all(to_number(item) is item for item in items):
                return constant(value)
        hint = 'Write a number, "text", or a list of only one of those.'
        return self.fail("syntax", node, f"'{self.written(node)}' is not a usable value", hint)

    def name(self, node: ast.expr) -> Term:
        word = self.written(node)
        if word.lower() in ("true", "false"):
            return constant(word.lower() == "true")
        if word in self.names:
            return self.names[word]
        hint = suggest(word, self.names)
        if f"session.{word}" in self.names:
            hint = f"Did you mean 'session.{word}'?"
        elif word in ("weekday", "date", "time_of_day"):
            hint = f'It is a function: write {word}("") for local time.'
        return self.fail("unknown-name", node, f"unknown name '{word}'", hint)

    def arithmetic(self, node: ast.BinOp, level: int) -> Term:
        operator = _ARITHMETIC[type(node.op)]
        left, right = (self.expect(side, "number", level) for side in (node.left, node.right))
        if operator in ("/", "//", "%") and right.tree == ("const", 0) and right is not UNKNOWN:
            return self.fail("bad-value", node, f"'{self.written(node)}' divides by zero")
        return _join(operator, "number", left, right)

    def comparisons(self, node: ast.Compare, level: int) -> Term:
        sides = [(node.left, self.expression(node.left, level))]
        for side in node.comparators:
            word = self.written(side)
            if word not in self.names and word in (sides[0][1].choices or ()):
                hint = f'Put text in quotes: "{word}".'
                term = self.fail("unknown-name", side, f"unknown name '{word}'", hint)
            else:
                term = self.expression(side, level)
            sides.append((side, term))
        terms = [
            self.comparison(_COMPARISONS[type(operator)], *pair)
            for operator, pair in zip(node.ops, itertools.pairwise(sides), strict=True)
        ]
        return terms[0] if len(terms) == 1 else _join("and", "bool", *terms)

    def comparison(self, operator: str, first: _Side, second: _Side) -> Term:
        left, right = first[1], second[1]
        if operator in ("in", "not in"):
            if right.type == "text":
                hint = "To look for words in text, write contains(prompt, phrases)."
                return self.fail("wrong-type", second[0], "'in' needs a list on its right", hint)
            self.require(*first, "number" if right.type == "numbers" else "text")
            self.require(*second, "numbers" if left.type == "number" else "texts")
            self.check_choices(first, second)
            member = _join("in", "bool", left, right)
            return member if operator == "in" else _join("not", "bool", member)
        if operator in ("==", "!=") and left.type != "table":
            self.require(*second, left.type)
            self.check_choices(first, second)
            self.check_choices(second, first)
        elif left.type == right.type == "text" and left.tree[0] == "call":
            message = f"'{self.written(first[0])}' is text, and has no order"
            hint = validation.find_advice("order", left.tree[1])["hint"]
            return self.fail("wrong-type", first[0], message, hint)
        else:
            kind = "time" if left.type == "time" else "number"
            self.require(*first, kind)
            self.require(*second, kind)
        return _join(operator, "bool", left, right)

    def check_choices(self, named: _Side, literal: _Side) -> None:
        """Report a test for a value that the name can never have, which is a misspelling."""
        tree, choices, given = named[1].tree, named[1].choices, literal[1].value
        if literal[1].tree[0] != "const" or given is None:
            return
        for value in given if isinstance(given, tuple) else (given,):
            if choices is not None and value not in choices:
                hint = suggest(str(value), filter(None, map(str, choices)))
            elif tree == ("name", "session.language") and value not in ("", *LANGUAGE_CODES):
                hint = 'Write the two-letter code alone, such as "es" or "pt".'
            elif tree[:2] == ("call", "date") and not DATE.fullmatch(str(value)):
                hint = 'Write a date as "2026-05-12".'
            else:
                continue
            message = f"'{self.written(named[0])}' is never '{value}'"
            self.fail("bad-value", literal[0], message, hint)

    def call(self, function: ast.Name, nodes: list[ast.expr], level: int) -> Term:
        name = function.id
        if name not in FUNCTIONS:
            hint = suggest(name, FUNCTIONS)
            return self.fail("unknown-name", function, f"unknown function '{name}'", hint)
        signature = FUNCTIONS[name]
        kinds, default = list(signature["takes"]), ["any"] * (signature["gives"] == "any")
        if "repeats" in signature:
            kinds += kinds[-1:] * (len(nodes) - len(kinds) - len(default))
        kinds += default
        if len(nodes) != len(kinds):
            message = f"{name}() takes {len(kinds)} argument{'s' * (len(kinds) > 1)}"
            lacks_zone = kinds[len(nodes) :] == ["zone"]
            hint = 'The last is a time zone, or "" for local time.' * lacks_zone
            return self.fail("wrong-type", function, f"{message}, not {len(nodes)}", hint)
        terms = [self.argument(node, kind, level) for node, kind in zip(nodes, kinds, strict=True)]
        joined = _join(name, terms[-1].type if default else signature["gives"], *terms)
        if name == "weekday":  # It is empty when the event has no time.
            joined = joined._replace(choices=("", *times.WEEKDAYS))
        # Each draw is told apart by its place, so that two in one expression differ.
        unwritten: list[Tree] = [("const", function.col_offset)] * (name == "random_between")
        unwritten += [("name", INPUT)] * ("reads_call" in signature)
        return joined._replace(tree=("call", *joined.tree, *unwritten))

    def argument(self, node: ast.expr, kind: str, level: int) -> Term:
        constraints = CONSTRAINTS.get(kind, {"type": kind})
        term = self.expect(node, constraints["type"], level)
        try:
            if kind in CONSTRAINTS and term.value is not None:
                accept(constraints, term.value)
        except ValueError as error:
            problem = str(error).removeprefix("is wrong: ")
            named = problem if "format" in constraints else f"'{self.written(node)}' {problem}"
            self.fail("bad-value", node, named)
        return term


def _join(operator: str, kind: str, *terms: Term) -> Term:
    depth = 1 + max(term.depth for term in terms)
    return Term((operator, *(term.tree for term in terms)), kind, depth=depth)


def _suggest_type(words: str, term: Term, wanted: str) -> str:
    with contextlib.suppress(ValueError):
        if wanted == "number" and term.type == "text":
            return f"Write {to_number(term.value)} without quotes."
        if wanted == "bool" and term.type == "text":
            return f"Write {str(to_bool(term.value)).lower()}, without quotes."
    if wanted == "bool" and term.tree[0] == "const" and term.type == "text":
        listed = f'["one", {words}]'
        return f"For several, write a list: NAME in {listed}, or contains(prompt, {listed})."
    if wanted == "bool" and term.type == "text":
        return f'If it is a switch, write its default as true or false. If not, test: {words} != ""'
    if wanted == "bool":
        examples = {"number": f"{words} > 0", "texts": f"contains(prompt, {words})"}
        example = examples.get(term.type)
        return f"Make it a test, such as: {example}" if example else ""
    if term.type == "time":
        return f"For a number, write minutes_since({words})."
    return 'A default\'s type is that of its value: 5 is a number, "5" is text.'
