"""`gate`, but printing the traceback of a crash. The real command withholds it, because it might quote a secret."""

lazy from traceback import print_exception

from gate.core import failures
from gate.hookspecs import GateError

_describe = failures.describe


def _describe_and_trace(error: BaseException) -> str:
    if not isinstance(error, GateError | OSError):
        print_exception(error)
    return _describe(error)


if __name__ == "__main__":
    failures.describe = _describe_and_trace
    from gate.core.cli import script

    script()
