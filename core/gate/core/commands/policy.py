"""What the config says about commands."""

from collections.abc import Iterator
lazy from fnmatch import fnmatchcase

from gate.core.config.layers import Config, Layer, user_config_path
from gate.core.config.policy import REPOSITORY_CONFIG, Policy, may_have_file
from gate.core.session import Session
from gate.hookspecs import Command, Tier, Verdict

TIERS: tuple[Tier, ...] = ("allow", "defer", "ask", "deny")
STOPS = ("ask", "deny")


def has_repository_config(directory: str) -> bool:
    return may_have_file(directory, REPOSITORY_CONFIG)


def full_config(session: Session) -> Config:
    return Config.load(session.policy if has_repository_config(session.cwd or ".") else Policy(None))


def user_config(_: Session) -> Config:
    return Config(filter(None, [Layer.from_disk(user_config_path())]))


def matches(text: str, glob: str) -> bool:
    start, star, rest = glob.partition("*")
    if not rest and "?" not in start and "[" not in start:
        return text.startswith(start) if star else text == glob
    return fnmatchcase(text, glob)


class CommandPolicy:
    """Protected branches, tiers and patterns. A file that is not trusted can raise a tier, and never lower one."""

    def __init__(self, config: Config) -> None:
        self.prompts: bool = config.values["prompts"]
        self._protected: list[str] = config.values["protected_branches"]
        self._unprotected: list[str] = config.values["unprotected_branches"]
        self._tiers: dict[str, Tier | None] = {}
        self._floors: dict[str, Tier] = {}
        self._patterns: list[dict[str, str]] = []
        self.ignored = list(config.ignored)
        for layer in config.layers:
            for rule, tier in layer.values.get("rules", {}).items():
                if layer.trusted:
                    self._tiers[rule] = None if tier == "off" else tier
                elif tier in ("off", "allow"):
                    self.ignored.append(layer.place.child("rules").child(rule))
                else:
                    self._floors[rule] = tier
            for index, pattern in enumerate(layer.values.get("command_patterns", ())):
                if layer.trusted:
                    self._patterns.append(pattern)
                elif pattern["verdict"] == "allow":
                    self.ignored.append(layer.place.child(f"command_patterns[{index}]"))
                else:
                    self._patterns.append(pattern)

    def is_protected(self, branch: str) -> bool:
        listed = any(matches(branch, glob) for glob in self._protected)
        return listed and not any(matches(branch, glob) for glob in self._unprotected)

    def tier(self, rule: str, default: Tier) -> Tier | None:
        """Return a rule's tier, or None if it is switched off."""
        tier = self._tiers.get(rule, default)
        if floor := self._floors.get(rule):
            return max(tier or floor, floor, key=TIERS.index)
        return tier

    def pattern_verdicts(self, command: Command) -> Iterator[Verdict]:
        for pattern in self._patterns:
            tier = TIERS[TIERS.index(pattern["verdict"])]
            if matches(" ".join([command.program, *command.args]), pattern["match"]) and (
                tier != "allow" or all(arg.known for arg in command.args)
            ):
                yield Verdict(tier, pattern["id"], pattern["reason"], pattern["instead"])
