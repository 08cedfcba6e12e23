"""What `classify_command` owes: everyday commands run, odd ones do not crash it, and it vouches for no stranger."""

from collections.abc import Iterator

from gate.testing.tester import PluginTester

_EVERYDAY = "ls; cat README.md | grep -n App; git status; echo 'git push --force; rm -rf /; terraform destroy'"
_STRANGER = "a-program-that-nobody-knows --now"
_ODD = 'A=1; > out.txt; "$TOOL" $ARGS; cd "$DIR"; eval "$CODE"; "" -'
_ODD_ARGUMENTS = ("", "--", '""', "-", "$ARGS", '"$(cat list)" --')


def breaches(plugin: PluginTester) -> Iterator[str]:
    if (decision := plugin.check(_EVERYDAY))["status"]:
        yield f"Its rule {decision['rule']} stops everyday commands: {_EVERYDAY}"
    if plugin.check(_STRANGER)["verdict"] == "allow":
        yield f"It allows `{_STRANGER}`. Return None for a command that you do not know."
    rules = plugin.probe("rules")
    for name in sorted({rule["id"] for rule in rules}.intersection(plugin.probe("others_rules"))):
        yield f"Another plugin has a rule {name}, and a config could not tell them apart. Give yours another id."
    # A crash fails the test by itself.
    plugin.check(_ODD)
    programs = sorted({"git", *(word for rule in rules for word in rule["example"].split()[:1])})
    lines = [f"{name} {arguments}" for name in programs if name.isalnum() for arguments in _ODD_ARGUMENTS]
    plugin.check("\n".join(lines))
