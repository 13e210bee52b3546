"""What YAML puts into the typed structures has the keys that their types declare."""

import copy
from typing import get_args, get_origin, get_type_hints, is_typeddict

import cerberus

from pacekeeper import paths
from pacekeeper.model.policy import Policy
from pacekeeper.policy.loader import compile_policy
from pacekeeper.policy.signatures import Signature, signatures
from pacekeeper.policy.tables import formats
from pacekeeper.policy.validation import language, packaged, table_schema


def check_keys(value, kind):
    if is_typeddict(kind):
        hints = get_type_hints(kind)
        assert kind.__required_keys__ <= value.keys() <= hints.keys(), kind
        for key, item in value.items():
            check_keys(item, hints[key])
    elif get_origin(kind) in (dict, list):
        for item in value.values() if isinstance(value, dict) else value:
            check_keys(item, get_args(kind)[-1])
    elif value is not None:
        for option in filter(is_typeddict, get_args(kind)):
            check_keys(value, option)


def test_the_shipped_packs_compile_to_the_model():
    check_keys(compile_policy(policies=list(paths.shipped_files("policies"))), Policy)


def test_every_signature_has_the_declared_keys():
    check_keys(signatures(), dict[str, Signature])


def test_the_schemas_that_a_load_trusts_are_sound():
    schemas = [*language().values(), *packaged("workbench", "testing", "schema.yaml").values()]
    schemas += [table_schema(name) for name in formats()]
    schemas += [packaged("transcripts", "layout_schema.yaml")]
    states = table_schema("states")["states"]["meta"]
    schemas += [*states["types"].values(), *states["version_2"]["types"].values()]
    for schema in schemas:
        assert cerberus.Validator(copy.deepcopy(schema)).schema.keys() == schema.keys()
