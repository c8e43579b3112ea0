# Copy this to .github/workflows/wiki.yml, and update-wiki.sh to .github/update-wiki.sh.
name: Wiki

on:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - name: Install bib
        env:
          BIB_ARCHIVE: ${{ vars.BIB_ARCHIVE }}
        run: curl --fail --location "$BIB_ARCHIVE" | sudo tar -xz -C /usr/local/bin bib
      - run: bib lint --format github
      - run: bib mirror check --format github
        if: ${{ !cancelled() }}

  update:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-24.04
    # Two runs at once would each start from the same books, and could each spend the whole cap.
    concurrency: wiki-updates
    permissions:
      contents: write
      pull-requests: write
    env:
      BIB_HOME: /home/runner/bib-home
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - name: Install bib
        env:
          BIB_ARCHIVE: ${{ vars.BIB_ARCHIVE }}
        run: curl --fail --location "$BIB_ARCHIVE" | sudo tar -xz -C /usr/local/bin bib
      - uses: actions/cache/restore@v5
        with:
          path: ${{ env.BIB_HOME }}
          key: bib-home-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: bib-home-
      - name: Run the round and push
        env:
          BIB_PROVIDER: ${{ secrets.BIB_API_KEY && 'anthropic' || 'none' }}
          BIB_API_KEY: ${{ secrets.BIB_API_KEY }}
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          sh .github/update-wiki.sh wiki-updates "$RUNNER_TEMP/summary.md"
      # A run that failed has spent money too.
      - uses: actions/cache/save@v5
        if: always()
        with:
          path: ${{ env.BIB_HOME }}
          key: bib-home-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Open the pull request, or add to it
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          summary=$RUNNER_TEMP/summary.md
          [ -f "$summary" ] || exit 0
          cat "$summary" >>"$GITHUB_STEP_SUMMARY"
          if git diff --quiet "$GITHUB_SHA" HEAD; then exit 0; fi
          if [ -z "$(gh pr list --head wiki-updates --json number --jq '.[].number')" ]; then
            gh pr create --head wiki-updates --title 'Update the wiki' --body-file "$summary"
          elif ! grep --quiet '^## Applied: 0$' "$summary"; then
            gh pr comment wiki-updates --body-file "$summary"
          fi
