"""JSON Schemas for editors, made from the Cerberus schemas and signatures that the loader uses.

They describe the usual way to write a file. The loader forgives more (a number in quotes), and
checks more (names, and the types in expressions).
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pacekeeper import paths
from pacekeeper.decide.state import export
from pacekeeper.model.policy import Declared
from pacekeeper.policy import tables, validation
from pacekeeper.policy.loader import read_shipped_packs
from pacekeeper.policy.signatures import Argument, signatures
from pacekeeper.policy.source import Reader
from pacekeeper.policy.trees import rules_of
from pacekeeper.text.data import mapping
from pacekeeper.workbench import packs
from pacekeeper.workbench.testing.schema import schemas as test_schemas

Json = dict[str, Any]

_TYPES = {"dict": "object", "list": "array", "float": "number"}
_RENAMED = {"allowed": "enum", "min": "minimum", "max": "maximum"}
_VALUES = {"bool": "boolean", "number": "number", "text": "string"}
_LISTS = ("numbers", "texts", "phrases")


def schemas() -> dict[str, Json]:
    """Give the schema of each kind of file: pack, profile and test."""
    language = {kind: _mapping(keys, lenient=True) for kind, keys in validation.language().items()}
    language = _merge(language, validation.packaged("workbench", "editor_schema.yaml"))
    language["table"]["properties"]["format"]["enum"] = tables.formats()
    language["action"] = _describe_action()
    profile = language.pop("profile")
    for path, field in _describe_shipped():
        for step in reversed(path):
            field = {"properties": {step: field}}
        profile = _merge(profile, field)
    tests = {kind: _mapping(keys) for kind, keys in test_schemas().items()}
    return {
        "pack": _document("pack", language["pack"], language),
        "profile": _document("profile", profile, language),
        "test": _document("policy test", tests.pop("file"), tests),
    }


def _document(kind: str, schema: Json, definitions: Json) -> Json:
    draft = "http://json-schema.org/draft-07/schema#"  # The one that every YAML editor knows.
    title = f"Pacekeeper {kind}, version 1"
    return {"$schema": draft, "title": title, **schema, "definitions": definitions}


def _merge(under: object, over: Any) -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _merge(under.get(key), value) for key, value in over.items()}
    return over


def _mapping(schema: validation.Schema, *, lenient: bool = False) -> Json:
    """Describe a mapping. With `lenient`, a section may be empty, as when it is commented out."""
    properties = {}
    for key, rules in schema.items():
        is_section = rules.get("type") in ("dict", "list") and not rules.get("required")
        properties[key] = _field(rules | {"nullable": True} if lenient and is_section else rules)
    required = [key for key, rules in schema.items() if rules.get("required")]
    closed = {"type": "object", "properties": properties, "additionalProperties": False}
    return closed | ({"required": required} if required else {})


def _field(rules: validation.Schema) -> Json:
    meta, kinds = rules.get("meta", {}), rules.get("type", [])
    kinds = [kinds] if isinstance(kinds, str) else kinds
    field = _rename(rules)
    if "regex" in rules:
        field["pattern"] = f"^(?:{rules['regex']})$"
    least = rules.get("minlength", 1 if rules.get("empty") is False else None)
    for kind, measure in (("list", "Items"), ("string", "Length")):
        bounds = {f"min{measure}": least, f"max{measure}": rules.get("maxlength")}
        field |= {key: n for key, n in bounds.items() if kind in kinds and n is not None}
    if "schema" in rules:
        inner = rules["schema"]
        field |= {"items": _field(inner)} if "list" in kinds else _mapping(inner)
    if "valuesrules" in rules:
        field["additionalProperties"] = _field(rules["valuesrules"])
    if "each" in meta:
        each = {"anyOf": [_refer(kind) for kind in meta["each"]]}
        if "valuesrules" in rules:  # Lists by name, as rules are by event.
            field["additionalProperties"]["items"] = each
        else:
            field["items" if "list" in kinds else "additionalProperties"] = each
    types = [_TYPES.get(kind, kind) for kind in kinds] + ["null"] * rules.get("nullable", False)
    if "is" in meta:
        field["anyOf"] = [_refer(meta["is"]), *({"type": t} for t in types if t != "object")]
    elif types:
        field["type"] = types if types[1:] else types[0]
    return field | ({"description": meta["doc"]} if "doc" in meta else {})


def _rename(rules: Mapping[str, object]) -> Json:
    return {ours: rules[theirs] for theirs, ours in _RENAMED.items() if theirs in rules}


def _refer(kind: str) -> Json:
    return {"$ref": f"#/definitions/{kind}"}


def _describe_action() -> Json:
    named, bare = {}, []
    for name, signature in signatures().items():
        args = signature["args"]
        required = [key for key in args if {"default", "file", "optional"}.isdisjoint(args[key])]
        keys = {key: _describe_argument(arg) for key, arg in args.items()}
        forms = [{"type": "object", "properties": keys, "additionalProperties": False}]
        if name == "set":
            forms = [{"type": "object", "minProperties": 1}]
        elif required:
            forms[0]["required"] = required
        else:
            bare.append(name)
            forms.append({"type": "null"})
        if "shorthand" in signature:
            forms.append(keys[signature["shorthand"]])
        named[name] = {"description": signature["doc"], "anyOf": forms}
    named["do"] = {"description": "Takes the actions that have this name.", "type": "string"}
    one = {"type": "object", "properties": named, "additionalProperties": False}
    return {"anyOf": [one | {"minProperties": 1, "maxProperties": 1}, {"enum": bare}]}


def _describe_argument(arg: Argument) -> Json:
    """Describe an argument. Any may be text, since a name or an expression is written so."""
    kind = arg["type"]
    types = ["string", "array"] if kind in _LISTS else [_VALUES.get(kind, "string"), "string"]
    field: Json = {"type": sorted(set(types))}
    if "one_of" in arg:
        many = [{"type": "array", "items": {"enum": arg["one_of"]}}] * (kind == "choices")
        field = {"anyOf": [{"enum": arg["one_of"]}, *many, {"type": "string"}]}
    if "known" in arg:
        field["examples"] = arg["known"]
    return field | {"description": arg["doc"]} | {k: arg[k] for k in ("default",) if k in arg}


def _describe_shipped() -> Iterator[tuple[Sequence[str], Json]]:
    """Give what a profile may say of the shipped files, each by its path in the profile."""
    shipped, written = packs.shipped(), read_shipped_packs(Reader())
    yield ["extends"], {"examples": list(paths.shipped_files("profiles"))}
    yield ["policies"], {"items": {"examples": list(written)}}
    yield ["disable"], {"items": {"examples": [r["id"] for p in shipped for r in rules_of(p)]}}
    for pack in shipped:
        name = pack["name"]
        yield ["params", name], {"type": ["object", "null"], "description": pack["doc"]}
        for key, declared in pack["params"].items():
            yield ["params", name, key], _describe_setting(declared)
            if "profile" in declared:
                yield declared["profile"].split("."), _describe_setting(declared)
        for key, declared in pack["inputs"].items():
            yield ["inputs", key], _describe_setting(declared)
        for key, table in pack["tables"].items():
            if "profile" in table:
                yield table["profile"].split("."), _describe_rows(written[name]["tables"][key])
        yield ["override", name], {"allOf": [_refer("override")]}
        for section in validation.language()["override"]:
            ids = map(packs.own_id, rules_of(pack))
            for key in ids if section == "rules" else mapping(written[name].get(section)):
                yield ["override", name, section, key], {}


def _describe_rows(table: Json) -> Json:
    """Describe a table that is written in the profile."""
    columns = table["columns"].items()
    row = _mapping({key: one | {"type": _VALUES[one.get("type", "text")]} for key, one in columns})
    if "rows" in table:
        return {"properties": dict.fromkeys(table["rows"], row), "additionalProperties": False}
    return {"items": row, "additionalProperties": row}


def _describe_setting(declared: Declared) -> Json:
    kind = declared["type"]
    value = {"type": _VALUES[kind.removesuffix("s")]} | _rename(declared)
    if "one_of" in declared:
        # Choices from a table are only suggested: a profile may name another file.
        value["examples" if "choices_from" in declared else "enum"] = list(declared["one_of"])
    field = {"type": "array", "items": value} if kind in _LISTS else value
    return field | {"default": export(declared["default"]), "description": declared.get("doc", "")}
