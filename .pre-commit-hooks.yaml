- id: gate
  name: gate (content)
  description: Refuses a commit that adds a secret, a blocked term or a sensitive file.
  entry: gate hook framework-pre-commit
  language: python
  stages: [pre-commit, manual]
  always_run: true
  require_serial: true
  types: []
  types_or: [file, symlink]
  minimum_pre_commit_version: 3.2.0

- id: gate-commit-msg
  name: gate (commit message)
  description: Refuses a commit whose message holds a secret or a blocked term.
  entry: gate hook commit-msg
  language: python
  stages: [commit-msg]
  always_run: true
  minimum_pre_commit_version: 3.2.0

- id: gate-pre-push
  name: gate (push)
  description: Refuses a push that would send a leak, in any commit, message, tag or name.
  entry: gate hook framework-pre-push
  language: python
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0
