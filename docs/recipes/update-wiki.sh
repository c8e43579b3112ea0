#!/bin/sh
# Usage: update-wiki.sh BRANCH SUMMARY.md
# Runs the round on BRANCH, commits the proposals that have no flag, and pushes. Run it in the vault, with the whole
# history checked out. SUMMARY.md tells what was applied, and what waits for a person.
set -eu
branch=$1 summary=$2 unpushed=${BIB_HOME:?Set BIB_HOME to a folder that is kept between runs}/unpushed.bundle
base=$(git rev-parse HEAD)
began=$(date -u +%Y-%m-%dT%H:%M:%SZ)

# What earlier runs applied is not proposed again, so the branch is continued and never reset.
pushed=$base
git fetch --quiet --prune origin
if git rev-parse --quiet --verify "origin/$branch" >/dev/null; then pushed=$(git rev-parse "origin/$branch"); fi
git checkout --quiet -B "$branch" "$pushed"
if [ -f "$unpushed" ]; then git pull --quiet --no-rebase --no-edit "$unpushed" "$branch"; fi
git merge --quiet --no-edit "$base" || {
  echo "$branch conflicts with the branch that was checked out. Resolve that in its pull request, or delete it." >&2
  exit 2
}

[ -d "$BIB_HOME/data" ] || bib ingest --last 20 --no-model
status=0
bib run || status=$?
bib review approve --clear
bib review summary --since "$began" >"$summary"
git add --all .
if ! git diff --cached --quiet; then
  git commit --quiet --message 'Update the wiki'
  git bundle create --quiet "$unpushed" "$base..$branch"
fi
if [ -f "$unpushed" ]; then
  git push --quiet origin "$branch"
  rm "$unpushed"
fi
exit "$status"
