"""The ways in which a credential is written down. Each expression serves Hyperscan and `regex` alike.

A candidate costs milliseconds, and names such as `password` and `key` are everywhere, so the expressions already ask
for a value that is more than a word or a variable.
"""

_PASSWORD_NAME = r"(?i:pass(?:w(?:or)?d|_?phrase|code)?|pwd|(?:\b|_)pw|psk|secret(?:key)?)"
_TOKEN_NAME = r"(?i:token|key|auth(?:orization)?|credential|creds|salt|oauth_(?:signature|verifier))"
_NAME_END = r"s?(?:[A-Z0-9_.-][\w.-]{0,24})?"
_QUOTE = r"""\\?["'`]"""


def _value(character: str, sign: str, *others: str) -> str:
    """Match several characters with a `sign` of a secret among them, or one of the `others`."""
    forms = (f"{character}{{3,}}{sign}{character}*", f"{character}{{0,2}}{sign}{character}{{4,}}", *others)
    return f"(?P<value>{'|'.join(forms)})"


_MIXED = r"(?:[0-9]|[a-z][A-Z]{2}|[A-Z][a-z][A-Z])"  # a digit, or letter case that camelCase seldom has
_SIGN = rf"(?:[!@#$%^&*+?~]|{_MIXED})"
_LONG_WORDS = r"[a-z]{10,}|[A-Z]{16,}|(?:[a-z]+-){3,}[a-z]+"
_QUOTED_PASSWORD = _value(r"""(?:[^\s"'`\\\0]|['`]\w|\\[^\sx"'])""", _SIGN, _LONG_WORDS)
_BARE_PASSWORD = _value(r"""[^\s"'`;,<>\\\0]""", rf"(?:[!@#^&*+?~]|{_MIXED})", _LONG_WORDS)
_PART = r"[\w+/=.~%:|!@#$^&*-]"
_TOKEN = rf"(?P<value>{_PART}{{7,}}{_MIXED}{_PART}*|{_PART}{{0,6}}{_MIXED}{_PART}{{7,}})"
_BARE_END = r"""(?:[\s"'`;,<\\\0]|$)"""

_TYPE = r"(?:: ?[\w&.'\[\] ]{3,16}| (?:string|As String)|\[\d*\]| \{ get;[a-z; ]*\})?"
_ASSIGN = rf"(?:{_QUOTE})?\]?{_TYPE}[ \t]*(?:[:?|!=]{{0,2}}=>?|:|<-|\|\||\?\?)\s*(?:\(\s+|Field\((?:default=)?)?"
_ARGUMENT = rf"{_QUOTE}(?:,\s*|[)\]] ?(?:or|\|\||\?[?:]) ?)|\( ?|[ \t]+(?!`)"
_VALUE_FIELD = rf"(?:{_QUOTE})?,?\s+(?:{_QUOTE})?(?i:value|default)(?:{_QUOTE})? ?[=:] ?"
_WRAPPER = r"(?:(?:new )?[\w.:\[\]]{0,24}(?i:str|string|byte|bytes|from|decode|secret)\()?[bfruL@]?"
_FALLBACK = r"(?P<fallback>\$\{[\w.]+:[-=]?)?"
_STATED = r"(?: (?:for|of) [\w@.-]+(?: [\w@.-]+)?)? (?:is|was|to|(?:is|was) (?:now|set to|changed to)):? "
_LABELLED = r"(?::\*\*|\*\*:| \|) "  # Markdown's bold labels and tables
_BEFORE_QUOTE = (
    rf"(?P<link>{_ASSIGN}|(?P<stated>{_STATED})|(?P<beside>{_LABELLED}| (?=`)| = \[)|=\{{|{_ARGUMENT}"
    rf"|{_VALUE_FIELD}){_WRAPPER}(?:\"\"|'')?{_QUOTE}"
)
_BEFORE_BARE = (
    rf"(?P<link>[ \t]*[:?]?=[ \t]*|(?P<beside>{_STATED}|{_LABELLED})|: (?:[>|]-?\s+|&\w+ )|:[ \t]*|\s+value: "
    r"""|"?>\s*|</\w+>\s*<(?:string|value)>)"""
)

_COMMAND = (
    r"(?:\b(?:mysql\w*|mariadb)(?: [^\n|;]*)? -p|\b(?:sshpass|(?:docker|podman|az) login|mongo\w*)(?: [^\n|;]*)? -p ?"
    r"|\bredis-cli(?: [^\n|;]*)? -a |\bsqlcmd(?: [^\n|;]*)? -P ?|-(?:src|dest)?(?:store|key)pass "
    r"|\b(?:requirepass|masterauth|bindpw|rootpw) +|\blogin[ \t]+\S+\s+password[ \t]+"
    r"|(?i:\bidentified (?:with \w+ )?by |ConvertTo-SecureString (?:-String )?))"
)
_LOGIN = (
    r"""(?:(?i:auth|creds|credentials)["']?(?:: ?[\w\[\], ]{3,20})? ?[=:] ?"""
    r"|(?i:BasicAuth|DigestAuth|Credentials?|PasswordAuthentication|\.login))"
)
_USER = r"""(?:["'][^\s"']+["']|[\w.]*(?i:user|login|email)\w*)"""
_READS_A_PASSWORD = r"(?:sudo )?(?:chpasswd|sudo -S|[\w .:/$-]*--password-stdin)"
_THIRD_ARGUMENT = r"(?:getConnection|mysqli(?:_connect)?|new PDO)\((?:[^\s,()]+, ?){2}"
# Well-known credentials that the catalogue lacks, or knows only under their vendor's name.
_PREFIXED = (
    r"whsec_[A-Za-z0-9+/]{32,}|GOCSPX-[\w-]{28}|tskey-(?:auth|client)-\w+-\w{20,}|\d{8}:AA[\w-]{33}"
    r"|discord(?:app)?\.com/api/webhooks/\d+/[\w-]{60,}"
)
_KEY_LABEL = r"[ A-Z0-9]{0,30}PRIVATE KEY(?: BLOCK)?"


def _named(name: str, link: str, value: str, end: str, start: str = "") -> str:
    """The value is atomic, or a long one with the wrong ending would take quadratic time."""
    return f"{start}(?P<name>{name}{_NAME_END}){link}(?>{value}){end}"


_FLAG = r"(?:--|\bENV |\bset(?:env|x| -[a-zU]+)? (?://\S+:)?)[\w-]*"
SHAPES: tuple[tuple[str, str], ...] = (
    ("quoted", _named(_PASSWORD_NAME, _BEFORE_QUOTE + _FALLBACK, _QUOTED_PASSWORD, _QUOTE)),
    ("quoted", _named(_TOKEN_NAME, _BEFORE_QUOTE, _TOKEN, _QUOTE)),
    ("bare", _named(_PASSWORD_NAME, _BEFORE_BARE + _FALLBACK, _BARE_PASSWORD, _BARE_END)),
    ("bare", _named(_TOKEN_NAME, _BEFORE_BARE, _TOKEN, r"""(?:[\s"'`;,<\\\0)]|$)""")),
    ("flag", _named(r"(?i:password|passphrase|secret|token|api[_-]?key)", " +", _BARE_PASSWORD, _BARE_END, _FLAG)),
    ("command", rf"""{_COMMAND}["']?{_BARE_PASSWORD}{_BARE_END}"""),
    ("command", rf"""[ \t](?:-u|--user)[ =]["']?[\w.@+${{}}-]*:{_BARE_PASSWORD}{_BARE_END}"""),
    ("command", rf"""{_LOGIN}[(\[]\s*{_USER},\s*["']{_QUOTED_PASSWORD}["']"""),
    ("command", rf"""\becho (?:-n )?["']?(?:\w+:)?(?>{_BARE_PASSWORD})["']? \| {_READS_A_PASSWORD}"""),
    ("command", rf"""{_THIRD_ARGUMENT}["']{_QUOTED_PASSWORD}["']"""),
    ("command", rf"(?:jdbc:oracle:\w+:|sqlplus )\w+/{_BARE_PASSWORD}@"),
    ("directive", rf"(?m:^)[ \t]*(?P<name>password)[ \t]+(?>{_BARE_PASSWORD})\r?(?m:$)"),
    ("default", rf"""variable "(?P<name>\w+)" \{{[^{{}}]*default += "{_QUOTED_PASSWORD}\""""),
    ("key", rf"(?P<value>{_PREFIXED})"),
    ("key", rf"""\bjwt\.(?:encode|decode|sign|verify)\((?:[\w.]+|\{{[^{{}}\n]*\}}), ["']{_TOKEN}["']"""),
    ("key", r"\bsv=20[\w%&=:;.-]+[&;]sig=(?P<value>[\w%+/]{43,})"),  # Azure's shared access signature
    ("web-key", r""""d": ?"(?P<value>[\w-]{43,})\""""),
    ("url", r"""://(?P<user>[^\s:/"'`\0]*):""" + _value(r"""[^\s/"'`\0]""", _SIGN, _LONG_WORDS) + r"@[\w\[${]"),
    ("command", r"\w:" + _value(r"""[^\s:"'`\0]""", _SIGN) + r"@(?:tcp|unix)\("),
    ("url-token", r"://(?P<value>[\w-]{24,})(?::|:x-oauth-basic)?@\w"),
    (
        "header",
        r"(?P<scheme>Basic|[Bb]earer|(?i:authorization)\W{0,3}[:=,]\W{0,4}(?:\w{3,8} )?) ?"
        + f"(?>{_TOKEN}){_BARE_END}",
    ),
    ("putty", r"PuTTY-User-Key-File-\d:[^\0]+?Private-Lines: \d+(?P<value>[^:\0]+?)Private-MAC"),
    # The start of a private key in DER, as base64: PKCS #8 with RSA, PKCS #1, PKCS #8 with a curve, and Ed25519.
    (
        "der",
        r"(?P<value>(?:MII[\w+/]{3}IBADANBgkqhkiG9w0BAQEFAAS|MII[\w+/]{3}IBAAK[BC]|MIG[\w+/]AgEAMB[AM]GByqGSM49"
        r"|MC4CAQAwBQYDK2V)[A-Za-z0-9+/]{30,})(?:[^A-Za-z0-9+/]|$)",
    ),
    ("pem", rf"---- ?BEGIN{_KEY_LABEL} ?-{{4,5}}(?:(?!----)[^\0]){{40,20000}}"),
)
_PREFILTERS = {"pem": rf"---- ?(?:BEGIN|END){_KEY_LABEL}", "putty": "Private-MAC"}


def prefilter(shape: str, expression: str) -> str:
    return _PREFILTERS.get(shape) or expression.replace("(?>", "(?:")
