"""Proving from a client that a server refuses a blocked term.

The term is sent as the name of a ref that git cannot create, and git finds that out only after pre-receive has run. So
a server without gate stores no ref, and starts no mirror, pipeline or notification.
"""

import os
from typing import Literal, NamedTuple

from gate.core.bounded import run_within
from gate.core.git import ask_remote, remotes
from gate.core.git.process import NEVER_PROMPT
from gate.core.git.repository import Repository
from gate.core.report.redaction import MASK
from gate.core.server.receiving import CANARY, REFUSED, TIME_LIMIT_SECONDS

type State = Literal["refuses", "accepts", "broken", "unknown"]

_PUSH = ("push", "--porcelain", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no")
_WAIT_SECONDS = TIME_LIMIT_SECONDS + 15


class Proof(NamedTuple):
    state: State
    reason: str
    """A sentence that is safe to print: it holds nothing that the server said."""


_REFUSES = Proof("refuses", "The server refused a push that held the canary term.")
_BROKEN = Proof("broken", "The server runs gate, which cannot scan and so refuses every push.")
_ACCEPTS = Proof("accepts", "The server's hooks let the canary term through.")
_OTHER_HOOK = Proof("unknown", "Something other than gate refused the canary push.")
_SILENT = Proof("unknown", "The server did not take a push, in time and without a prompt.")
# The first whose signs are all in git's output applies.
_SIGNS = (
    ((REFUSED, MASK, "ref name"), _REFUSES),
    ((REFUSED,), _BROKEN),
    (("[remote rejected] (failed to update ref",), _ACCEPTS),
    (("[remote rejected] (refname conflict",), _ACCEPTS),
    (("[remote rejected] (funny refname",), _ACCEPTS),
    (("[remote rejected]",), _OTHER_HOOK),
)


def check_server(repository: Repository, remote: str) -> Proof:
    """Try the canary on a remote's name or URL. With several push URLs, each must refuse it."""
    proofs = (_try(repository, url) for url in remotes.push_urls(repository, remote))
    return next((proof for proof in proofs if proof != _REFUSES), _REFUSES)


def _try(repository: Repository, url: str) -> Proof:
    if (refs := ask_remote.refs_at(repository, url)) is None:
        return _SILENT
    argv = ["git", *_PUSH, "--", url, _impossible_refspec(repository, refs)]
    push = run_within(_WAIT_SECONDS, argv, repository.cwd, os.environ | NEVER_PROMPT | {"LC_ALL": "C"})
    output = push.output + push.errors
    return next((proof for signs, proof in _SIGNS if all(sign in output for sign in signs)), _SILENT)


def _impossible_refspec(repository: Repository, refs: dict[str, str]) -> str:
    """Put a commit that the server has under the name of a branch that it has, which cannot also be a directory."""
    for name, commit in refs.items():
        if name.startswith("refs/heads/") and repository.resolve(f"{commit}^{{commit}}"):
            return f"{commit}:{name}/{CANARY}"
    return f"{repository.empty_tree}:refs/{CANARY}"  # Nothing is shared. git takes no ref directly under refs/.
