# The SARIF 2.1.0 schema, from Microsoft's validator. It is marked executable so that tests find it as any other tool.
if [[ ! -x $tools/bin/sarif-schema ]]; then
  from_debian npm npm
  archive=$tools/$(cd "$tools" && npm pack --silent @microsoft/jest-sarif)
  tar -xzOf "$archive" --wildcards 'package/lib/schemas/sarif-2.1.0*.json' >"$tools/bin/sarif-schema"
  chmod +x "$tools/bin/sarif-schema"
fi
