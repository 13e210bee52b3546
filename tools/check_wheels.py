"""Checks that other systems get a wheel of each dependency, at the version that pip would choose.

pip prefers a newer source release to an older wheel. So the versions are resolved for this machine,
and each system must then have wheels of exactly those. Nothing is installed.
"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from install import PIP, PROJECT

# A later macOS takes these wheels too.
PLATFORMS = ["macosx_13_0_arm64", "macosx_13_0_x86_64", "win_amd64"]
PYTHONS = ["3.11", "3.13"]
TRIAL = [*PIP, "--dry-run", "--ignore-installed"]


def resolve() -> list[str]:
    """Pin each dependency, but for those whose one wheel serves every system."""
    wanted = [item for item in PROJECT["dependencies"] if not item.startswith("durable-rules")]
    report = json.loads(subprocess.check_output([*TRIAL, "--report", "-", *wanted]))
    return [
        "{name}=={version}".format(**item["metadata"])
        for item in report["install"]
        if not item["download_info"]["url"].endswith("py3-none-any.whl")
    ]


def check(pins: list[str], platform: str, python: str) -> bool:
    target = ["--platform", platform, "--python-version", python, "--target", "unused"]
    command = [*TRIAL, "--only-binary", ":all:", "--no-deps", *target, *pins]
    done = subprocess.run(command, capture_output=True, text=True)
    print(f"{platform}, Python {python}: {done.stderr if done.returncode else 'wheels'}")
    return not done.returncode


def main() -> int:
    pins = resolve()
    with ThreadPoolExecutor(2) as pool:
        checks = [pool.submit(check, pins, one, python) for one in PLATFORMS for python in PYTHONS]
    return 0 if all(done.result() for done in checks) else 1


if __name__ == "__main__":
    sys.exit(main())
