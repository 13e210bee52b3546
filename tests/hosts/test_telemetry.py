"""A turn gives one span, with the policy's hash and its rules, and none of its text."""

import json
import subprocess
import sys

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from pacekeeper.turn import telemetry
from support import LONG_DRAFT, ROOT, shipped
from support.replaying import command
from support.ways import Said, Ways


@pytest.fixture
def spans(monkeypatch):
    provider, spans = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(spans))
    monkeypatch.setattr(telemetry, "_find_tracer", lambda: provider.get_tracer("test"))
    return spans


@pytest.mark.parametrize(
    ("way", "options"),
    [("library", {}), ("hook", {}), ("proxy", {"api": "messages", "stream": True}), ("mcp", {})],
)
def test_each_host_gives_a_span_for_each_turn(tmp_path, capsys, monkeypatch, spans, way, options):
    (profile := tmp_path / "profile.yaml").write_text("policies: [answer_first]")
    ways = Ways(profile, command(capsys, monkeypatch), monkeypatch)
    getattr(ways, way)([Said(0, "Why French?", LONG_DRAFT), Said(1, "And the locale?")], **options)
    assert len(spans.get_finished_spans()) == 2
    for span in spans.get_finished_spans():
        assert span.attributes["pacekeeper.policy"]
        rules = {"answer_first.ask_for_answer", "answer_first.tier_a"}
        assert rules <= set(span.attributes["pacekeeper.rules"])
        assert "French" not in span.to_json() and "locale" not in span.to_json()


def test_a_span_has_the_rules_of_a_prompt_that_was_masked(spans):
    shipped("privacy").session().ask("Mail ann@example.org", lambda *_: "Done.")
    assert "privacy.mask_emails" in spans.get_finished_spans()[0].attributes["pacekeeper.rules"]


def test_the_example_with_pydantic_ai():
    example = [sys.executable, ROOT / "examples/with_pydantic_ai.py"]
    span, _, text = subprocess.check_output(example, text=True).strip().rpartition("\n")
    assert (json.loads(span)["name"], text) == ("pacekeeper.turn", "Yes, the port is open.")
