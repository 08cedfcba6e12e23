"""Catching a slip in what a plugin hands over while the blame can still be laid on it."""

from types import NoneType
from typing import get_args

from gate.core.config.schema import SCALARS, Place, check
from gate.hookspecs import About, Finding, GateError, Pattern, Setting, Where

_PLACES = frozenset(get_args(Where.__value__))
_TEXT_OR_NONE = (str, NoneType)
_FIELDS: dict[type, dict[str, tuple[type, ...]]] = {
    Finding: {"path": _TEXT_OR_NONE, "line": (int, NoneType), "where": (str,)}
    | dict.fromkeys(("value", "fix", "commit"), _TEXT_OR_NONE),
    Pattern: {"regex": (str,), "where": (tuple, list)},
    About: {"summary": (str,), "settings": (tuple, list), "subcommands": (tuple, list)},
}
_KINDS = get_args(Setting.__annotations__["kind"])


def flaw_in(result: object) -> str | None:
    """Say what is wrong with a result's fields, without quoting them."""
    for field, types in _FIELDS.get(type(result), {}).items():
        if not isinstance(value := getattr(result, field), types):
            return (
                f"the `{field}` of its {type(result).__name__} must be {types[0].__name__}, not {type(value).__name__}."
            )
    if isinstance(result, Finding | Pattern):
        places = [result.where] if isinstance(result, Finding) else result.where
        if not _PLACES.issuperset(places):
            return f"the `where` of its {type(result).__name__} must be among: {', '.join(get_args(Where.__value__))}."
    return None


def checked_about(about: object) -> About:
    """Return the answer of `describe_plugin` with tuples for its lists, or raise with what its author must change."""
    if not isinstance(about, About):
        raise GateError("describe_plugin must return a gate.hookspecs.About.")
    if flaw := flaw_in(about):
        raise GateError(flaw)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in about.subcommands):
        raise GateError("About.subcommands must be a tuple of (name, help) pairs. A tuple of one ends in a comma.")
    settings = _checked_settings(about.settings)
    if any(setting.name == "enabled" for setting in settings):
        raise GateError('the setting "enabled" is gate\'s own. Give yours another name.')
    return about._replace(settings=settings)


def _checked_settings(settings: tuple[Setting, ...]) -> tuple[Setting, ...]:
    if not all(isinstance(setting, Setting) for setting in settings):
        raise GateError("About.settings must be a tuple of Settings. A tuple of one ends in a comma.")
    for setting in settings:
        if setting.kind not in _KINDS:
            raise GateError(f'the kind of the setting "{setting.name}" must be one of: {", ".join(_KINDS)}.')
        if setting.kind == "list" and isinstance(setting.default, str):
            raise GateError(f'the default of the list "{setting.name}" is a text. A tuple of one ends in a comma.')
        if setting.default is not None and setting.kind in SCALARS:
            check({setting.name: setting.default}, [setting], Place("the default of its setting"))
    return tuple(setting._replace(fields=_checked_settings(setting.fields)) for setting in settings)
