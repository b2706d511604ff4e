# The first two run on every commit: a source or a package can be any file.
- id: kubetypes-check
  name: kubetypes generate --check
  description: Fail if a generated package or its lock is stale or untracked.
  entry: kubetypes generate --check --tracked
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: kubetypes-generate
  name: kubetypes generate
  description: Regenerate the packages and their locks, and fail if any file is untracked.
  entry: kubetypes generate --tracked
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: kubetypes-validate
  name: kubetypes validate
  description: Check manifests as the API server would.
  entry: kubetypes validate
  language: python
  types: [yaml]
  exclude: '(^|/)(\..*|values[^/]*\.ya?ml)$'
  require_serial: true  # One run sees a CRD together with its objects.
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
