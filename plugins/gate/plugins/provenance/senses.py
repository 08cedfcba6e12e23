"""The words around a cue that tell which of its senses is meant."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTEFACTS = _words(
    """id uuid name number code key secret token credential cert certificate table column row field record object class
    model schema type instance entity attribute property parameter argument variable option flag setting config library
    lib sdk api endpoint route url header cookie socket connection pool handler hook callback module package directory
    dir folder file path branch prefix extension plugin driver adapter implementation interface method function
    middleware service server process app application portal dashboard page form view widget button template address
    list count limit queue worker job specific facing script bundle chunk version lookup search import profile status
    state stack graph order body subject format parser validation verification notification reminder link bot
    integration webhook scheduler calendar room feature flow workflow tool timeout history size value mode context
    store cache database index filter component icon label repo repository example logo"""
)
"""After a party or a channel, one of these is the real subject: a customer table, an email template."""

MACHINE_KINDS = _words(
    """http https api rest grpc rpc graphql tcp udp tls ssl ssh ftp smtp imap dns dhcp ldap oauth oidc websocket web sql
    redis postgres mysql mongo kafka s3 docker git test mock fake dummy stub async default python java javascript js go
    node ruby rust php cli db database service system function method library recursive nested procedure blocking tail
    callback constructor super init error log commit debug warning main worker background ui gui code pull identity
    auth dependency cache storage root guest local native gpu cpu browser thin sample example current parent child same
    each every any no wrong fictional uppercase lowercase"""
)
"""Before a party or a channel, one of these picks the technical or the general sense: the HTTP client, each call."""

MACHINERY = _words(
    """server socket connection handshake header payload packet byte buffer protocol http https tcp tls grpc rpc
    endpoint callback handler method function constructor exception stack mutex lock deadlock goroutine coroutine async
    await cookie proxy broker daemon kernel compiler linter parser mock stub fixture assert null nil pointer returned
    returns throws threw invoked response retry retried timeout timed port frame stream token argument parameter loop
    object instance queue backend test disconnected reconnect reconnected acknowledged ack bot job scheduler webhook"""
)
"""These mark a sentence as being about programs."""

WITHHELD = _words(
    """private privately internal confidential unreleased unannounced unpublished undocumented preliminary embargoed
    proprietary anonymised anonymized"""
)
PRODUCT_VERBS = _words(
    """send notify allow let show display render parse extract validate store save schedule create delete list fetch
    load filter sort mask redact strip log record track attach forward route book invite enable prompt ask remind tell
    contact pass call return get read click select open enter choose import export sync email seed translate"""
)
"""A sentence that opens with one of these says what a program or its user does."""

TOOLS = _words(
    """chrome firefox safari valgrind sphinx webpack babel eslint mypy pylint pytest clang gcc travis jenkins circleci
    dependabot renovate codeql coverity kubernetes terraform nginx apache django rails react flask npm pip cargo gradle
    maven outlook gmail android ios sqlite windows linux macos"""
)
"""Names that are no party's."""
COMPANY_ENDINGS = _words(
    """corp corporation inc ltd llc gmbh plc co industries holdings labs group health logistics media systems foods
    energy capital insurance freight technologies solutions software robotics analytics financial ventures"""
)
TRAFFIC = _words("message session request logs channel ticket thread report trace stream call calls sync audit")
"""What clients and servers exchange."""
DETAILS = _words("email mail phone")
"""What a program stores about a customer."""
IRREGULAR_PAST = _words("was were had did got saw seen found hit ran came kept brought took taken made went left meant")
PRESENT = _words("is are be gets get being becomes")
MODALS = _words("can cannot could may might should must shall now")
AS_A_RULE = PRESENT | MODALS
CONDITIONS = _words("if when whenever unless once until whether each every any where how let lets")
ARTICLES = _words("the a an")
DETERMINERS = ARTICLES | _words("our their his her my this that these those last one two three some several its")
VENUES = _words("on in during over at via by through while")
SOURCES = _words("from after following post follow follows see re")
ATTRIBUTIONS = _words("per according based prompted inspired courtesy source quoting")
PREPOSITIONS = VENUES | SOURCES | ATTRIBUTIONS | _words("to for with w of about into as under")
CLAUSE_ENDS = _words(", ; : ( ) - and but so because since")
US = _words("us me our")
FIRST_PERSON = US | _words("we i my")
THEY = _words("they their she he her his")
DAYS = _words(
    """yesterday today tomorrow tonight monday tuesday wednesday thursday friday saturday sunday january february march
    april june july august september october november december jan feb apr aug sept oct nov dec q1 q2 q3 q4 ago
    recently"""
)
PERIODS = _words("week month quarter year night morning afternoon evening spring summer autumn fall winter sprint")
GRAMMAR = (PREPOSITIONS | DETERMINERS | CLAUSE_ENDS | FIRST_PERSON | DAYS | IRREGULAR_PAST) | _words(
    "'s 've who whose which they she he it has have also just already then when where or not please you"
)
"""What follows a noun without making it part of a longer one, or a subject in the present tense."""
NOT_NAMES = (ARTEFACTS | MACHINE_KINDS | MACHINERY | PRODUCT_VERBS | CONDITIONS | GRAMMAR | TOOLS) | _words(
    "fix add use update remove make move drop handle change keep bump revert merge address there what previously"
)
