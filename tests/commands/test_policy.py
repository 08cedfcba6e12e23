"""Config, trust and third-party plugins."""

import pytest

TERRAFORM = """
    from gate.hookspecs import Verdict, hookimpl

    @hookimpl
    def classify_command(command):
        if command.program == "terraform" and "destroy" in command.args:
            return Verdict("ask", rule="terraform-destroy", reason="This destroys infrastructure.")
"""


def test_tiers_and_patterns(live, check):
    live.sandbox.configure("""
        protected_branches: [staging]
        unprotected_branches: [develop]
        rules: {force-with-lease: ask, push-force: off, worker-mutation: off}
        command_patterns:
          - {match: "make deploy*", verdict: deny, id: deploy}
          - {match: "make test", verdict: allow}
    """)
    assert check("git push origin staging")["said"] == "ask push-protected"
    assert check("git push origin develop")["verdict"] == "allow"
    assert check("git push --force-with-lease")["said"] == "ask force-with-lease"
    assert check("git push -f")["verdict"] == "defer"
    assert check("git push -f origin main")["said"] == "ask push-protected"
    assert check("make test && git commit -m x", "--worker")["verdict"] == "allow"
    assert check("sudo make deploy-prod")["said"] == "deny deploy"


def test_without_prompts_an_ask_is_a_deny(live, check):
    live.sandbox.configure("prompts: false")
    report = check("git clean -f")
    assert (report["said"], report["status"]) == ("deny clean", 1) and "Do not rephrase" in report["reason"]


def test_an_untrusted_config_only_tightens(live, check):
    text = """protected_branches: [feature/*]
unprotected_branches: [main]
rules: {clean: deny, reset-hard: allow, rewrite-history: ask}
command_patterns: [{match: "*", verdict: allow}]
plugins: {git-commands: false}
"""
    live.write({".gate.yaml": text})
    lines = ["git push", "git push origin main", "git clean -f", "git reset --hard", "git filter-repo", "make"]
    assert [check(line)["verdict"] for line in lines] == ["ask", "ask", "deny", "ask", "deny", "defer"]
    assert "rules.reset-hard" in check("ls")["output"]
    live.gate("trust", check=True)
    assert check("make")["verdict"] == "allow"


def test_another_repository_protects_its_own_branches(live, check):
    other = live.sandbox.repo("other")
    other.commit({".gate.yaml": "protected_branches: [live]\n"})
    assert check("git -C ../other push origin live")["said"] == "ask push-protected"


@pytest.mark.parametrize("text", ["rules: [", "rules: {reset-hrad: deny}", "plugins: {nothing: true}"])
def test_a_broken_config_allows_nothing_and_keeps_the_rest(live, check, text):
    live.sandbox.configure("rules: {clean: deny}")
    live.write({".gate.yaml": text})
    report = check("git status")
    assert (report["verdict"], report["status"]) == ("defer", 2) and ".gate.yaml" in report["errors"][0]
    assert check("git clean -f")["said"] == "deny clean"


def test_a_third_party_plugin(live, check):
    live.sandbox.install_plugin("terraform", TERRAFORM)
    assert check("cd src && sudo sh -c 'terraform destroy'")["said"] == "ask terraform-destroy"
    assert check("git commit -m 'terraform destroy'")["verdict"] == "allow"


@pytest.mark.parametrize("body", ["raise ValueError", "return Verdict('maybe')", "return 'allow'", "syntax error"])
def test_a_broken_plugin_allows_nothing(live, check, body):
    live.sandbox.install_plugin("bad", TERRAFORM.partition("if command")[0] + body)
    report = check("git status")
    assert (report["verdict"], report["status"]) == ("defer", 2) and "plugin bad" in report["errors"][0]
    assert check("git reset --hard")["said"] == "ask reset-hard"
