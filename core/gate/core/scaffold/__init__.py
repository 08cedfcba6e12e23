"""The package that `gate plugins new` writes."""

import os
import re
from collections.abc import Collection
from string import Template
from typing import Literal
lazy from importlib.resources import files

from gate.core.scan.results import CORE
from gate.hookspecs import GateError

type Hook = Literal["scan_commit", "review_diff", "classify_command", "refresh_visibility"]


def write_package(name: str, hook: Hook, taken: Collection[str]) -> str:
    """Write a plugin and its tests into a new directory, and return its name."""
    name = name.removeprefix("gate-").removeprefix("gate_")
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name) or len(name) > 40:
        raise GateError("a plugin's name is up to 40 lower-case letters, digits and dashes, such as no-tickets.")
    if name in (*taken, CORE):
        raise GateError(f'there is already a plugin "{name}". Choose another name.')
    module = f"gate_{name.replace('-', '_')}"
    directory = f"gate-{name}"
    if os.path.lexists(directory):
        raise GateError(f"{directory} is already there. Move it, or choose another name.")
    layout = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        ".gitignore": "gitignore",
        f"src/{module}/__init__.py": f"{hook}/plugin.py",
        f"tests/test_{module}.py": f"{hook}/test.py",
    }
    for path, template in layout.items():
        text = files(__name__).joinpath(f"templates/{template}.in").read_text("utf-8")
        os.makedirs(os.path.dirname(target := os.path.join(directory, path)), exist_ok=True)
        with open(target, "x", encoding="utf-8") as file:
            file.write(Template(text).substitute(name=name, module=module))
    return directory
