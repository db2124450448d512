#!/usr/bin/env bash
# Has a release make the files that test_upgrade.py opens: tests/upgrade/make.sh 0.1.0 0ee4e63
# It needs git's history, PostgreSQL, and in .venv the packages that the release needs.
set -euo pipefail
cd "$(dirname "$0")"
here=$PWD bin=$PWD/../../.venv/bin
release=$(mktemp -d)
trap 'rm -rf "$release"' EXIT

git -C ../.. archive "$2" | tar -x -C "$release"
cp snapshots.py "$1/play.py" "$release"
cd "$release"
unset "${!CANDIL_@}" DATABASE_URL EMAIL_URL
export PYTHONPATH=$release DJANGO_SETTINGS_MODULE=candil.settings
"$bin/pybabel" --quiet compile --domain django --directory candil/locale
play="import django; django.setup(); import play; play.main('$here/$1')"
CANDIL_DATA=$release/on-sqlite "$bin/python" -c "$play"
CANDIL_DATA=$release/on-postgresql "$bin/python" -m tests.faults.cluster "$bin/python" -c "$play"
