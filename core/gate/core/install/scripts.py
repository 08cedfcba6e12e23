"""The shell scripts that git runs. Nothing is pasted into them but the hook's name and quoted paths."""

import os
import shlex
from collections.abc import Mapping

from gate.core.doctor import REHEARSAL
from gate.core.install import marks
from gate.core.install.hooks import SERVER_HOOK
from gate.core.install.plan import Entry

KEPT_SUFFIX = ".before-gate"
"""A hook that gate displaces from `hooks/` is kept in `hooks.before-gate/`."""

_SCAN = """
scan() {
    if [ ! -x "$gate" ]; then
        printf '%s\\n' "gate: refused, because $gate has gone and nothing was scanned." \\
            "Install gate again, then run: gate install (or gate install --global, if that is what you used)" \\
            "To do without it, run gate uninstall, or delete $0" >&2
        return 2
    fi
    feed "$gate" hook "$hook" "$@"
}
"""
_FEED = 'feed() { "$@"; }\n'
_FEED_WITH_INPUT = """\
input=$(command -p cat && echo .) || exit 2
feed() { printf %s "${input%.}" | "$@"; }
"""
_SCANS_LATER = f"""
# A push is scanned once: if the hook that runs after this one is gate's too, it does the work.
starts() {{ [ -x "$1" ] && head -n 3 "$1" | grep -q "^$2"; }}
scans() {{
    starts "$1" '{marks.MARK}' ||
        {{ starts "$1" '{marks.FRAMEWORK_MARK}' && starts "$1.legacy" '{marks.MARK}'; }}
}}
"""
_USES_LFS = 'command -v git-lfs >/dev/null && ls "$(git rev-parse --git-common-dir)"/lfs/objects/* >/dev/null 2>&1'

# A hook may go by its own name, or look for files beside itself. So it keeps its name and its depth, and its old
# neighbours are linked in next to it.
_FIND_KEPT = f"""
here=$(CDPATH= cd -P -- "$(dirname -- "$0")" && pwd) || exit 2
kept=$here{KEPT_SUFFIX}
next=$kept/$hook
if [ -z "${{{REHEARSAL}+set}}" ] && {{ [ -x "$next" ] || [ -L "$next" ]; }}; then
    for path in "$here"/* "$here"/.[!.]*; do
        name=${{path##*/}}
        case $name in *.sample | *.legacy | *.old) continue ;; esac
        if [ -e "$path" ] && [ ! -e "$kept/$name" ] && ! grep -qs '^{marks.MARK}' "$path" "$path.legacy"; then
            ln -s "../${{here##*/}}/$name" "$kept/$name" 2>/dev/null
        fi
    done
fi
if [ -L "$0" ] && [ "$(readlink "$0")" = "$hook" ]; then
    # Another hook is a link to the one that used to be here.
    [ -x "$next" ] || exit 0
    ln -sf "./$hook" "$kept/${{0##*/}}"
    feed "$kept/${{0##*/}}" "$@"
    exit
fi
"""
_FIND_FORWARDED = f"""
next=$(git config --type=path --get-all core.hooksPath | grep -v '/{marks.FORWARDER}$' | tail -n 1)
next=${{next:-$(git rev-parse --git-common-dir)/hooks}}/$hook
"""
_RUN_NEXT = 'if [ -x "$next" ]; then\n    feed "$next" "$@"\nfi\n'
_RUN_NEXT_OR_LFS = f"""\
if [ -x "$next" ]; then
    feed "$next" "$@"
elif [ ! -e "$next" ] && {_USES_LFS}; then
    feed git lfs pre-push "$@" # git-lfs adds its own hook only where there is none.
fi
"""
_FIND_IN_DIRECTORY = "next=$(git rev-parse --git-path hooks)/$hook\n"
_SCAN_OR_STOP_LFS = f"""\
scan "$@" || {{
    status=$?
    # git runs its other hooks even after a refusal, and git-lfs's would upload the refused content.
    if [ -x "$next" ] && {_USES_LFS}; then kill "$PPID"; fi
    exit $status
}}
"""
_SCAN_ON_SERVER = """
for needed in "$gate" {state}; do
    if [ ! -x "$needed" ]; then
        printf '%s\\n' "gate: push refused by the server, because $needed is missing or closed to this user." \\
            "An administrator must run gate install --server again, as the user who receives pushes." >&2
        exit 2
    fi
done
feed /usr/bin/env -i \\
{environment}    "$gate" hook "$hook" || exit
"""
_FROM_GIT = ("GIT_DIR", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH")
_FROM_FORGES = ("GITEA_ROOT_URL", "GL_PROJECT_PATH", "GL_PROTOCOL")


def chaining(hook: str, program: str) -> Entry:
    """Return the script for a hooks directory. It scans, then runs the hook whose place it took."""
    return _script(hook, program, _FIND_KEPT, 'scan "$@" || exit\n', _run_next(hook))


def forwarding(hook: str, program: str | None) -> Entry:
    """Return the script for gate's forwarding directory. Without a program it only runs the real directory's hook."""
    if program is None:
        return _sealed(f"hook={hook}\n", _FIND_FORWARDED, '[ ! -x "$next" ] || exec "$next" "$@"\n')
    return _script(
        hook, program, _SCANS_LATER, _FIND_FORWARDED, 'scans "$next" || scan "$@" || exit\n', _run_next(hook)
    )


def configured(hook: str, program: str) -> Entry:
    """Return the script for `hook.NAME.command`. git runs the hooks directory's own script after it."""
    scan = _SCAN_OR_STOP_LFS if hook == "pre-push" else 'scan "$@"\n'
    return _script(hook, program, _SCANS_LATER, _FIND_IN_DIRECTORY, 'if scans "$next"; then exit 0; fi\n', scan)


def receiving(program: str, environment: Mapping[str, str]) -> Entry:
    """Return a server's script, which runs gate in this environment alone and then the hook whose place it took."""
    scan = _scan_on_server(environment, _FROM_GIT)
    return _sealed(marks.preamble(SERVER_HOOK, program), _FEED_WITH_INPUT, scan, _FIND_KEPT, _RUN_NEXT)


def receiving_on_a_forge(program: str, environment: Mapping[str, str]) -> Entry:
    """Return the script for `pre-receive.d`. The forge runs the other hooks, and says which repository this is."""
    return _sealed(marks.preamble(SERVER_HOOK, program), _FEED, _scan_on_server(environment, _FROM_GIT + _FROM_FORGES))


def _scan_on_server(environment: Mapping[str, str], passed_on: tuple[str, ...]) -> str:
    words = [shlex.quote(f"{name}={value}") for name, value in environment.items()]
    words += [f'${{{name}+"{name}=${name}"}}' for name in passed_on]
    state = shlex.quote(os.path.join(environment["XDG_STATE_HOME"], "gate"))  # Without it, no term would be blocked.
    return _SCAN_ON_SERVER.format(state=state, environment="".join(f"    {word} \\\n" for word in words))


def _run_next(hook: str) -> str:
    return _RUN_NEXT_OR_LFS if hook == "pre-push" else _RUN_NEXT


def _script(hook: str, program: str, *steps: str) -> Entry:
    return _sealed(marks.preamble(hook, program), _FEED_WITH_INPUT if hook == "pre-push" else _FEED, _SCAN, *steps)


def _sealed(*parts: str) -> Entry:
    return Entry(marks.seal(os.fsencode("".join(parts))), 0o755)
