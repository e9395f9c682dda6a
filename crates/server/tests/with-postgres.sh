#!/usr/bin/env bash
# Runs a command beside a private PostgreSQL, which the server's tests and benchmark then use.
set -euo pipefail

programs=$(dirname "$(ls /usr/lib/postgresql/*/bin/initdb 2>/dev/null | sort -V | tail -1 || true)")
[ -x "$programs/initdb" ] || programs=$(pg_config --bindir)
folder=$(mktemp -d)
# PostgreSQL refuses to run as root.
as_owner=()
if [ "$(id -u)" = 0 ]; then
    chown nobody "$folder"
    as_owner=(setpriv --reuid nobody --regid nogroup --clear-groups)
fi
control=("${as_owner[@]}" env -C "$folder" "$programs/pg_ctl" --silent -D "$folder/data" -l "$folder/log")
trap '"${control[@]}" stop -m immediate || true; rm -rf "$folder"' EXIT

"${control[@]}" init -o '--auth trust --username test --encoding UTF8 --no-locale --no-sync'
# It listens only on a socket in its own folder.
"${control[@]}" start -o "-c listen_addresses='' -c max_connections=500 -k $folder"
export VINDICATION_TEST_POSTGRES="postgres://test@localhost/postgres?host=$folder"
export VINDICATION_TEST_RESTART="${control[*]} restart"
"$@"
