"""Which names are sensitive."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Literal, NamedTuple

Harmless = Literal["public", "no-credential", "references", "labels"]


class Rule(NamedTuple):
    id: str
    message: str
    unless: Harmless | None = None
    """What content makes such a file harmless, besides being empty or encrypted."""


_ENV = Rule("env-file", "An environment file, which usually holds credentials.")
_KEY = Rule("key-file", "A file for a private key.", "public")
_SSH = Rule("ssh-key", "An SSH private key.", "public")
_SSH_DIRECTORY = Rule("ssh-directory", "A file from an .ssh directory, which holds keys and names hosts.")
_KEYSTORE = Rule("keystore", "A keystore, whose password can be guessed offline.")
_VAULT = Rule("password-database", "A password manager's database.")
_HISTORY = Rule("history-file", "A shell's or editor's history, which keeps whatever was typed.")
_LOGIN = Rule("login-file", "A file in which a tool keeps its logins.")
_CREDENTIALS = Rule("credentials-file", "A credentials file.")
_STATE = Rule("terraform-state", "Terraform state, which holds its resources' secrets in the clear.")

# Globs over the lower-case name or, with a slash, over the end of the path. The first that fits decides.
_TABLE: tuple[tuple[Rule | None, str], ...] = (
    (None, "*.pub .env.vault .env.schema debug.keystore *truststore* cacerts.* .gitkeep .keep .gitignore"),
    (None, "id_*.sh id_*.php *.ppk.dist id_*.dist"),
    (_ENV, ".env .env.* .env-* .env_* .dev.vars"),
    (_ENV._replace(unless="no-credential"), "*.env"),
    (_SSH, "id_rsa* id_dsa* id_ecdsa* id_ed25519* ssh_host_*_key *.ppk"),
    (_KEY, "*.pem *.key *.p8 *.pk8 secring.gpg private-keys-v1.d/*"),
    (_SSH_DIRECTORY, ".ssh/*"),
    (_KEYSTORE, "*.p12 *.pfx *.pkcs12 *.jks *.jceks *.bks *.keystore *.keytab *.keychain *.keychain-db wallet.dat"),
    (_VAULT, "*.kdbx *.kdb *.psafe3 *.1pif *.1pux *.kwl key3.db key4.db"),
    (_HISTORY, ".viminfo _viminfo *.shada .*_history .zhistory fish_history .rhistory consolehost_history.txt"),
    (_LOGIN, ".netrc _netrc .pgpass pgpass.conf .git-credentials .htpasswd .vault-token .dockercfg .authinfo .s3cfg"),
    (_LOGIN, ".aws/credentials .cargo/credentials* .gem/credentials .kube/config git/credentials .mylogin.cnf"),
    (_LOGIN, ".config/gh/hosts.yml credentials.tfrc.json .azure/accesstokens.json gcloud/credentials.db"),
    (_LOGIN._replace(unless="no-credential"), ".npmrc .pypirc .my.cnf .boto .terraformrc .docker/config.json"),
    (_LOGIN._replace(unless="no-credential"), "kubeconfig *.kubeconfig kubeconfig.y*ml rclone.conf"),
    (_LOGIN._replace(unless="labels"), "auth.json"),
    (_CREDENTIALS, "client_secret*.json service?account.json *service?account?key.json serviceaccountkey.json"),
    (_CREDENTIALS, "*firebase-adminsdk*.json *_accesskeys.csv"),
    (_STATE, "*.tfstate *.tfstate.[0-9]*"),
)
_CREDENTIAL_STEMS = ("credentials", "credential", "creds", "secrets")
_DATA_SUFFIXES = (".json", ".yaml", ".yml", ".toml", ".ini", ".csv")
_NOT_DATA_DIRECTORIES = frozenset(".github i18n l10n lang locale locales schema schemas tasks translations".split())

_STAND_INS = {"example", "j2", "jinja", "sample", "template", "tmpl", "tpl"}
# These mark a stand-in for settings, but `dist.p12` signs releases and `default.tfstate` is a real workspace's.
_SETTINGS_STAND_INS = {"default", "defaults", "dist"}
_NOT_SETTINGS = (_KEY, _SSH, _KEYSTORE, _VAULT, _STATE)
_COPY_MARK = r"(?: -)?(?: copy| \(\d+\)| \d+)+(?=(?:\.\w+)?$)"
_SOURCE_SUFFIXES = (".c", ".cjs", ".go", ".h", ".java", ".js", ".md", ".mjs", ".py", ".rb", ".rs", ".rst", ".ts")
_BACKUP_SUFFIXES = ("~", ".bak", ".backup", ".old", ".orig", ".save")


def _glob_parts(globs: str) -> list[tuple[str, str]]:
    """Pair each glob with its longest literal part, which rules out most paths without compiling anything."""
    return [(max(glob.replace("?", "*").partition("[")[0].split("*"), key=len), glob) for glob in globs.split()]


_GLOBS = [(literal, glob, rule) for rule, globs in _TABLE for literal, glob in _glob_parts(globs)]


@lru_cache(maxsize=1 << 16)
def rule_for(path: str) -> Rule | None:
    path = "/" + path.lower()
    if " " in path:  # A browser's second download, or a file manager's duplicate
        path = re.sub(_COPY_MARK, "", path)
    for suffix in _BACKUP_SUFFIXES:
        path = path.removesuffix(suffix)
    name = path.rpartition("/")[2]
    if name.endswith(_SOURCE_SUFFIXES):
        return None
    words = name.replace("-", ".").replace("_", ".").split(".")
    if _STAND_INS.intersection(words):
        return None
    rule = _by_name(path, name, words)
    if rule and rule not in _NOT_SETTINGS and not name.startswith("application_default_credentials."):
        return None if _SETTINGS_STAND_INS.intersection(words) else rule
    return rule


def _by_name(path: str, name: str, words: list[str]) -> Rule | None:
    for literal, glob, rule in _GLOBS:
        if literal in path and (fnmatchcase(path, f"*/{glob}") if "/" in glob else fnmatchcase(name, glob)):
            return rule
    named_so = name.endswith(_DATA_SUFFIXES) and (words[-2] in _CREDENTIAL_STEMS or _is_stage_of_credentials(name))
    if named_so and not _NOT_DATA_DIRECTORIES.intersection(path.split("/")):
        return _CREDENTIALS._replace(unless="references")
    return None


def _is_stage_of_credentials(name: str) -> bool:
    """Whether this is such as `credentials.prod.json`."""
    stem, _, rest = name.lstrip(".").partition(".")
    return stem in _CREDENTIAL_STEMS and not rest.startswith("schema.")
