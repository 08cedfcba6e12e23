"""Telling a real person's private address from all else that has an @ in it."""

import re

from gate.hookspecs import Match
from gate.plugins.identifiers import places


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_RESERVED_ENDINGS = _words("example test invalid localhost local localdomain tld ext arpa")
_COMMON_ENDINGS = _words("com org net edu gov mil int io co ai app dev info biz me us uk de fr eu ca au jp cn in nl")
_FILE_ENDINGS = _words(
    """png jpg jpeg gif svg webp avif ico js mjs cjs jsx ts tsx css scss json yml yaml toml xml html txt md rst py rb rs
    go sh cs gz tgz zip tar patch diff service socket timer target mount slice conf log pdf csv wasm map lock git"""
)
_STAND_IN_DOMAINS = _words(
    """example examples sample test testing foo bar baz qux foobar domain host hostname server email somewhere nowhere
    something somedomain somehost anywhere localhost site website address fake dummy invalid placeholder xxx xyz abc
    doe blah world remote"""
)
_OWNED_STAND_IN = r"(?:my|your|our|some|an?other|other)-?(?:domain|company|site|host|server|app|org|e?mail|website)"
_STAND_IN_NAMES = _words(
    """foo bar baz foobar user username test example sample you your me my name email e-mail address someone somebody
    nobody anonymous yourname your-name your_name your.name youremail your-email your_email your.email myemail myname
    first.last firstname.lastname name.surname xxx abc fake dummy invalid"""
)
_MACHINE_NAMES = _words("git hg svn root ubuntu ec2-user mailer-daemon postmaster action actions github-actions")
_MACHINE_DOMAINS = (
    "openssh.com",
    "libssh.org",
    "googlegroups.com",
    "librelist.com",
    "librelist.org",
    "mail.gmail.com",
    "kernel.org",
)
_PUBLIC_ROLES = _words(
    "security abuse conduct coc opensource open-source oss maintainers license licensing disclosure psirt"
)
_ROLES = _words("support info hello hi help contact team sales press privacy legal feedback admin dev sponsors jobs")

# What leads up to an address that is no mailbox: a URL's login, a remote shell's target, a message's id.
_NOT_A_MAILBOX = re.compile(
    r"(?i)://[^\s\"',;?=&]*$|\b(?:ssh|scp|sftp|rsync|mosh|ssh-copy-id)(?: +-\w+(?: +[^\s-]\S*)?)* +$"
    r"|(?:^|\W)@$|\b(?:message-id|in-reply-to|content-id)\W+$|\bssh-(?:rsa|ed25519) \S+ $"
)
_CREDIT = re.compile(
    r"(?i)(?<![a-z])(?:authors?|maintainers?|contributors?|committers?|translators?|packager|copyright|credits?"
    r"|(?:module|code|section)author|(?:signed.off|co.authored|reviewed|acked|tested|written|maintained|contributed"
    r"|developed|created|patch(?:es)?|ported|translated|translation)[ -]by)(?![a-z])|copyrighttext|\(c\)|©"
    r"|^\W*by .*[<(]$"
)
_THANKS = re.compile(r"(?i)\bthanks?\b.*<$")
_INVITATION = re.compile(
    r"(?i)\b(?:contact|e-?mail|reach|write to|message) (?:us|me|the (?:\w+ )?(?:team|maintainers?|authors?))\b"
    r"|\b(?:questions|in touch|vulnerabilit|security (?:issue|bug|problem|report)|mailing list|code of conduct)"
)
_CONTACT = re.compile(r"(?i)contact|support|help|mailto|report|bugs|e-?mail|reach|send")
_LIST_HEAD = re.compile(r"(?i)(?:authors?|maintainers?|contributors|developers|credits|copyright)\W*$")
_GARBAGE = re.compile(r"[\0-\x08\x0e-\x1f\udc80-\udcff]")
_SIGNATURE = re.compile(r"\s*(?:#|//|/?\*|;|--)[\W\d]*(?:\w{3}-\d+\s+)?(?:[A-Z][\w.'-]*\s+){2,3}<")
_HEADER_LINES = 20
_CONTEXT = 160


def outside_address(match: Match) -> str | None:
    """Return the address in lower case, unless it is none, is made up, or is there to be seen."""
    address = match.value.lower()
    if re.search(r"\\$|\x1b\[[\d;]*$", match.before[-24:]):  # It starts with the tail of an escape or of a colour.
        address = re.sub(r"^(?:[nt]|\d*m)(?=\w)", "", address)
    name, _, domain = address.partition("@")
    lead = match.before.rpartition("\n")[2][-_CONTEXT:]
    if _is_stand_in(name, domain) or _is_machine(name, domain) or _is_credit(match, lead):
        return None
    return None if _is_other_syntax(match, name, domain, lead) or _is_contact(match, name) else address


def _is_stand_in(name: str, domain: str) -> bool:
    *labels, ending = domain.split(".")
    owner = labels[-2] if len(labels) > 1 and labels[-1] in ("co", "com", "org") else labels[-1]
    return (
        ending in _RESERVED_ENDINGS
        or "example" in re.split(r"[.-]", domain)
        or owner.rstrip("0123456789") in _STAND_IN_DOMAINS
        or name.partition("+")[0].rstrip("0123456789") in _STAND_IN_NAMES
        or not name.strip("_n")
        or (len(owner) == 1 and len(name) <= 3)
        or bool(re.fullmatch(_OWNED_STAND_IN, owner))
    )


def _is_machine(name: str, domain: str) -> bool:
    letters = re.sub(r"[_.-]", "", f"{name}@{domain}")
    return (
        "noreply" in letters
        or "donotreply" in letters
        or name in _MACHINE_NAMES
        or name.endswith(
            (
                "-bot",
                "-dev",
                "-devel",
                "-users",
                "-announce",
                "-discuss",
                "-list",
                "-maint",
                "-patches",
                "-commit",
                "-commits",
            )
        )
        or domain.startswith(("lists.", "groups."))
        or f".{domain}".endswith(tuple(f".{known}" for known in _MACHINE_DOMAINS))
    )


def _is_other_syntax(match: Match, name: str, domain: str, lead: str) -> bool:
    """Whether this is a file's name, a package's version, a remote path, code or chance."""
    ending = domain.rpartition(".")[2]
    if ending in _FILE_ENDINGS or (re.match(r"v?\d+\.", domain) and ending not in _COMMON_ENDINGS):
        return True
    if _NOT_A_MAILBOX.search(lead) or re.match(r":[~/]|:[\w.-]+/|\(", match.after):
        return True
    written = match.value.rpartition(".")[2]
    if _GARBAGE.search(match.before[-16:] + match.after[:16]):
        return not (written in _COMMON_ENDINGS and len(name) >= 3 and len(domain) >= 8)
    is_attribute = (len(ending) > 2 and lead.endswith(("= ", "(", "/", "return "))) or not (
        written.islower() or match.value.isupper()
    )
    return ending not in _COMMON_ENDINGS and is_attribute


def _is_credit(match: Match, lead: str) -> bool:
    if (match.path and places.gives_credit(match.path)) or _CREDIT.search(lead) or _THANKS.search(lead):
        return True
    if _is_listed_person(match, lead):
        return True
    # One entry of a list: go up past its fellows, to the line that says what is listed.
    above = match.before.split("\n")[:-1]
    for line in reversed(above):
        if _LIST_HEAD.search(line[-_CONTEXT:]) or ("@" in line and _CREDIT.search(line[:_CONTEXT])):
            return lead.endswith("<") or "@" not in line
        if "@" not in line and not re.match(r"\W*(?:$|(?:name|url|homepage|role|web)\b)", line):
            break
    return False


def _is_listed_person(match: Match, lead: str) -> bool:
    """Whether this is a name that links to its address on a front page, or one in a file's opening comment."""
    if not match.path:
        return False
    if places.is_front_page(match.path):
        return lead.endswith("](mailto:")
    return (match.line or 0) <= _HEADER_LINES and bool(_SIGNATURE.fullmatch(lead))


def _is_contact(match: Match, name: str) -> bool:
    """Whether a project is saying how to reach it."""
    if name in _PUBLIC_ROLES or name.startswith("bug-"):
        return True
    near = " ".join((match.before[-_CONTEXT:].rpartition("\n\n")[2] + match.after[:80].partition("\n")[0]).split())
    on_front_page = bool(match.path and places.is_front_page(match.path))
    if name in _ROLES:
        return on_front_page or bool(_INVITATION.search(near) or _CONTACT.search(near))
    return on_front_page and bool(_INVITATION.search(near))
