import base64
import json
import string

from kingfisher_sdk import Rules

from gate.plugins.secrets.kingfisher import shorten
from support.fakes import github_token, noise

AWS_ID = "AKIA" + noise(16, string.ascii_uppercase + "234567")


def jwt(claims):
    parts = (json.dumps(part, separators=(",", ":")).encode() for part in ({"alg": "HS256", "typ": "JWT"}, claims))
    return ".".join([*(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts), noise(43)])


def rules_by_path(repo, files):
    repo.commit(files)
    return sorted((finding["path"], finding["rule"]) for finding in repo.findings())


def test_vendors_tokens_are_found_wherever_they_stand(repo):
    files = {
        "aws": f"id,{AWS_ID}\n",
        "encoded": base64.b64encode(f"the token is {github_token(1)}\n".encode()),
        "jwt": jwt({"sub": "ann", "role": "admin"}),
        "sentence": f"Use (sk_live_{noise(32)}).",
        "wide": github_token(2).encode("utf-16"),
    }
    rules = ["aws-access-token", "github-pat", "jwt", "stripe-access-token", "github-pat"]
    assert rules_by_path(repo, files) == list(zip(files, rules, strict=True))


def test_samples_and_public_ids_pass(repo):
    files = {
        "aws": "AKIAIOSFODNN7EXAMPLE",
        "github": "ghp_" + "x" * 36,
        "id": f'discord_client_id = "{noise(18, string.digits)}"',
        "jwt": "Bearer " + jwt({"sub": "1234567890", "name": "John Doe"}),
    }
    assert rules_by_path(repo, files) == []


def test_a_kubernetes_secret_is_one_finding_on_its_line(repo):
    value = base64.b64encode(noise(18).encode()).decode()
    repo.commit({"a.yaml": f"kind: Secret\nmetadata:\n  name: db\ndata:\n  password: {value}\n"})
    assert [(finding["rule"], finding["line"]) for finding in repo.findings()] == [("kubernetes-secret-yaml", 5)]


def test_another_scanners_comment_hides_nothing_until_trusted(repo):
    repo.commit({"a.py": f'token = "{github_token()}"  # kingfisher:ignore\n'})
    assert len(repo.findings()) == 1
    repo.gate("trust", check=True)
    assert repo.findings() == []


def test_every_message_is_short_and_claims_no_pair():
    for message in (shorten(entry["name"]) for entry in Rules().metadata() if entry["visible"]):
        assert 10 < len(message) < 80 and "paired" not in message and "pattern" not in message, message


def test_ordinary_code_loads_no_confirmer(repo):
    code = 'password = request.form["password"]\nSECRET_KEY = "dev"\nurl = "http://user:pass@host"\nkey = keys[0]\n'
    repo.commit({"a.py": code})
    assert repo.findings() == []
    imports = repo.gate("scan", "--range", "HEAD", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "hyperscan" in modules
    assert not modules & {"regex", "kingfisher_sdk", "tomllib"}


def test_a_key_with_no_prefix_is_found_through_its_shortened_prefilter(repo):
    key = f"{noise(32, '0123456789abcdef')}.{noise(16)}"
    assert rules_by_path(repo, {"a.py": f'zai = client("{key}")\n'}) == [("a.py", "zai-api-key")]
