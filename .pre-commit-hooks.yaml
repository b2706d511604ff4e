# Both run on every commit: a source or a package can be any file, and a run that has
# nothing to do ends at once.
- id: kubetypes-check
  name: kubetypes generate --check
  description: Fail if a generated package or its lock is stale.
  entry: kubetypes generate --check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: kubetypes-generate
  name: kubetypes generate
  description: Regenerate the packages and their locks.
  entry: kubetypes generate
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
