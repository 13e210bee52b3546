"""JSON Schemas for editors, made from the Cerberus schemas and signatures that the loader uses.

They describe the usual way to write a file. The loader forgives more (a number in quotes), and
checks more (names, and the types in expressions).
"""

from collections.abc import Mapping
from typing import Any

from pacekeeper import paths
from pacekeeper.decide.state import export
from pacekeeper.model.policy import Declared
from pacekeeper.policy import tables, validation
from pacekeeper.policy.signatures import Argument, signatures
from pacekeeper.policy.source import Reader
from pacekeeper.policy.trees import rules_of
from pacekeeper.text.data import mapping
from pacekeeper.text.patterns import Pattern
from pacekeeper.workbench import packs
from pacekeeper.workbench.testing.schema import schemas as test_schemas

Json = dict[str, Any]

_TYPES = {"dict": "object", "list": "array", "float": "number"}
_RENAMED = {"allowed": "enum", "min": "minimum", "max": "maximum"}
_SCALAR = ["string", "number", "boolean"]
# What may stand in place of the mapping: a bare default, or a table's file.
_SHORT_FORMS = dict.fromkeys(("param", "input", "var"), (*_SCALAR, "array")) | {
    "table": ("string",)
}
_VALUES = {"bool": "boolean", "number": "number", "text": "string"}
_LISTS = ("numbers", "texts", "phrases")


def schemas() -> dict[str, Json]:
    """The schema of each kind of file: pack, profile and test."""
    language = {
        kind: _mapping(rules, lenient=True) for kind, rules in validation.language().items()
    }
    tests = {kind: _mapping(rules) for kind, rules in test_schemas().items()}
    for kind, types in _SHORT_FORMS.items():
        if kind == "table":
            language[kind]["properties"]["format"]["enum"] = tables.formats()
        language[kind] = {"anyOf": [language[kind], {"type": list(types)}]}
    pack, profile = language.pop("pack"), _profile(language.pop("profile"))
    language["action"] = _action()
    _add_languages(pack["properties"], language)
    _add_changes(profile["properties"], language.pop("override"), language.pop("change"), language)
    test = tests.pop("file")
    return {
        "pack": _document("pack", pack | {"definitions": language}),
        "profile": _document("profile", profile | {"definitions": language | {"pack": pack}}),
        "test": _document("policy test", test | {"definitions": tests}),
    }


def _document(kind: str, schema: Json) -> Json:
    draft = "http://json-schema.org/draft-07/schema#"  # The one that every YAML editor knows.
    return {"$schema": draft, "title": f"Pacekeeper {kind}, version 1"} | schema


def _mapping(schema: validation.Schema, *, lenient: bool = False) -> Json:
    """With `lenient`, a section may be empty, as it is when its lines are commented out."""
    properties = {}
    for key, rules in schema.items():
        may_be_empty = (
            lenient and rules.get("type") in ("dict", "list") and not rules.get("required")
        )
        properties[key] = _field(rules | {"nullable": True} if may_be_empty else rules)
    required = [key for key, rules in schema.items() if rules.get("required")]
    closed = {"type": "object", "properties": properties, "additionalProperties": False}
    return closed | ({"required": required} if required else {})


def _field(rules: validation.Schema) -> Json:
    meta, kinds = rules.get("meta", {}), rules.get("type", [])
    kinds = [kinds] if isinstance(kinds, str) else kinds
    field = _renamed(rules)
    if "regex" in rules:
        field["pattern"] = f"^(?:{rules['regex']})$"
    least = rules.get("minlength", 1 if rules.get("empty") is False else None)
    for kind, measure in (("list", "Items"), ("string", "Length")):
        bounds = {f"min{measure}": least, f"max{measure}": rules.get("maxlength")}
        field |= {
            key: bound for key, bound in bounds.items() if kind in kinds and bound is not None
        }
    if "schema" in rules:
        inner = rules["schema"]
        field |= {"items": _field(inner)} if "list" in kinds else _mapping(inner)
    if "valuesrules" in rules:
        field["additionalProperties"] = _field(rules["valuesrules"])
    if "each" in meta:
        each = {"anyOf": [_reference(kind) for kind in meta["each"]]}
        if "valuesrules" in rules:  # Lists by name, as rules are by event.
            field["additionalProperties"]["items"] = each
        else:
            field["items" if "list" in kinds else "additionalProperties"] = each
    types = [_TYPES.get(kind, kind) for kind in kinds] + ["null"] * rules.get("nullable", False)
    if "is" in meta:
        field["anyOf"] = [_reference(meta["is"]), *({"type": t} for t in types if t != "object")]
    elif types:
        field["type"] = types if types[1:] else types[0]
    return field | ({"description": meta["doc"]} if "doc" in meta else {})


def _renamed(rules: Mapping[str, object]) -> Json:
    return {ours: rules[theirs] for theirs, ours in _RENAMED.items() if theirs in rules}


def _reference(kind: str) -> Json:
    return {"$ref": f"#/definitions/{kind}"}


def _add_languages(keys: Json, language: Json) -> None:
    """Let phrases and messages be by language, and messages by case."""

    def by_language(field: Json) -> Json:
        codes = {"pattern": "^[a-z]{2}$"}
        return {"type": "object", "propertyNames": codes, "additionalProperties": field}

    for section in ("phrases", "patterns"):
        plain = keys[section]["additionalProperties"]
        keys[section]["additionalProperties"] = {"anyOf": [plain, by_language(plain)]}
    text = {"type": "string"}
    cases = {"type": "array", "items": _reference("case")}
    language["message"] = {"anyOf": [text, by_language(text), cases]}
    keys["messages"]["additionalProperties"] = _reference("message")


def _action() -> Json:
    named, bare = {}, []
    for name, signature in signatures().items():
        args = signature["args"]
        required = [
            key for key, arg in args.items() if not {"default", "file", "optional"} & set(arg)
        ]
        keys = {key: _argument(arg) for key, arg in args.items()}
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


def _argument(arg: Argument) -> Json:
    """Any argument may be text, since that is how a name or an expression is written."""
    kind = arg["type"]
    types = ["string", "array"] if kind in _LISTS else [_VALUES.get(kind, "string"), "string"]
    field: Json = {"type": sorted(set(types))}
    if "one_of" in arg:
        many = [{"type": "array", "items": {"enum": arg["one_of"]}}] * (kind == "choices")
        field = {"anyOf": [{"enum": arg["one_of"]}, *many, {"type": "string"}]}
    if "known" in arg:
        field["examples"] = arg["known"]
    return field | {"description": arg["doc"]} | {k: arg[k] for k in ("default",) if k in arg}


def _profile(schema: Json) -> Json:
    """The profile's schema, told about the shipped packs. Other tools' keys may be there too."""
    keys = schema["properties"]
    names = {"enum": list(paths.shipped_files("policies"))}
    keys["policies"]["items"] = {"anyOf": [names, keys["policies"]["items"], _reference("pack")]}
    keys["params"]["properties"], keys["inputs"]["properties"] = {}, {}
    for pack in packs.shipped():
        source = Reader().open(pack["file"])
        written = source.root.plain() if source else {}
        for name, declared in pack["inputs"].items():
            keys["inputs"]["properties"][name] = _setting(declared, written["inputs"][name])
        params = {n: _setting(param, written["params"][n]) for n, param in pack["params"].items()}
        section = {"type": ["object", "null"], "description": pack["doc"], "properties": params}
        keys["params"]["properties"][pack["name"]] = section
        bound = {p["profile"]: params[n] for n, p in pack["params"].items() if "profile" in p}
        for name, table in pack["tables"].items():
            if "profile" in table:
                bound[table["profile"]] = _rows(written["tables"][name])
        for key, field in bound.items():
            *sections, last = key.split(".")
            place = keys
            for step in sections:
                place = place.setdefault(step, {}).setdefault("properties", {})
            place[last] = field
    return schema | {"additionalProperties": True}


def _add_changes(keys: Json, override: Json, change: Json, language: Json) -> None:
    """Describe `extends`, `override` and `disable`, and suggest the shipped packs' names."""

    def changeable(whole: Json) -> Json:
        add = change["properties"]["add"] | {"items": whole["items"]}
        edited = change | {"properties": change["properties"] | {"add": add}}
        return {"description": whole.get("description", ""), "anyOf": [whole, edited]}

    rule = language["transition"]["properties"]
    rule_keys = {key: field for key, field in rule.items() if key != "id"}
    rule_keys["then"] = changeable(rule["then"])
    texts = changeable({"type": "array", "items": {"type": "string"}})
    values = {"messages": _reference("message"), "tables": {"type": "string"}}
    values["actions"] = changeable(rule["then"])
    sections: Json = values | {"phrases": texts, "patterns": texts, "facts": {"type": _SCALAR}}
    sections["rules"] = {"type": "object", "properties": rule_keys, "additionalProperties": False}
    for section, field in sections.items():
        language[f"override_{section}"] = field
        override["properties"][section]["additionalProperties"] = _reference(f"override_{section}")
    language["override"] = override | {"type": ["object", "null"]}
    keys["override"] |= {"additionalProperties": _reference("override"), "properties": {}}
    ids = []
    for pack in packs.shipped():
        ids += [rule["id"] for rule in rules_of(pack)]
        lists = pack["phrases"]
        patterns = [n for n in lists if any(isinstance(i, Pattern) for i in lists[n]["items"])]
        names = {
            "messages": list(pack["messages"]),
            "actions": list(pack["actions"]),
            "tables": list(pack["tables"]),
            "phrases": [name for name in lists if name not in patterns],
            "patterns": patterns,
            "facts": list(pack["facts"]),
            "rules": [packs.own_id(rule) for rule in rules_of(pack)],
        }
        suggested = {
            section: {"properties": dict.fromkeys(named, _reference(f"override_{section}"))}
            for section, named in names.items()
        }
        forms = [_reference("override"), {"properties": suggested}]
        keys["override"]["properties"][pack["name"]] = {"allOf": forms}
    keys["extends"]["examples"] = list(paths.shipped_files("profiles"))
    keys["disable"]["items"]["examples"] = ids
    keys["disable"], keys["policies"] = changeable(keys["disable"]), changeable(keys["policies"])


def _rows(table: Json) -> Json:
    """A table that is written in the profile."""
    columns = table["columns"].items()
    row = _mapping({key: one | {"type": _VALUES[one.get("type", "text")]} for key, one in columns})
    if "rows" in table:
        return {"properties": dict.fromkeys(table["rows"], row), "additionalProperties": False}
    return {"items": row, "additionalProperties": row}


def _setting(declared: Declared, written: object) -> Json:
    kind = declared["type"]
    value: Json = {"type": _VALUES[kind.removesuffix("s")]}
    value |= _renamed(declared)
    if "one_of" in declared:
        # Choices from a table are only suggested: a profile may name another file.
        from_table = isinstance(mapping(written).get("one_of"), str)
        value["examples" if from_table else "enum"] = list(declared["one_of"])
    field = {"type": "array", "items": value} if kind in _LISTS else value
    return field | {"default": export(declared["default"]), "description": declared.get("doc", "")}
