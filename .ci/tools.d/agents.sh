from_npm @earendil-works/pi-coding-agent@1.12.0 pi
from_npm @anthropic-ai/claude-code@2.1.361 claude
from_npm @openai/codex@0.182.0 codex
from_npm @google/gemini-cli@0.72.0 gemini
from_npm @github/copilot@1.0.102 copilot
from_npm opencode-ai@1.19.6 opencode
from_conda_forge fish fish  # Agents run hooks in the user's own shell.
from_conda_forge zsh zsh
from_debian ip iproute2
# The install scripts of these two would only put the native program in place.
platform=linux-$(node -p process.arch)
ln -sf "../claude/node_modules/@anthropic-ai/claude-code-$platform/claude" "$tools/bin/claude"
ln -sf "../opencode/node_modules/opencode-$platform/bin/opencode" "$tools/bin/opencode"
[[ -d $tools/opencode2 ]] || npm install --silent --ignore-scripts --prefix "$tools/opencode2" @opencode/cli@2.2.5
ln -sf "../opencode2/node_modules/@opencode/cli-$platform/bin/opencode" "$tools/bin/opencode2"
