"""Results as JUnit XML: a suite for each file, and one for the coverage that was required."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from pacekeeper.errors import PolicyError
from pacekeeper.workbench import files
from pacekeeper.workbench.testing.coverage import Coverage
from pacekeeper.workbench.testing.runner import Result

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def render(results: list[Result], broken: dict[str, PolicyError], coverage: list[Coverage]) -> str:
    root = Element("testsuites", name="pacekeeper")

    def add_case(suite: str, name: str, seconds: float = 0) -> Element:
        if not len(root) or root[-1].get("name") != suite:
            SubElement(root, "testsuite", name=suite)
        return SubElement(root[-1], "testcase", name=name, classname=suite, time=f"{seconds:.3f}")

    for test, failures, seconds, _ in results:
        case = add_case(file := test.source.file, test.name, seconds)
        case.attrib |= {"file": file, "line": str(test.source.line(test.path))}
        if failures:
            message = "expected " + failures[0].expected.partition("\n")[0]
            told = (
                f"{file}:{line}\nexpected {wanted}\ngot {got}" for line, wanted, got in failures
            )
            SubElement(case, "failure", message=message).text = "\n\n".join(told)
    for file, error in broken.items():
        case = add_case(file, "The file can be read")
        SubElement(case, "error", message=error.diagnostics[0].message).text = str(error)
    for pack in (pack for pack in coverage if pack.required):
        case = add_case("coverage", f"Every rule of {pack.pack} is covered")
        if lines := [f"{files.place(rule)}: {rule['id']}" for rule in pack.missed]:
            SubElement(case, "failure", message=f"{len(lines)} not covered").text = "\n".join(lines)
    for element in (root, *root):
        for total, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            element.set(total, str(len(list(element.iter(tag)))))
        times = (float(case.get("time", 0)) for case in element.iter("testcase"))
        element.set("time", f"{sum(times):.3f}")
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode")
    return '<?xml version="1.0" encoding="utf-8"?>\n' + _NOT_XML.sub("\ufffd", text) + "\n"
