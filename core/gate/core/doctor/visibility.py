"""The map of which remotes are public."""

from collections.abc import Iterator

from gate.core.doctor.report import Row
from gate.core.git import remotes
from gate.core.session import Session
from gate.core.targets import address_of
from gate.core.visibility.records import Map
from gate.core.visibility.standing import DAY, PRIVATE_LASTS_DAYS, date, is_within, overruled, standing_of

_STALE_AFTER_DAYS = 2  # A daily timer may run late.
_REFRESH = "Run: gate visibility refresh. To keep it fresh, set up the daily timer in contrib/timers."


def check(session: Session) -> Iterator[Row]:
    known = Map()
    for plugin in session.plugins.enabled("refresh_visibility"):
        yield _freshness(plugin.name, known.refreshed.get(plugin.name, 0))
    if not (repository := session.repository):
        return
    for name in remotes.remote_names(repository):
        for url in remotes.push_urls(repository, name):
            standing = standing_of(known, address := address_of(session, url))
            message = f"It counts as {'public' if standing.public else 'private'}: {standing.reason}"
            if contrary := not standing.public and overruled(known, address):
                fix = f"Unless you mean it, run: gate visibility set {name} auto"
                yield Row(name, "warning", f"{message}, although {contrary}.", fix)
            else:
                yield Row(name, "ok", f"{message}.")


def _freshness(plugin: str, refreshed: int) -> Row:
    if not refreshed:
        return Row(plugin, "warning", "Its part of the map has never been refreshed in full.", _REFRESH)
    when = f"last refreshed on {date(refreshed)}"
    if is_within(refreshed, _STALE_AFTER_DAYS * DAY):
        return Row(plugin, "ok", f"Its part of the map was {when}.")
    effect = (
        "A repository that has been made public since still counts as private."
        if is_within(refreshed, PRIVATE_LASTS_DAYS * DAY)
        else "Its private repositories now count as public."
    )
    return Row(plugin, "warning", f"Its part of the map is stale: it was {when}. {effect}", _REFRESH)
