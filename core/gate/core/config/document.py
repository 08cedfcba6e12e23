"""Parsing a YAML config file."""

import marshal
from typing import Any

lazy import yaml

from gate.core.storage import cache
from gate.hookspecs import File, GateError

MAX_BYTES = 1 << 20
_MAX_VALUES = 100_000


def parse(file: File) -> Any:
    """Return a file's YAML as plain data. The result is cached, since importing yaml costs more than a whole scan."""
    if len(file.data) > MAX_BYTES:
        raise GateError(f"{file.name}: a config file may be at most 1 MiB.")
    name = f"config-{cache.short_hash(file.name)}"
    return marshal.loads(cache.cached(name, file.data, lambda: marshal.dumps(_parse(file))))


def _parse(file: File) -> Any:
    class Loader(yaml.SafeLoader):
        def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
            seen = set()
            for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
                if isinstance(key, yaml.ScalarNode):  # PyYAML would silently drop all but the last.
                    if key.value in seen:
                        raise yaml.MarkedYAMLError(problem=f'"{key.value}" is set twice', problem_mark=key.start_mark)
                    seen.add(key.value)
            return super().construct_mapping(node, deep)

        def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
            try:
                return super().construct_object(node, deep)
            except ValueError, LookupError:  # PyYAML lets these out, as for `0x_` and `!!bool maybe`.
                raise yaml.MarkedYAMLError(problem="a value cannot be read", problem_mark=node.start_mark) from None

    Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)
    try:
        document = yaml.load(file.data, Loader)
    except yaml.MarkedYAMLError as error:  # Its own message quotes the line.
        place = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise GateError(f"{file.name}{place}: not valid YAML: {error.problem}.") from None
    except yaml.YAMLError:
        raise GateError(f"{file.name}: not valid YAML: save it as UTF-8 text.") from None
    except ValueError, OverflowError:
        raise GateError(f"{file.name}: not valid YAML: an escape names no character.") from None
    except RecursionError:
        raise GateError(f"{file.name}: nested too deeply.") from None
    _refuse_alias_bomb(document, file)
    return document


def _refuse_alias_bomb(document: Any, file: File) -> None:
    pending = [document]
    for _ in range(_MAX_VALUES):
        if not pending:
            return
        value = pending.pop()
        if isinstance(value, dict | list):
            pending.extend(value.values() if isinstance(value, dict) else value)
    raise GateError(f"{file.name}: a config file may hold at most {_MAX_VALUES:,} values.")
