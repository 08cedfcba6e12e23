"""Asking `gate doctor`, and doing as it says."""

import json


def examine(place, *args, **options):
    """Return the checks of a run whose exit status agrees with them, and in which all that is wrong has a fix."""
    result = place.gate("doctor", "--format=json", *args, **options)
    report = json.loads(result.stdout)
    failed = any(check["state"] == "failed" for check in report["checks"])
    assert (result.returncode, report["ok"]) == (int(failed), not failed)
    assert all(check["fix"] for check in report["checks"] if check["state"] in ("failed", "warning"))
    return report["checks"]


def about(checks, subject):
    [check] = [check for check in checks if check["subject"] == subject]
    return check


def failures(checks):
    return [check for check in checks if check["state"] == "failed"]


def follow(place, check):
    assert check["fix"].startswith("Run: ")
    place.run("sh", "-c", check["fix"].removeprefix("Run: "), check=True)
