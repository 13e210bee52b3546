"""Results as JUnit XML: a suite for each file, and one for the coverage that was required."""

import re
from itertools import groupby
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from pacekeeper.errors import PolicyError
from pacekeeper.workbench import files
from pacekeeper.workbench.testing.coverage import Coverage
from pacekeeper.workbench.testing.runner import Result

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def render(results: list[Result], broken: dict[str, PolicyError], coverage: list[Coverage]) -> str:
    root = Element("testsuites", name="pacekeeper")
    for file, of_file in groupby(results, lambda result: result.case.source.file):
        suite = SubElement(root, "testsuite", name=file)
        for result in of_file:
            _add_result(suite, file, result)
    for file, error in broken.items():
        case = _add_case(SubElement(root, "testsuite", name=file), "The file can be read")
        SubElement(case, "error", message=error.diagnostics[0].message).text = str(error)
    if required := [pack for pack in coverage if pack.required]:
        suite = SubElement(root, "testsuite", name="coverage")
        for pack in required:
            case = _add_case(suite, f"Every rule of {pack.pack} is covered")
            if pack.missed:
                lines = (f"{files.place(rule)}: {rule['id']}" for rule in pack.missed)
                message = f"{len(pack.missed)} not covered"
                SubElement(case, "failure", message=message).text = "\n".join(lines)
    for element in (root, *root):
        for total, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            element.set(total, str(len(list(element.iter(tag)))))
        times = (float(case.get("time", 0)) for case in element.iter("testcase"))
        element.set("time", f"{sum(times):.3f}")
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode")
    return '<?xml version="1.0" encoding="utf-8"?>\n' + _NOT_XML.sub("\ufffd", text) + "\n"


def _add_case(suite: Element, name: str, seconds: float = 0) -> Element:
    classname = suite.attrib["name"]
    return SubElement(suite, "testcase", name=name, classname=classname, time=f"{seconds:.3f}")


def _add_result(suite: Element, file: str, result: Result) -> None:
    case = _add_case(suite, result.case.name, result.seconds)
    case.attrib |= {"file": file, "line": str(result.case.source.line(result.case.path))}
    if result.failures:
        message = "expected " + result.failures[0].expected.partition("\n")[0]
        SubElement(case, "failure", message=message).text = "\n\n".join(
            f"{file}:{failure.line}\nexpected {failure.expected}\ngot {failure.got}"
            for failure in result.failures
        )
