"""Changing one value in the user's config file, leaving its comments and layout alone."""

import yaml

from gate.core.config.keys import VERSION
from gate.core.config.layers import Layer, user_config_path
from gate.core.storage.files import locked, read_if_present, write_atomically
from gate.hookspecs import File, GateError, decode


def switch_plugin(name: str, on: bool) -> None:
    path = user_config_path()

    def read(text: str) -> Layer:
        return Layer(File(path, text.encode(), trusted=True), lambda _: None)

    with locked(path):
        text = decode(read_if_present(path) or f"version: {VERSION}\n".encode())
        before = read(text)
        keys = ["plugins", name, "enabled"] if isinstance(_lookup(text, name), dict) else ["plugins", name]
        newline = "\r\n" if "\r\n" in text else "\n"
        text = _set(text.replace("\r\n", "\n"), keys, str(on).lower()).replace("\n", newline)
        try:
            after = read(text)
        except GateError:
            after = None
        expected = before.values, before.options | {name: before.options.get(name, {})}, before.switches | {name: on}
        if not after or (after.values, after.options, after.switches) != expected:  # Anchors, for one, can do this.
            raise GateError(f'cannot edit {path} safely. Set "{".".join(keys)}" to {str(on).lower()} there yourself.')
        write_atomically(path, text.encode())


def _lookup(text: str, plugin: str) -> object:
    return ((yaml.safe_load(text) or {}).get("plugins") or {}).get(plugin)


def _set(text: str, keys: list[str], value: str) -> str:
    """Return the text with the scalar at `keys` replaced, or added to the deepest mapping that exists."""
    text += "" if text.endswith("\n") or not text else "\n"
    node, owner = yaml.compose(text, yaml.SafeLoader), None
    while keys and isinstance(node, yaml.MappingNode):
        entry = next((pair for pair in node.value if pair[0].value == keys[0]), None)
        if not entry:
            break
        (owner, node), keys = entry, keys[1:]

    def block(indent: int) -> str:
        return "\n".join(f"{' ' * (indent + 2 * depth)}{key}:" for depth, key in enumerate(keys)) + f" {value}\n"

    def splice(start: int, end: int, new: str) -> str:
        return text[:start] + new + text[end:]

    if node and not keys:
        return splice(node.start_mark.index, node.end_mark.index, value)
    if isinstance(node, yaml.MappingNode) and node.flow_style:
        inside = node.start_mark.index + 1
        entry_text = ": {".join(keys) + f": {value}" + "}" * (len(keys) - 1)
        return splice(inside, inside, entry_text + (", " if node.value else ""))
    if owner is None:
        return text + block(0)
    below = text.index("\n", owner.end_mark.index) + 1
    indent = node.start_mark.column if isinstance(node, yaml.MappingNode) else owner.start_mark.column + 2
    return splice(below, below, block(indent))
