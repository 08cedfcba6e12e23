"""Each way of writing a credential, beside its nearest harmless neighbours. All are files of one scanned commit."""

import base64
import hashlib
import json
import random
import string
import uuid

import pytest

from support.fakes import ALPHANUMERIC, github_token, noise, pem
from support.sandbox import Sandbox


def encoded(text):
    return base64.b64encode(text.encode()).decode()


KEY = pem("RSA PRIVATE KEY")
KEY_LINES = KEY.splitlines()
BEGIN, END = KEY_LINES[0], KEY_LINES[-1]
HUMAN = "Marigold" + "1987!"
VALUES = {
    "HUMAN": HUMAN,
    "CHOSEN": HUMAN[:-1],
    "STOCKY": "TestP@ssw0rd" + "123!",
    "WEAK": "tulip" + "77",
    "RANDOM": noise(32),
    "HEX": hashlib.md5(b"seed").hexdigest(),
    "SHA": hashlib.sha256(b"seed").hexdigest(),
    "UUID": str(uuid.UUID(int=random.Random(1).getrandbits(128))),
    "GITHUB": github_token(),
    "AWS": noise(40, ALPHANUMERIC + "/+"),
    "LOGIN": encoded(f"ann:{HUMAN}"),
    "STOCK": encoded("user:pass"),
    "BCRYPT": "$2b$12$" + noise(53),
}

FOUND = {
    "generic-password": [
        ("a.py", 'DB_PASSWORD = "«HUMAN»"'),
        ("tests/test_a.py", "connect(user='ann', password='«HUMAN»')"),
        ("docs/a.md", "    export PGPASSWORD=«HUMAN»"),
        ("a.py", 'password: str = "«RANDOM»"'),
        ("a.py", 'os.environ.get("DB_PASSWORD", "«HUMAN»")'),
        ("a.py", 'config["db_password"] = "«HUMAN»"'),
        ("a.py", 'get(url, auth=("ann", "«HUMAN»"))'),
        ("a.js", 'const password = process.env.PASSWORD || "«HUMAN»";'),
        ("a.go", "dbPass := `«HUMAN»`"),
        ("a.rs", 'const PASSWORD: &str = "«HUMAN»";'),
        ("a.go", 'sql.Open("mysql", "ann:«HUMAN»@tcp(db:3306)/shop")'),
        ("a.cs", 'public string Password { get; set; } = "«HUMAN»";'),
        ("a.py", 'pw = """«HUMAN»"""'),
        ("a.txt", "password:«HUMAN»"),
        ("a.txt", "The password is «HUMAN»"),
        ("a.txt", "The password was changed to «HUMAN»"),
        ("a.md", "**Password:** «HUMAN»"),
        ("a.md", "| password | «HUMAN» |"),
        ("a.md", "The password is `«HUMAN»`."),
        ("a.md", 'The password for staging is: "«HUMAN»"'),
        ("a.py", 'session.auth = (\n    "ann",\n    "«HUMAN»",\n)'),
        ("a.py", 'get(url, auth=(username, "«HUMAN»"))'),
        ("a.py", 'options = {"auth": ("ann", "«HUMAN»")}'),
        ("a.c", '#define WIFI_PASSWORD "«HUMAN»"'),
        ("a.java", 'source.setPassword("«HUMAN»");'),
        ("a.php", "define('DB_PASSWORD', '«HUMAN»');"),
        ("a.rb", ":password => '«HUMAN»'"),
        ("a.cs", 'var c = "Server=db;User Id=sa;Password=«HUMAN»;";'),
        ("a.json", '{"smtp": {"password": "«HUMAN»"}}'),
        ("a.json", r'{"body": "{\"password\": \"«HUMAN»\"}"}'),
        ("a.yaml", "password: «WEAK»"),
        ("a.yaml", "- name: DB_PASSWORD\n  value: «HUMAN»"),
        ("a.yaml", "password: ${DB_PASSWORD:-«HUMAN»}"),
        ("a.ini", "passwd = «HUMAN»\r\n"),
        ("a.properties", "spring.datasource.password=«HUMAN»"),
        ("a.xml", "<password>«HUMAN»</password>"),
        ("a.config", '<add key="ClearTextPassword" value="«HUMAN»" />'),
        ("a.tf", 'administrator_login_password = "«HUMAN»"'),
        ("Dockerfile", "ENV DB_PASSWORD «HUMAN»"),
        ("a.sh", "tool --password «HUMAN» up"),
        ("a.sh", "tool --password '«HUMAN»' up"),
        ("a.sh", "mysql -u root -p«HUMAN» shop"),
        ("a.sh", "curl -u ann:«HUMAN» https://shop.test"),
        ("a.sql", "CREATE USER ann IDENTIFIED BY '«HUMAN»';"),
        ("a.sql", "alter role ann with password '«HUMAN»';"),
        ("a.md", "Log in with password `«CHOSEN»` on staging."),
        ("a.md", "- **Password**: `«HUMAN»`"),
        ("a.md", 'I changed the password to "«HUMAN»".'),
        ("a.py", 'password: str = Field(default="«HUMAN»")'),
        ("a.py", 'password = f"«HUMAN»"'),
        ("a.py", 'pwd = "«STOCKY»"'),
        ("a.yaml", "password: &shared «HUMAN»"),
        ("a.tf", 'variable "db_password" {\n  type    = string\n  default = "«HUMAN»"\n}'),
        ("a.java", 'DriverManager.getConnection(url, "ann", "«HUMAN»");'),
        ("a.properties", "url=jdbc:oracle:thin:ann/«HUMAN»@db:1521/shop"),
        ("a.conf", "user ann\r\npassword «HUMAN»\r\n"),
        ("a.conf", 'psk="«HUMAN»"'),
        ("Dockerfile", "RUN echo 'root:«HUMAN»' | chpasswd"),
        ("a.sh", "echo «HUMAN» | docker login -u ann --password-stdin"),
        ("a.sh", "keytool -list -storepass «HUMAN»"),
        ("a.sh", "sqlcmd -S db -U sa -P '«HUMAN»'"),
    ],
    "generic-secret": [
        ("a.py", 'API_KEY = "«HEX»"'),
        ("a.py", 'SECRET_KEY = b"«RANDOM»"'),
        ("a.py", 'SECRET_KEY = (\n    "«RANDOM»"\n)'),
        ("a.go", 'signingKey := []byte("«RANDOM»")'),
        ("a.ini", "aws_secret_access_key = «AWS»"),
        ("a.yaml", "token: >-\n  «RANDOM»"),
        ("a.yaml", "client_secret: «UUID»"),
        ("a.txt", "https://shop.test/v1?access_token=«RANDOM»&page=2"),
        ("a.sh", "curl -H 'X-Api-Key: «RANDOM»' https://shop.test"),
        ("a.md", "Use the token `«RANDOM»` for now."),
        ("a.jsx", '<Map apiKey={"«RANDOM»"} />'),
        ("a.py", 'API_TOKEN = ["«RANDOM»"]'),
        ("a.py", 'jwt.encode(claims, "«RANDOM»", algorithm="HS256")'),
        ("a.sh", "aws configure set aws_secret_access_key «AWS»"),
        ("a.sh", "npm config set //registry.shop.test/:_authToken «RANDOM»"),
        ("a.js", 'verify(body, "whsec_«RANDOM»")'),
        ("a.js", 'post("https://discord.com/api/webhooks/12/«RANDOM»«HEX»")'),
        ("a.txt", "https://shop.test/a?sv=2022-11-02&sp=r&sig=«RANDOM»«HEX»%3D"),
    ],
    "url-password": [
        ("a.py", 'URL = "postgres://ann:«HUMAN»@db.shop.test/shop"'),
        ("a.txt", "mongodb+srv://ann:«RANDOM»@cluster.shop.test"),
        ("a.txt", "redis://:«RANDOM»@localhost:6379"),
        ("a.txt", "https://«HEX»@git.shop.test/shop.git"),
    ],
    "auth-header": [
        ("a.sh", 'curl -H "Authorization: Bearer «RANDOM»" https://shop.test'),
        ("a.js", "headers = {Authorization: 'Basic «LOGIN»'}"),
        ("a.http", "Authorization: Token «HEX»"),
    ],
    "private-key": [
        ("a.txt", KEY),
        ("a.txt", KEY.replace("\n", "\r\n")),
        ("a.txt", pem("OPENSSH PRIVATE KEY", size=260)),
        ("a.txt", pem("PRIVATE KEY", size=48)),
        ("a.txt", pem("PGP PRIVATE KEY BLOCK").replace("-\n", "-\nVersion: 2\n\n", 1)),
        ("a.txt", "\n".join(KEY_LINES[:-1])),
        ("a.txt", "PuTTY-User-Key-" + f"File-3: ssh-ed25519\nPrivate-Lines: 1\n{noise(48)}\nPrivate-MAC: 00"),
        ("a.json", json.dumps({"private_key": KEY})),
        ("a.java", "String key = " + " +\n    ".join(f'"{line}\\n"' for line in KEY_LINES)),
        ("a.java", 'String key = "MIIEvgIBADANBg' + f'kqhkiG9w0BAQEFAASC{noise(400)}";'),
        ("a.json", '{"kty": "EC", "d": "«RANDOM»«HEX»"}'),
        ("a.yaml", f"tls.key: {encoded(KEY)}"),
    ],
    "github-pat": [
        ("a.py", 'API_TOKEN = "«GITHUB»"'),
        ("a.txt", "https://ann:«GITHUB»@github.com/a/b"),
        ("a.txt", "Authorization: Bearer «GITHUB»"),
    ],
}

PASSED = [
    ("a.py", 'password = os.environ["DB_PASSWORD2"]'),
    ("a.py", "password = hashed_password2"),
    ("a.py", "token = base64.b64encode(raw_token_1)"),
    ("a.py", 'password = "changeme123!"'),
    ("a.py", 'API_KEY = "YOUR_API_KEY_12345"'),
    ("a.py", 'API_KEY = "0123456789abcdef0123456789abcdef"'),
    ("a.py", 'password = "<password-1>"'),
    ("a.py", 'password = "********"'),
    ("a.py", 'password = f"{user.password1}"'),
    ("a.py", 'FIELDS = ["password", "address1!", "token"]'),
    ("a.py", 'PASSWORD_FIELD = "inputPassword1"'),
    ("a.py", 'PASSWORD_CHARS = "«RANDOM»"'),
    ("a.py", 'password_hash = "«SHA»"'),
    ("a.py", 'password = "«BCRYPT»"'),
    ("a.py", 'public_key = "«RANDOM»"'),
    ("a.py", 'cache_key = "«HEX»"'),
    ("a.py", 'STRIPE_KEY = "pk_live_«RANDOM»"'),
    ("a.py", 'key = "«UUID»"'),
    ("a.py", 'tokenizer = "bert-base-uncased-v2"'),
    ("a.py", 'bypass = "Marigold1987"'),
    ("a.py", 'password = "/run/secrets/db_password1"'),
    ("tests/test_a.py", 'login(password="«WEAK»")'),
    ("tests/test_a.py", 'login(password="testpass123")'),
    ("a.js", 'log("password: "+user.password1+"!")'),
    ("a.json", '{"password": "Enter your password (8+ characters)"}'),
    ("a.json", '{"password": "Contraseña", "confirmPassword": "Wachtwoord"}'),
    ("locales/nl.yml", "password: wachtwoord"),
    ("package.json", '{"jsonwebtoken": "^9.0.2-beta1", "generate-password": "^1.7.1"}'),
    ("a.yaml", "password: ${{ secrets.DB_PASSWORD1 }}"),
    ("a.yaml", "password: ${DB_PASSWORD1}"),
    ("a.yaml", "password: ENC[AES256_GCM,data:«RANDOM»]"),
    ("a.yaml", "secretName: tls-cert-2024"),
    ("a.yaml", "existingSecret: shop-postgres-15"),
    ("a.yaml", "apiVersion: rbac.authorization.k8s.io/v1beta1"),
    ("a.yaml", "POSTGRES_PASSWORD: postgres"),
    ("a.sh", 'mysql -u root -p"$MYSQL_PWD1" shop'),
    ("a.sh", "docker run -u app1:staff2024 image"),
    ("a.xml", '<assemblyIdentity publicKeyToken="«HEX»" />'),
    ("a.txt", "The password is base64encoded"),
    ("a.md", "The password is `settings.db2Password`, and the key is `Content-MD5`."),
    ("a.md", "The default password is `«WEAK»`."),
    ("a.py", 'auth = ("basic", "oauth2")'),
    ("a.py", 'auth = ["session", "kerberos5"]'),
    ("a.m", "[archive openWithPassword:password2 error:nil];"),
    ("a.bin", "\0Pw:\x1b[38;2m\x02k7Qz\x05Wx9\0"),
    ("a.rst", "Pass ``timeout=30`` to it."),
    ("a.txt", "postgres://user:password@localhost/db mongodb://ann:${PASS1}@db"),
    ("a.txt", "http://localhost:8080/a@b"),
    ("a.txt", "Authorization: Bearer <token> or Authorization: Basic «STOCK»"),
    ("a.txt", "aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY"),
    ("a.py", f'if text.startswith("{BEGIN}") and text.endswith(some_suffix_that_the_caller_gave or "{END}"):'),
    ("a.md", f"{BEGIN}\nMIIE{noise(60)}\n...\n{END}"),
    ("a.md", "- **password** `Uint8Array`, or a secret `base64url` string. Pass the password to `sha256sum`."),
    ("a.md", "- **password**: base64encoded\n| token | OAuth2AccessToken |\nSet the password `DB_PASSWORD1`."),
    ("a.php", "$password = ['confirmed1', 'min:8'];"),
    ("a.go", "\tpassword *big2.Integer\n"),
    ("a.tf", 'variable "region" {\n  default = "«HUMAN»"\n}'),
    ("a.yaml", "imagePullSecret: registry2024"),
    ("a.sh", 'echo "$PASSWORD1" | docker login --password-stdin; set -x password_file secret2024'),
    ("a.json", '{"d": "«RANDOM»«HEX»"}'),
    ("tests/test_a.py", 'login(password="«STOCKY»")'),
    ("a.py", 'password = f"v2{secret.strip()}"; token = f"k1-{make_token(user.id)}"'),
    ("a.txt", pem("PUBLIC KEY") + pem("CERTIFICATE")),
]

CASES = [(rule, *case) for rule, cases in FOUND.items() for case in cases] + [(None, *case) for case in PASSED]


def filled(text):
    for name, value in VALUES.items():
        text = text.replace(f"«{name}»", value)
    return text


@pytest.fixture(scope="module")
def rules_found(tmp_path_factory, shared_cache):
    repo = Sandbox(tmp_path_factory.mktemp("generic").resolve(), shared_cache).repo()
    repo.commit({f"{number}/{path}": filled(text) for number, (_, path, text) in enumerate(CASES)})
    found = {}
    for finding in repo.findings("--range", "HEAD", "--only", "secrets"):
        found.setdefault(int(finding["path"].partition("/")[0]), []).append(finding["rule"])
    return found


@pytest.mark.parametrize("number", range(len(CASES)), ids=[f"{path} {text[:40]!r}" for _, path, text in CASES])
def test_one_finding_for_a_credential_and_none_for_its_neighbours(rules_found, number):
    rule = CASES[number][0]
    assert rules_found.get(number, []) == ([rule] if rule else [])


@pytest.mark.parametrize(
    ("name", "alphabet", "length"),
    [
        ("api_key", ALPHANUMERIC, 24),
        ("api_key", "0123456789abcdef", 32),
        ("auth_token", string.ascii_lowercase + string.digits, 32),
        ("client_secret", ALPHANUMERIC + "+/", 44),
        ("SECRET_KEY", string.ascii_lowercase + string.digits + "!@#$%^&*(-_=+)", 50),
        ("password", ALPHANUMERIC + "!@#$%^&*", 16),
    ],
)
@pytest.mark.parametrize("form", ['{} = "{}"', "{}={}"])
def test_nearly_every_generated_value_is_found(repo, name, alphabet, length, form):
    repo.commit({"tests/a.cfg": "\n".join(form.format(name, noise(length, alphabet, seed)) for seed in range(300))})
    assert len({finding["line"] for finding in repo.findings()}) >= 294


def test_a_value_that_the_file_held_is_not_new_but_a_changed_one_is(repo):
    repo.commit({"a.py": filled('password = "«HUMAN»"\n'), "key.txt": KEY})
    repo.commit({"a.py": filled("DB_PASSWORD = '«HUMAN»'\n"), "key.txt": json.dumps(KEY)})
    assert repo.findings("--range", "HEAD~..HEAD") == []
    repo.commit({"a.py": filled("DB_PASSWORD = '«HUMAN»?'\n")})
    assert len(repo.findings("--range", "HEAD~..HEAD")) == 1


def test_a_key_replaced_between_its_old_first_and_last_lines_is_new(repo):
    repo.commit({"key.txt": KEY})
    other = pem("RSA PRIVATE KEY", seed=1).splitlines()
    repo.commit({"key.txt": "\n".join(KEY_LINES[:2] + other[2:]) + "\n"})
    assert [finding["rule"] for finding in repo.findings("--range", "HEAD~..HEAD")] == ["private-key"]


@pytest.mark.parametrize(
    "wrap", [encoded, lambda text: text.encode("utf-16"), lambda text: b"\0\x01\xff" + text.encode() + b"\0\xfe"]
)
def test_a_password_is_found_in_encoded_and_binary_content(repo, wrap):
    repo.commit({"a.dat": wrap(filled("DB_PASSWORD=«HUMAN»"))})
    report = repo.scan()
    assert [finding["rule"] for finding in report["findings"]] == ["generic-password"]
    assert HUMAN not in report["output"]


def test_only_a_guessable_value_has_a_private_fingerprint(repo):
    repo.commit({"a.py": filled('password = "«HUMAN»"\napi_key = "«RANDOM»"\n')})
    mine, theirs = (
        {finding["rule"]: finding["fingerprint"] for finding in repo.findings(env={"XDG_STATE_HOME": str(state)})}
        for state in (repo.sandbox.root / "mine", repo.sandbox.root / "theirs")
    )
    assert mine["generic-password"] != theirs["generic-password"]
    assert mine["generic-secret"] == theirs["generic-secret"]


def test_very_long_values_are_scanned_to_the_end(repo):
    long = noise(300_000)
    repo.commit({"a.txt": filled(f'key={long}[ secret="{long} Bearer {long}[ api_key=«RANDOM» password="«HUMAN»"\n')})
    assert {finding["rule"] for finding in repo.findings()} >= {"generic-password", "generic-secret"}
