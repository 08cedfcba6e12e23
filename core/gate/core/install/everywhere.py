"""Git hooks for every repository of this user's.

Setting a global `core.hooksPath` would be simplest, but it silences each repository's own hooks and makes
`pre-commit install` refuse. So gate joins one that is there already, and never introduces one.
"""

import os
from collections.abc import Iterator, Sequence

from gate.core.git.process import Git
from gate.core.install import directory, included
from gate.core.install.hooks import Setup
from gate.core.install.local import could_be_committed
from gate.core.install.plan import Plan, files_under
from gate.core.storage.files import config_dir
from gate.hookspecs import GateError

_NAME = "global"
_NOT_SEARCHED = {".git", "node_modules", ".venv", ".tox", ".cache"}


def install(plan: Plan, setup: Setup) -> None:
    uninstall(plan)  # An earlier install may have gone another way, under an older git.
    settings = included.Included(plan, _NAME, setup)
    if included.has_config_hooks():
        settings.add_config_hooks()
    elif hooks := _users_setting("core.hooksPath"):
        if _may_write(hooks):
            directory.join(plan, hooks, setup)
        else:
            settings.add_forwarder(hooks)
    else:
        _add_to_template(plan, settings, setup)
    files = _config_files()
    settings.include_in(next(filter(os.path.exists, files), files[0]), portable=True)


def uninstall(plan: Plan) -> None:
    for config in _config_files():
        included.exclude(plan, _NAME, config)
    template = _users_setting("init.templateDir")
    for hooks in (_users_setting("core.hooksPath"), template and os.path.join(template, "hooks")):
        if os.path.isabs(hooks):
            directory.leave(plan, hooks)


def repositories_under(roots: Sequence[str]) -> Iterator[str]:
    """Yield the work trees and bare repositories under some directories, nested ones and submodules included."""
    for root in roots:
        if not os.path.isdir(root):
            raise GateError(f"there is no directory {root}.")
        for path, directories, files in os.walk(os.path.abspath(root)):
            bare = "HEAD" in files and {"objects", "refs"} <= set(directories)
            if bare or ".git" in directories or ".git" in files:
                yield path
            directories[:] = [] if bare else sorted(set(directories) - _NOT_SEARCHED)


def _add_to_template(plan: Plan, settings: included.Included, setup: Setup) -> None:
    template = _users_setting("init.templateDir")
    if not _may_write(os.path.join(template, "hooks")):
        source = template or os.path.join(os.fsdecode(Git("--man-path").output()[:-1]), "../git-core/templates")
        source, template = os.path.realpath(os.path.normpath(source)), os.path.join(settings.directory, "template")
        for path in files_under(source):
            plan.write(os.path.join(template, os.path.relpath(path, source)), plan.read(path))
        settings.set("init", templateDir=template)
    directory.join(plan, os.path.join(template, "hooks"), setup)
    plan.notes.append(
        "before git 2.54, this covers new clones and new repositories. For those that you have already, name the"
        " directories that hold them: gate install --global DIRECTORY..."
    )
    if "GIT_TEMPLATE_DIR" in os.environ:
        plan.notes.append("GIT_TEMPLATE_DIR is set. While it is, git ignores the template that holds gate's hooks.")


def _may_write(path: str) -> bool:
    """Whether gate's scripts, and the directory of kept hooks beside them, can go here."""
    parent = os.path.dirname(os.path.realpath(path))
    writable = all(os.access(each, os.W_OK) for each in (path, parent) if os.path.exists(each))
    return os.path.isabs(path) and writable and not could_be_committed(path if os.path.isdir(path) else parent)


def _users_setting(key: str) -> str:
    """Return a path from the global or system config, as it would be without gate."""
    values = os.fsdecode(Git("config", "-z", "--type=path", "--get-all", key, cwd="/").output(ok=(0, 1))).split("\0")
    return next((value for value in reversed(values[:-1]) if not value.startswith(included.root())), "")


def _config_files() -> list[str]:
    """Return git's global config files, the one that has the last word first."""
    if named := os.environ.get("GIT_CONFIG_GLOBAL"):
        return [named]
    return [os.path.expanduser("~/.gitconfig"), os.path.join(os.path.dirname(config_dir()), "git", "config")]
