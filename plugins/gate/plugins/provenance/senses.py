"""The words around a cue that tell which of its senses is meant."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTEFACTS = _words(
    """id ids uuid name number code key secret token credential cert certificate table column row field record object
    class model schema type struct instance entity attribute property parameter param argument variable option flag
    setting config configuration library lib sdk api endpoint route url uri header cookie socket connection pool handler
    hook callback module package directory dir folder file path tree branch prefix extension plugin driver adapter
    implementation interface method function constructor factory builder wrapper middleware service server process app
    application portal dashboard page form view screen widget button template address list count limit queue worker job
    specific facing script bundle chunk binary version string lookup search import profile status state stack site
    graph signature depth chain order body subject format parser validation verification notification reminder link bot
    integration webhook scheduler scheduling booking calendar room feature flow workflow tool system client timeout
    duration history log loop size value mode context store storage cache database db index filter selector picker
    component icon label input box modal tab repo repository example sample detail info"""
)
"""After a party or a channel, one of these is the real subject: a customer table, an email template."""

MACHINE_KINDS = _words(
    """http https api rest grpc rpc graphql tcp udp tls ssl ssh ftp smtp imap dns dhcp ldap oauth oidc websocket web sql
    redis postgres mysql mongo kafka s3 docker git test mock fake dummy stub async sync default python java javascript
    js go node ruby rust php cli mail email db database service system function method library recursive nested remote
    procedure blocking tail callback constructor super init error log commit debug warning main worker background ui gui
    code pull identity auth dependency cache storage root admin guest local native gpu cpu browser thin sample
    example demo current parent child same another each every any no"""
)
"""Before a word with two senses, one of these picks the technical or the general one: the HTTP client, each call."""

OCCASION_KINDS = _words(
    """sales support discovery renewal weekly monthly quarterly annual video conference planning pricing intro private
    confidential internal closed security compliance procurement onboarding escalation board design status followup
    recent roadmap executive partnership feedback"""
)
"""Before a channel, one of these makes it an occasion between people: the renewal call."""

MACHINERY = _words(
    """server socket connection handshake header payload packet byte buffer protocol http https tcp tls grpc rpc
    endpoint callback handler method function constructor exception stack mutex lock deadlock goroutine coroutine async
    await cookie proxy broker daemon kernel compiler linter parser mock stub fixture assert null nil pointer returned
    returns throws threw invoked response request retry retried timeout timed port frame stream token argument parameter
    loop object instance queue backend test closed disconnected reconnect reconnected acknowledged ack"""
)
"""These mark a sentence as being about programs."""

PUBLIC_PLACES = _words(
    """github gitlab issue pr irc forum blog docs documentation manual readme changelog website stackoverflow overflow
    standard paper twitter reddit mailing tracker specification rfc advisory datasheet cve upstream community
    maintainer contributor wiki faq guide announcement"""
)

PRODUCT_VERBS = _words(
    """send notify allow let show display render parse extract validate store save schedule create delete list fetch
    load filter sort mask redact strip log record track attach forward route book invite enable prompt ask remind tell
    contact use pass call return get set read click select open enter choose"""
)
"""A sentence that opens with one of these says what a program or its user does."""

PUBLIC_KINDS = _words("public publicly published")
PRIVATE_KINDS = _words("private privately internal confidential unreleased unannounced undocumented preliminary")
MEDIA = frozenset(
    [("call", "on"), ("call", "during"), ("chat", "in"), *(("email", way) for way in ("by", "via", "over", "in"))]
)
"""A channel and the preposition with which it is surely one between people: on a call, by email."""
OCCASIONS = _words("call demo email conversation visit pilot audit")
"""What is rarely a part of a program, once it is both a party's and given as a source."""
PAPERS = _words("memo letter deck slide correspondence questionnaire sla addendum conversation pitch")
SENDING = _words("sent forwarded shared wrote raised")
PROTOCOL_VERBS = _words("negotiated talked spoke agreed learned promised complained warned")
"""What clients and servers are also said to do."""
RECORDS = _words("email mail contract session ticket message invoice channel agreement sla phone")
SEQUELS = _words("after following")
EVIDENCE = _words("complaint screenshot ticket spreadsheet postmortem trial quote contract roadmap agreement rollout")
"""What is a source once it is a particular party's."""
TOOLS = _words(
    """chrome firefox safari valgrind sphinx webpack babel eslint mypy pylint pytest clang gcc travis jenkins circleci
    dependabot renovate codeql coverity sentry datadog grafana kubernetes terraform nginx apache django rails react
    flask npm pip cargo gradle maven stripe twilio aws azure outlook gmail calendly android ios oracle sqlite"""
)
"""Names that are no party's."""
EVERYDAY = _words("review discussion thread feedback note report message talk session channel logs document internal")
"""Channels of any open project, which say little beside a name that may be a contributor's."""
OBJECTS = _words("the a an it them")
SOMEONE = _words("someone somebody person friend source")
CONDITIONS = _words("if when whenever unless once until whether each every any where")
MODALS = _words("can could may might should must will shall cannot")
PRESENT = _words("is are be gets get being")
DETERMINERS = _words("the a an our their his her my this that these those last one some its")
VENUES = _words("on in during over at via by through")
SOURCES = _words("from after following post follow follows see")
ATTRIBUTIONS = _words("per according based prompted inspired courtesy source")
FIRST_PERSON = _words("we us our i me my")
DAYS = _words(
    """yesterday today tonight monday tuesday wednesday thursday friday saturday sunday january february april june july
    august september october november december q1 q2 q3 q4 ago earlier recently"""
)
PERIODS = _words("week month quarter year night morning afternoon evening spring summer autumn fall winter sprint")
PREPOSITIONS = VENUES | SOURCES | ATTRIBUTIONS | _words("to for with of about into as")
COMPANY_ENDINGS = _words("corp corporation inc ltd llc gmbh plc industries holdings labs group bank health logistics")
NOT_NAMES = (
    ARTEFACTS | MACHINE_KINDS | MACHINERY | PUBLIC_PLACES | PRODUCT_VERBS | CONDITIONS | DETERMINERS | PREPOSITIONS
) | (DAYS | FIRST_PERSON | TOOLS | _words("please they you she and but also not fix add march may windows linux macos"))
