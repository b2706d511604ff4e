# A GitHub Actions workflow that opens a bump as a pull request. The repository must allow
# Actions to create those. One that is opened with `github.token` starts no other workflow;
# use an app's token if it should run your tests.
name: Bump
on:
  workflow_dispatch:
    inputs:
      name: { description: "A source, or kubernetes", required: true }
      version: { description: "The release to move to", required: true }
permissions:
  contents: write
  pull-requests: write
jobs:
  bump:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.13" }
      - run: pip install -r requirements-dev.txt  # pins kubetypes
      - env:
          NAME: ${{ inputs.name }}
          VERSION: ${{ inputs.version }}
          GH_TOKEN: ${{ github.token }}
        run: |
          kubetypes bump "$NAME" "$VERSION" --format markdown > "$RUNNER_TEMP/report.md"
          cat "$RUNNER_TEMP/report.md" >> "$GITHUB_STEP_SUMMARY"
          git add --all
          if git diff --cached --quiet; then exit 0; fi
          git switch --create "bump/$NAME-$VERSION"
          git -c user.name=kubetypes -c user.email=kubetypes@users.noreply.github.com \
            commit --message "Bump $NAME to $VERSION"
          git push --force --set-upstream origin HEAD
          # A description has a size limit. Breaking changes come first, so they stay.
          head -c 60000 "$RUNNER_TEMP/report.md" |
            gh pr create --title "Bump $NAME to $VERSION" --body-file -
