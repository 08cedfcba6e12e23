import hashlib

import pytest

from support import fakes

SETTING = "DEBUG=1\n"
SOPS = "password: ENC[AES256_GCM,data:AA==,type:str]\nsops:\n  mac: ENC[AES256_GCM,data:AA==,type:str]\n"
CREDENTIAL = f"{fakes.noise(12)}\n"

STOPPED = dict.fromkeys(
    """.env .ENV app/.env.production .env.local .env.bak .env~ a.pem b.PEM tls.key a.p12 a.pfx a.jks
    release.keystore a.kdbx id_rsa keys/id_ed25519 id_rsa_work id_ecdsa.old .ssh/config
    home/.ssh/known_hosts ssh_host_rsa_key a.ppk .viminfo .bash_history .netrc _netrc .pgpass
    .git-credentials .htpasswd .aws/credentials .kube/config credentials.json credentials.yaml
    config/credentials.yml gcp-credentials.json credentials.prod.json secrets.yaml
    client_secret_1.json service-account.json application_default_credentials.json examples/.env
    terraform.tfstate terraform.tfstate.backup terraform.tfstate.1700000000.backup default.tfstate
    dist.p12 default.kdbx""".split(),
    SETTING,
) | {
    **dict.fromkeys([".env copy", ".env (1)", "credentials (2).json", "a - Copy.pfx", "secrets copy 2.yaml"], SETTING),
    "both.pem": fakes.pem("CERTIFICATE") + fakes.pem("EC PRIVATE KEY"),
    ".npmrc": f"//registry.example.com/:_authToken={CREDENTIAL}",
    "composer/auth.json": f'{{"password": "7{CREDENTIAL.strip()}"}}',
    "k8s/secrets.yaml": "apiVersion: v1\nkind: Namespace\n---\napiVersion: v1\nkind: Secret\n",
    "prod.env": f"DB_PASSWORD={CREDENTIAL}",
    "mixed/secrets.yml": f"user: ${{USER}}\npassword: {CREDENTIAL}",
    "utf-16/.env": SETTING.encode("utf-16"),
}
PASSED = dict.fromkeys(
    """.env.example .env.sample .env.template .env.local.example .env.dist example.env .envrc
    .env.d.ts env.py environment.yml .env/bin/activate id_rsa.pub .ssh/id_ed25519.pub id_rsa.py
    docs/ssh/config credentials.py credentials.example.json credentials.schema.json
    locales/en/credentials.json .github/workflows/secrets.yml secrets.md keystore.go debug.keystore
    truststore.jks versions.env pem.c history.txt .env.defaults id_rsa_test.sh
    roles/db/tasks/credentials.yml""".split(),
    SETTING,
) | {
    "chain.pem": f"# Issuer: Example\n{fakes.pem('CERTIFICATE')}{fakes.pem('CERTIFICATE', 1)}",
    "crlf.pem": fakes.pem("CERTIFICATE").replace("\n", "\r\n").encode("utf-16"),
    "public.key": fakes.pem("PGP PUBLIC KEY BLOCK"),
    "dh.pem": fakes.pem("DH PARAMETERS"),
    "secrets.yaml": SOPS,
    "sops/credentials.json": '{"a": "ENC[AES256_GCM,data:AA==]", "sops": {"mac": "ENC[AES256_GCM,data:AA==]"}}',
    "sops/.env": "A=ENC[AES256_GCM,data:AA==]\nsops_mac=ENC[AES256_GCM,data:AA==]\n",
    "ansible/secrets.yml": "$ANSIBLE_VAULT;1.1;AES256\n3031\n",
    "templates/secrets.yaml": "password: {{ .Values.password }}\n",
    ".npmrc": "save-exact=true\n//registry.example.com/:_authToken=${NPM_TOKEN}\n",
    "empty/.env": "",
    "messages/en/auth.json": '{\n"password": "Password",\n"newPassword": "8 letters or more"\n}',
    "external/secrets.yaml": "apiVersion: v1\nkind: ExternalSecret\nspec:\n  secretKey: db\n  key: prod/db\n",
    "sealed/secrets.yaml": f"apiVersion: v1\nkind: SealedSecret\nspec:\n  password: AgB{CREDENTIAL}",
}
ONLY = ("--only", "filenames")


def test_sensitive_names_are_stopped(repo):
    repo.commit(STOPPED)
    findings = repo.findings("--range", "HEAD", *ONLY)
    assert sorted(finding["path"] for finding in findings) == sorted(STOPPED)
    assert {finding["where"] for finding in findings} == {"path"}


def test_their_harmless_neighbours_pass(repo):
    repo.commit(PASSED)
    assert [finding["path"] for finding in repo.findings("--range", "HEAD", *ONLY)] == []


@pytest.mark.parametrize(
    ("files", "stopped"),
    [
        pytest.param({".env": None}, False, id="deleted"),
        pytest.param({".env": "A=1\n"}, False, id="line removed"),
        pytest.param({".env": None, "app/.env": "A=1\nB=2\n"}, False, id="moved"),
        pytest.param({".env": "A=1\nB=3\n"}, True, id="changed"),
        pytest.param({"notes.txt": None, "app/.env": "C=3\n"}, True, id="renamed to a sensitive name"),
    ],
)
def test_only_what_is_new_is_stopped(repo, files, stopped):
    repo.commit({".env": "A=1\nB=2\n", "notes.txt": "C=3\n"})
    repo.stage(files)
    assert bool(repo.findings("--staged", *ONLY)) == stopped


def test_a_sensitive_file_in_an_archive(repo):
    repo.commit({"backup.zip": fakes.zip_of({"app/.env": SETTING})})
    assert [(finding["path"], finding["member"]) for finding in repo.findings()] == [("backup.zip", "app/.env")]


def test_a_file_in_git_lfs_is_judged_by_its_content_if_that_is_here(repo):
    for path, label in {"ca.pem": "CERTIFICATE", "key.pem": "PRIVATE KEY", "absent.pem": "PUBLIC KEY"}.items():
        name = hashlib.sha256((content := fakes.pem(label)).encode()).hexdigest()
        if path != "absent.pem":
            repo.write({f".git/lfs/objects/{name[:2]}/{name[2:4]}/{name}": content})
        repo.stage({path: f"version https://git-lfs.github.com/spec/v1\noid sha256:{name}\nsize {len(content)}\n"})
    assert sorted(finding["path"] for finding in repo.findings("--staged", *ONLY)) == ["absent.pem", "key.pem"]
