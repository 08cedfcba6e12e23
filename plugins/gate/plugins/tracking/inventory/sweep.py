"""Looking through several repositories at once."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from gate.hookspecs import GateError
from gate.plugins.tracking.inventory import worktrees
from gate.plugins.tracking.inventory.git import ReadOnlyGit
from gate.plugins.tracking.inventory.layout import Repository
from gate.plugins.tracking.inventory.leftovers import Leftover
from gate.plugins.tracking.inventory.refs import Refs


class Stock(NamedTuple):
    """What was found in one repository."""

    repository: Repository
    places: list[str]
    """Its worktrees."""
    leftovers: list[Leftover]
    errors: list[str]


def sweep(repositories: Iterable[Repository], seconds: float) -> list[Stock]:
    """Take stock of each repository once. No run of git may take longer than `seconds`."""
    # Seen from a linked worktree, a submodule looks bare. Of two views, the one with a main worktree is kept.
    distinct = {each.common_dir: each for each in sorted(repositories, key=lambda each: each.path != each.common_dir)}
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda repository: _take_stock(repository, seconds), sorted(distinct.values())))


def _take_stock(repository: Repository, seconds: float) -> Stock:
    stock = Stock(repository, [repository.path], [], [])
    try:
        stock.leftovers.extend(_leftovers(stock, seconds))
    except (GateError, OSError) as error:
        stock.errors.append(f"{repository.path}: {error}")
    return stock


def _leftovers(stock: Stock, seconds: float) -> Iterator[Leftover]:
    git = ReadOnlyGit(stock.repository.path, seconds)
    refs = Refs(git, stock.repository.common_dir)
    trees = stock.repository.worktrees()
    stock.places.extend(tree.path for tree in trees if tree.linked)
    for tree in trees:
        if not os.path.exists(os.path.join(tree.path, ".git")):
            yield worktrees.missing(tree)
            continue
        try:  # A linked worktree can have a config of its own.
            own = ReadOnlyGit(tree.path, seconds) if tree.linked else git
            yield from worktrees.inspect(tree, own, set(stock.places) - {tree.path})
        except (GateError, OSError) as error:
            stock.errors.append(f"{tree.path}: {error}")
    yield from refs.unmerged()
    yield from refs.unpushed()
    yield from refs.stashes()
