# Scans the commits of a push or merge request. See docs/ci.md.
spec:
  inputs:
    source:
      description: Where pip gets gate, such as git+https://git.example.com/tools/gate.git@TAG
    stage:
      default: test
    visibility:
      description: Which rules apply.
      default: auto
      options: [auto, public, private]
---
gate:
  stage: $[[ inputs.stage ]]
  image: python:3.15 # It has git, and the glibc that gate's dependencies need.
  needs: []
  inherit:
    default: [tags]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH || $CI_COMMIT_TAG
  variables:
    GIT_DEPTH: "0"
    GATE_SOURCE: $[[ inputs.source ]]
    GATE_VISIBILITY: $[[ inputs.visibility ]]
  script:
    # -I keeps the checkout's own files off the import path.
    - python -I -m pip install --quiet "$GATE_SOURCE"
    - gate ci --visibility="$GATE_VISIBILITY" --sarif=gate.sarif
  artifacts:
    when: always
    paths: [gate.sarif]
