"""The files that a git command prints, writes or removes."""

from gate.hookspecs import Command, Options, Word

_GLOBAL = "C= c= git-dir= work-tree= namespace= config-env="
_GRAMMAR = (
    "m|message= e= S= G= grep= F|file= contents= L= output= p|u|U|unified|patch-with-stat|word-diff|patch?"
    " stat|numstat|shortstat|name-only|name-status|quiet|s|no-patch|summary?"
)
_GRAMMARS = {
    "grep": "e= f|file= A= B= C= l|L|c|q|files-with-matches|name-only|count|quiet|summary",
    "cat-file": "e|t|s|summary",
    "config": "f|file=",
    "archive": "o|output=",
    "worktree": "b= B= reason=",
    **dict.fromkeys(("commit", "tag", "merge", "notes"), "m|message= F|t|file= author= date= C= c="),
    **dict.fromkeys(("blame", "annotate"), "contents= L="),
    **dict.fromkeys(("rm", "mv"), "n|dry-run|cached"),
}
_PRINT_FILES = ("show", "cat-file", "diff", "blame", "annotate", "grep", "archive")
_PRINT_WITH_PATCH = ("log", "whatchanged", "diff-tree", "diff-index", "diff-files", "reflog", "stash")


class GitFiles:
    def __init__(self, command: Command) -> None:
        leading = Options(command.args, _GLOBAL, in_order=True)
        self._name, *args = leading.operands or [Word()]
        self._directories = leading.values("C")
        self._options = Options(args, _GRAMMARS.get(self._name, _GRAMMAR))

    @property
    def printed(self) -> list[Word]:
        options, operands = self._options, self._options.operands
        if self._name == "grep" and not options.has("e", "file"):
            operands = operands[1:]
        whole = self._name in _PRINT_FILES and not options.has("summary")
        if not (whole or (options.has("patch") and self._name in (*_PRINT_FILES, *_PRINT_WITH_PATCH))):
            operands = [
                word for word in operands if self._name == "show" and ":" in word[1:]
            ]  # No option hides a blob.
        named = [word for word in (*operands, *options.values("L")) if not word.startswith((":!", ":^", ":(exclude"))]
        return self._placed([*(it.after(it.rfind(":") + 1) for it in named), *options.values("file", "contents")])

    @property
    def written(self) -> list[Word]:
        operands = self._options.operands
        made = operands[1:2] if self._name == "worktree" and operands[:1] == ["add"] else []
        return self._placed([*made, *self._options.values("output")])

    @property
    def removed(self) -> list[Word]:
        removes = self._name in ("rm", "mv") and not self._options.has("cached")
        return self._placed(self._options.operands) if removes else []

    def _placed(self, words: list[Word]) -> list[Word]:
        for directory in reversed(self._directories):
            words = [it if it[:1] == "/" or not it.known else Word(f"{directory}/{it}") for it in words]
        return words
