"""What package managers run on install."""

import re
from collections.abc import Iterator
from typing import Any

from gate_autorun.documents import Trigger, canonical, load_json, mapping, sequence

_ON_EVERY_INSTALL = ("preinstall", "install", "postinstall", "pnpm:devPreinstall")
_ON_INSTALL_FROM_SOURCE = ("preprepare", "prepare", "postprepare", "prepublish", "dependencies")
_CALL = re.compile(r"(?:npm|pnpm|yarn|bun)(?: run(?:-script)?)? ([\w:.-]+)")
_BUILD_TOOL = re.compile(r"(?:husky|lefthook|simple-git-hooks|tsc|tsup|tshy|rollup|webpack|vite|babel)(?: [\w ./=-]*)?")
_COMPOSER_EVENT = re.compile(r"(?:pre|post)-(?:(?:install|update)-cmd|autoload-dump|package-(?:install|update))")
_PNPM_PACKAGE = re.compile(r"(?m)^  ['\"]?/?((?:@[^/@\s]+/)?[^/@\s]+)[/@].*:\s*\n(?:    .*\n)*?    requiresBuild: true")
_SETUP_COMMAND = re.compile(r"""["'](install|develop|egg_info)["']\s*:\s*([\w.]+)""")


def package_json(text: str) -> Iterator[Trigger]:
    document = load_json(text)
    scripts = mapping(document, "scripts")
    for name in (*_ON_EVERY_INSTALL, *_ON_INSTALL_FROM_SOURCE):
        steps = list(_steps(scripts, name, set()))
        if steps and (name in _ON_EVERY_INSTALL or not all(map(_BUILD_TOOL.fullmatch, steps))):
            yield Trigger("install-script", name, " && ".join(steps), f'"{name}"')
    lists = document.get("trustedDependencies"), mapping(document, "pnpm").get("onlyBuiltDependencies")
    for name in map(str, (*sequence(lists[0]), *sequence(lists[1]))):
        yield _dependency(name, f'"{name}"')


def _steps(scripts: dict[str, Any], name: str, seen: set[str]) -> Iterator[str]:
    """Yield a script's commands, with those of the scripts that it calls in place of the calls."""
    seen.add(name)
    for step in filter(None, map(str.strip, str(scripts.get(name) or "").split("&&"))):
        if not ((call := _CALL.fullmatch(step)) and call[1] in scripts):
            yield step
            continue
        for called in (f"pre{call[1]}", call[1], f"post{call[1]}"):
            if called not in seen:
                yield from _steps(scripts, called, seen)


def npm_lock(text: str) -> Iterator[Trigger]:
    for path, package in mapping(load_json(text), "packages").items():
        if "node_modules/" in path and mapping(package).get("hasInstallScript"):
            name = str(package.get("name") or path.rpartition("node_modules/")[2])
            source = str(package.get("resolved") or "")
            # A new version is no news, but a package that comes from git or some other address is another package.
            from_registry = not source or f"/{name}/-/" in source
            yield _dependency(name if from_registry else f"{name} (not from a registry)", f'"{path}"')


def pnpm_lock(text: str) -> Iterator[Trigger]:
    for package in _PNPM_PACKAGE.finditer(text):
        yield _dependency(package[1], package[0].partition("\n")[0].strip())


def composer_json(text: str) -> Iterator[Trigger]:
    for event, commands in mapping(load_json(text), "scripts").items():
        for command in (sequence(commands) or [commands]) if commands and _COMPOSER_EVENT.fullmatch(event) else ():
            yield Trigger("install-script", event, canonical(command), f'"{event}"')


def composer_lock(text: str) -> Iterator[Trigger]:
    document = load_json(text)
    for package in map(mapping, sequence(document.get("packages")) + sequence(document.get("packages-dev"))):
        if package.get("type") == "composer-plugin":
            yield _dependency(name := str(package.get("name")), f'"name": "{name}"')


def setup_py(text: str) -> Iterator[Trigger]:
    for command in _SETUP_COMMAND.finditer(text) if "cmdclass" in text else ():
        yield Trigger("install-script", command[1], command[2], command[0])


def pth_file(text: str) -> Iterator[Trigger]:
    for line in text.splitlines():
        if line.startswith(("import ", "import\t")):
            yield Trigger("startup-code", "", line, line)


def _dependency(name: str, landmark: str) -> Trigger:
    return Trigger("dependency-script", name, "", landmark)
