"""The built-in plugins. Each uses only `gate.hookspecs`, exactly as a third party's would."""
