"""What is left in a repository's refs: unmerged branches, unpushed commits and stashes."""

from collections.abc import Collection, Iterator

from gate.plugins.tracking.inventory.git import ReadOnlyGit
from gate.plugins.tracking.inventory.leftovers import Leftover, reflog_times
from gate.plugins.tracking.words import count

_HEADS, _REMOTES, _STASH = "refs/heads/", "refs/remotes/", "refs/stash"
_USUAL_DEFAULTS = ("main", "master", "trunk", "develop")


class Refs:
    def __init__(self, git: ReadOnlyGit, common_dir: str) -> None:
        self._git = git
        self._common_dir = common_dir
        listing = git("for-each-ref", "--format=%(refname) %(objectname) %(symref) %(HEAD)", _HEADS, _REMOTES, _STASH)
        rows = [line.split(" ", 3) for line in listing.split("\n") if line]
        self._tips = {ref: tip for ref, tip, _, _ in rows}
        self._branches = {ref.removeprefix(_HEADS): tip for ref, tip in self._tips.items() if ref.startswith(_HEADS)}
        self._tracking = {ref: tip for ref, tip in self._tips.items() if ref.startswith(_REMOTES)}
        pointers = sorted((ref != f"{_REMOTES}origin/HEAD", to) for ref, _, to, _ in rows if to.startswith(_REMOTES))
        candidates = [
            *(target.split("/", 3)[-1] for _, target in pointers),
            *_USUAL_DEFAULTS,
            *(ref.removeprefix(_HEADS) for ref, _, _, current in rows if current == "*"),
        ]
        self._default = next(filter(self._tips_named, candidates), "")

    def unmerged(self) -> Iterator[Leftover]:
        for branch, times in self._beyond(self._tips_named(self._default)) if self._default else ():
            moves = reflog_times(self._common_dir, _HEADS + branch)
            traces = *(("branch", time) for time in moves[:1]), *(("commit", time) for time in times)
            detail = f"{count(len(times), 'commit')} not in {self._default}"
            yield Leftover("branch", branch, detail, times[0], traces, branch)

    def unpushed(self) -> Iterator[Leftover]:
        """Without a remote there is nowhere to push to, so nothing counts."""
        if any(key.startswith("remote.") and key.endswith(".fetch") for key in self._git.keys):
            for branch, times in self._beyond(self._tracking.values()):
                detail = f"{count(len(times), 'commit')} on no remote"
                yield Leftover("unpushed", branch, detail, times[0], tuple(("commit", time) for time in times), branch)

    def stashes(self) -> Iterator[Leftover]:
        if _STASH in self._tips:
            listing = self._git("log", "--walk-reflogs", "-z", "--format=%ct %gs", _STASH, "--")
            for number, entry in enumerate(listing.split("\0")[:-1]):
                time, _, subject = entry.partition(" ")
                yield Leftover("stash", f"stash@{{{number}}}", subject, float(time), (("stash", float(time)),))

    def _tips_named(self, branch: str) -> list[str]:
        """Return the tips of a branch, here and on each remote."""
        remote = [tip for ref, tip in self._tracking.items() if ref.split("/", 3)[-1] == branch]
        return [*remote, self._branches[branch]] if branch in self._branches else remote

    def _beyond(self, bases: Collection[str]) -> Iterator[tuple[str, list[float]]]:
        """Yield each branch that has commits which the bases lack, with the times of those, the newest first."""
        if set(self._branches.values()) <= set(bases):
            return
        excluded = "".join(f"^{base}\n" for base in bases)
        listing = self._git("rev-list", "--timestamp", "--parents", "--branches", "--stdin", stdin=excluded)
        commits = {commit: (float(time), parents) for time, commit, *parents in map(str.split, listing.splitlines())}
        for branch, tip in self._branches.items():
            times: dict[str, float] = {}
            waiting = [tip]
            while waiting:
                if (commit := waiting.pop()) in commits and commit not in times:
                    times[commit], parents = commits[commit]
                    waiting += parents
            if times:
                yield branch, sorted(times.values(), reverse=True)
