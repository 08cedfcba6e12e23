"""Setting the library up, from a trusted baseline if there is one.

A baseline can name Python files to import and turn on online checks, so only what is known to be inert is passed on.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from detect_secrets.core.baseline import upgrade
from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
from detect_secrets.filters import heuristic, regex
from detect_secrets.settings import cache_bust, get_plugins, get_settings

from gate.hookspecs import File, GateError, Host, Settings, decode
from gate.plugins.detect_secrets import BASELINE_FILE

Known = Mapping[tuple[str, str], int | None]
"""The line of each secret that a team has accepted, by its path and its hash."""

_INERT_FILTERS = {
    f"{module.__name__}.{name}"
    for module, prefix in ((heuristic, "is_"), (regex, "should_exclude_"))
    for name in vars(module)
    if name.startswith(prefix)
}
_NOT_WANTED = ("detect_secrets.filters.allowlist.", "detect_secrets.filters.common.")
"""gate judges allow comments itself, reads no file from disk, and verifies nothing online."""
_configured: dict[Host, Known] = {}


def configure(settings: Settings, host: Host) -> Known:
    """The library keeps its settings in globals, so they are set again whenever the run is another."""
    if host not in _configured:
        _configured.clear()
        file = settings["baseline"][-1] if settings["baseline"] else host.policy_file(BASELINE_FILE)
        if file and not file.trusted:
            host.say(f"detect-secrets runs without {file.name}, which is not trusted. Read it, then run: gate trust")
        _configured[host] = _from_file(file, host) if file and file.trusted else _apply({}, host)
    return _configured[host]


def _from_file(file: File, host: Host) -> Known:
    try:
        baseline = json.loads(decode(file.data))
        if baseline.pop("custom_plugin_paths", None):  # Upgrading an old baseline would import them.
            _say_left_out(["custom_plugin_paths"], host)
        return _apply(upgrade(baseline), host)
    except json.JSONDecodeError as error:
        problem = f"is not valid JSON (line {error.lineno})"
    except re.error:
        problem = "has an exclusion that is not a valid regular expression"
    except LookupError, TypeError, ValueError, AttributeError:
        problem = "is not in the format of a baseline"
    raise GateError(f"{file.name} {problem}. Repair it or make it again with detect-secrets, then run: gate trust")


def _apply(baseline: dict[str, Any], host: Host) -> Known:
    cache_bust()
    library = get_settings()
    classes: dict[str, type] = get_mapping_from_secret_type_to_class()
    built_in = sorted(detector.__name__ for detector in classes.values())
    detectors = baseline.get("plugins_used", ())
    usable = [entry for entry in detectors if entry["name"] in built_in and "path" not in entry]
    library.configure_plugins(usable or [{"name": name} for name in built_in])
    if "filters_used" in baseline:
        library.configure_filters(baseline["filters_used"])
    unusable = library.filters.keys() - _INERT_FILTERS
    library.disable_filters(*unusable)
    left_out = [entry["name"] for entry in detectors if entry not in usable]
    _say_left_out(left_out + sorted(path for path in unusable if not path.startswith(_NOT_WANTED)), host)
    get_plugins()  # A wrong limit or expression shows now, and not in the middle of a scan.
    for options in library.filters.values():
        list(map(re.compile, options.get("pattern", ())))
    return {
        (path.replace("\\", "/").removeprefix("./"), entry["hashed_secret"]): entry.get("line_number")
        for path, entries in baseline.get("results", {}).items()
        for entry in entries
        if not entry.get("is_secret")  # An audit has found this one to be real.
    }


def _say_left_out(names: list[str], host: Host) -> None:
    if names:
        host.say(f"detect-secrets runs without these, as gate loads no file that a baseline names: {', '.join(names)}")
