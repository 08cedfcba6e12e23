"""Files in which identifiers belong, going by their paths."""

from functools import lru_cache

_VENDORED_DIRECTORIES = frozenset(
    """vendor vendored _vendor vendors third_party third-party thirdparty 3rdparty node_modules bower_components
    site-packages extern pods .yarn licenses""".split()
)
_GENERATED_ENDINGS = tuple(
    """.lock -lock.json -lock.yaml .lockb .lock.hcl .lock.json shrinkwrap.json go.sum go.work.sum package.resolved
    .min.js .min.css .map .ttf .otf .woff .woff2 .eot .crt .cer .pem .asc .gpg .key .mo""".split()
)
_PACKAGES = (".whl", ".egg", ".gem", ".jar", ".nupkg", ".crate", ".deb")
_CREDIT_NAMES = frozenset(
    """authors author contributors maintainers committers codeowners owners credits thanks copying copyright license
    licence notice notices mailmap all-contributorsrc citation humans acknowledgements acknowledgments governance
    code_of_conduct code-of-conduct conduct contact keys security funding pkg-info""".split()
)
_CREDIT_ENDINGS = (".gemspec", ".podspec", ".nuspec", ".cabal", ".spec", ".po", ".pot", "debian/changelog", "/pom.xml")
_TEXT_SUFFIXES = ("", "md", "rst", "txt", "adoc", "markdown", "rdoc", "cff")
_FRONT_PAGES = ("readme", "contributing", "support")


@lru_cache(maxsize=4096)
def is_third_party(path: str) -> bool:
    """Whether a file is someone else's published work, or is written by a package manager or a bundler."""
    path = path.lower()
    return (
        path.endswith(_GENERATED_ENDINGS)
        or path.partition("!/")[0].endswith(_PACKAGES)
        or not _VENDORED_DIRECTORIES.isdisjoint(path.split("/")[:-1])
    )


def gives_credit(path: str) -> bool:
    """Whether a file exists to name the people behind a project."""
    stem, suffix = _name(path)
    named_so = stem in _CREDIT_NAMES or stem.startswith(("license-", "licence-"))
    return (named_so and suffix in _TEXT_SUFFIXES) or f"/{path}".lower().endswith(_CREDIT_ENDINGS)


def is_front_page(path: str) -> bool:
    """Whether a file is one of those that tell the public how to reach a project."""
    stem, suffix = _name(path)
    return stem in _FRONT_PAGES and suffix.rpartition(".")[2] in _TEXT_SUFFIXES


def _name(path: str) -> tuple[str, str]:
    stem, _, suffix = path.lower().rpartition("/")[2].lstrip(".").partition(".")
    return stem, suffix
