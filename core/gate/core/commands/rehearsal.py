"""Judging lines from the past, in repositories that have since moved on or gone."""

import os
from functools import cache

from gate.core.commands.checkouts import Checkouts, LocalCheckout
from gate.core.commands.decider import Decider
from gate.core.commands.judging import Caller
from gate.core.commands.policy import has_repository_config
from gate.core.session import Session
from gate.hookspecs import is_within
from gate.hookspecs.rehearsal import Ruling, Scene

_EMPTY_LISTINGS = ("ls-files", "for-each-ref", "worktree", "check-ref-format")


class PastCheckout(LocalCheckout):
    """Today's repository, or an empty one in place of a directory that is gone, on the branch of the time."""

    pre_push_is_live = True

    def __init__(self, directory: str, today: LocalCheckout | None, branch: str | None) -> None:
        self._today, self._branch = today, branch
        self.top = today.top if today else directory
        self.common_dir = today.common_dir if today else os.path.join(directory, ".git")
        self.config = today.config if today else {}
        self.policy = today.policy if today else None

    @property
    def branch(self) -> str | None:
        return self._branch or (self._today.branch if self._today else None)

    def query(self, *args: str) -> str | None:
        if not self._today:
            return "" if args[0] in _EMPTY_LISTINGS else None
        if args[:2] == ("rev-parse", "--verify") and args[-1].startswith("refs/"):  # One run of git answers them all.
            return _refs_of(self._today).get(args[-1])
        return self._today.query(*args)


@cache
def _refs_of(checkout: LocalCheckout) -> dict[str, str]:
    words = (checkout.query("for-each-ref", "--format=%(refname) %(objectname)") or "").replace("\n", " ").split(" ")
    return dict(zip(words[::2], words[1::2], strict=False))


class PastCheckouts(Checkouts):
    scene = Scene("/")

    def at(self, directory: str | None) -> LocalCheckout | None:
        today = super().at(directory)
        if directory is None or (not today and os.path.isdir(directory)):
            return None
        start = super().at(self.scene.directory)
        if not today and is_within(directory, self.scene.directory):
            directory, today = self.scene.directory, start
        same = today.top == start.top if today and start else directory == self.scene.directory
        return PastCheckout(directory, today, self.scene.branch if same else None)


def rehearse(line: str, scene: Scene) -> Ruling:
    """Do `Host.rehearse`."""
    directory, decider, checkouts = _stage(scene.directory)
    checkouts.scene = scene._replace(directory=directory)
    decision = decider.decide(line, Caller(scene.worker, scene.prompts), directory)
    return Ruling(decision.verdict, decision.rule, decision.steps, decision.problems)


@cache
def _stage(directory: str) -> tuple[str, Decider, PastCheckouts]:
    real = os.path.realpath(directory)
    return real, *_decider(real if os.path.isdir(real) and has_repository_config(real) else "/")


@cache
def _decider(directory: str) -> tuple[Decider, PastCheckouts]:
    decider = Decider(session := Session(directory))
    decider.checkouts = checkouts = PastCheckouts(session)
    return decider, checkouts
