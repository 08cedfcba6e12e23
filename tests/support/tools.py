"""The real programs that some tests drive. `.ci/install-tools` installs them."""

import os
import shutil
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
TOOLS = PROJECT / ".tools"


def need(program):
    """Return a program's real path. Without it the test is skipped, or fails if this is CI."""
    if found := shutil.which(program, path=f"{TOOLS / 'bin'}:{os.environ['PATH']}"):
        return Path(found).resolve()
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is missing: run .ci/install-tools")
