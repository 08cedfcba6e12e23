"""gh's commands and options. Grammars are in the notation of `gate.hookspecs.Options`."""

# For each group: the subcommands that read, and those that change only this machine. The rest change GitHub.
GROUPS = {
    "pr": ("list view diff status checks", "checkout"),
    "issue": ("list view status", ""),
    "repo": ("list view gitignore license", "clone set-default"),
    "run": ("list view watch", "download"),
    "release": ("list view verify", "download"),
    "gist": ("list view", "clone"),
    "search": ("code commits issues prs repos", ""),
    "project": ("list view field-list item-list", ""),
    "ruleset": ("list view check", ""),
    "auth": ("status", "switch setup-git"),
    "config": ("get list", "set clear-cache"),
    "alias": ("list", "set delete import"),
    "extension": ("list search", "exec create browse remove"),
    "codespace": ("list view logs", "code"),
    "attestation": ("verify", "download trusted-root"),
    **dict.fromkeys(("workflow", "variable", "agent-task"), ("list view get", "")),
    **dict.fromkeys(("secret", "label", "cache", "org", "ssh-key", "gpg-key"), ("list", "")),
    **dict.fromkeys(("repo deploy-key", "repo autolink"), ("list view", "")),
}
SHORT_NAMES = {"cs": "codespace", "ext": "extension", "extensions": "extension", "rs": "ruleset"}
SHORT_VERBS = {"ls": "list", "new": "create", "co": "checkout"}
ALONE = ("status", "version", "help", "completion")
ROUTINE = ("pr create", "pr comment", "issue comment")

_COMMON = "R|repo= help"
READ_OPTIONS = (
    f"{_COMMON} json= q|jq= t|template= L|limit= s|state= status= A|author= a|assignee= l|label= S|search= B|base="
    " H|head= d|draft c|comments app= mention= m|milestone= b|branch= u|user= e|event= commit= created= workflow= all"
    " log log-failed j|job= v|verbose attempt= exit-status i|interval= watch fail-fast required compact name-only patch"
    " color= y|yaml r|ref= raw files f|filename= owner= language= topic= visibility= archived fork source sort= order="
    " exclude-drafts exclude-pre-releases env= o|org= h|hostname= active merged review-requested= reviewed-by= match="
    " involves= updated= closed= extension= format= public secret include-prs commenter= no-forks !w|web"
)
_TEXT = "b|body= F|body-file="
ROUTINE_OPTIONS = {
    "create": f"{_COMMON} {_TEXT} t|title= B|base= H|head= d|draft f|fill fill-first fill-verbose a|assignee= l|label="
    " r|reviewer= m|milestone= p|project= no-maintainer-edit",
    "comment": f"{_COMMON} {_TEXT} edit-last create-if-none !delete-last",
}
WRITE_OPTIONS = (
    f"{_COMMON} {_TEXT} notes-file= n|notes= t|title= subject= desc= description= comment= f|field= raw-field= target="
    " add= filename= force dry-run"
)
API_OPTIONS = (
    "help X|method= f|raw-field= F|field= input= H|header= q|jq= t|template= i|include paginate slurp silent cache="
    " p|preview= !hostname= !verbose"
)
