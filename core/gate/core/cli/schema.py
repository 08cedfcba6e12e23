"""`gate schema`."""

import json

from gate.core.cli.arguments import Parser
from gate.core.config.json_schema import json_schema
from gate.core.config.layers import Config
from gate.core.session import Session

_EXAMPLES = """
  gate schema > ~/.config/gate/schema.json

It covers the plugins that are installed. Most editors use it for a config that starts with this line:
  # yaml-language-server: $schema=./schema.json"""


def run(session: Session, args: list[str]) -> int:
    Parser("schema", _EXAMPLES).parse_args(args)
    plugins = {plugin.name: plugin.about for plugin in session.load_plugins(Config()) if not plugin.problem}
    print(json.dumps(json_schema(plugins), indent=2))
    return 0
