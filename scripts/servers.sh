# shellcheck shell=bash
# Private servers for scripts/test, scripts/bench and scripts/chaos, which source this file. They listen on the
# loopback interface only, read no system configuration, and vanish with their data when the script exits.

# Distributions keep the servers off an ordinary user's path.
PATH=$PATH:/usr/sbin:/usr/libexec

# Inherited values would send the SQLite pass, or a benchmark, to somebody's own server.
unset TEST_DB_URL TEST_DB_USER TEST_DB_PASSWORD TEST_REDIS_URL

# Not /tmp, which is often in memory, where a commit costs nothing.
servers_dir=$(mktemp -d "${TMPDIR:-/var/tmp}/docket.XXXXXX")
server_pids=
db_password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')

stop_servers() {
  local pid
  for pid in $server_pids; do
    # The data is about to be deleted, so an orderly stop would only take longer.
    kill -KILL "$pid" || true
    wait "$pid" || true
  done 2>/dev/null
  rm -rf "$servers_dir"
}
trap stop_servers EXIT
trap 'exit 130' INT
trap 'exit 143' TERM HUP

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

install_servers() {
  local packages='' line
  # The tests' SMSC runs on it. It is not installed here, because distributions ship older releases.
  { has node && has npm && [ "$(node -p 'parseInt(process.versions.node)')" -ge 26 ]; } ||
    fail "Install Node.js 26 or newer, with npm."
  { has mariadbd && has mariadb-install-db; } || packages=' mariadb-server'
  has redis-server || packages="$packages redis-server"
  # The console's tests run in it.
  [ -n "${TEST_BROWSER:-}" ] || has chromium || has chromium-browser || packages="$packages chromium"
  # It puts a node's clock wrong.
  [ "$(uname)" != Linux ] || has faketime || packages="$packages faketime"
  [ -n "$packages" ] || return 0

  if has apt-get; then
    line="apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends$packages"
  elif has dnf; then
    packages=${packages/faketime/libfaketime}
    line="dnf install -y${packages/redis-server/redis}"
  elif has brew; then
    fail "Servers are missing. Install them with:" "  brew install${packages//-server/}"
  else
    fail "Install MariaDB 10.6 or newer, Redis, Chromium and libfaketime: mariadbd, mariadb-install-db, redis-server, chromium and faketime must be on the path."
  fi

  if [ "$(id -u)" = 0 ]; then
    echo "Installing$packages"
    sh -c "$line"
  elif has sudo && sudo -n true 2>/dev/null; then
    echo "Installing$packages"
    sudo -n sh -c "$line"
  else
    fail "Servers are missing. Install them with:" "  sudo sh -c '$line'"
  fi
}

install_mysql() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/docket/mysql
  if [ -n "${MYSQLD:-}" ]; then
    has "$MYSQLD" || fail "MYSQLD is $MYSQLD, which is not a program."
    return
  fi
  MYSQLD=$prefix/bin/mysqld
  [ ! -x "$MYSQLD" ] || return 0
  has micromamba || fail "MySQL is missing. Set MYSQLD to the mysqld of MySQL 8 or newer, or install micromamba."
  micromamba create -y -q -p "$prefix" --override-channels -c conda-forge mysql-server=9.6
}

# Below the ports of the tests' nodes and the kernel's ephemeral range, so nothing takes one before it is bound.
random_port() {
  echo $((12000 + RANDOM % 8000))
}

# serve NAME READY_LINE COMMAND...: starts COMMAND with PORT in its arguments replaced, and leaves the port in $port.
# Binding is the only test of a port that has no race and disturbs no other program.
serve() {
  local name=$1 ready=$2 log=$servers_dir/$1.log pid argument command
  shift 2
  for _ in 1 2 3 4 5; do
    port=$(random_port)
    command=()
    for argument; do
      case $argument in PORT | --port=PORT) argument=${argument%PORT}$port ;; esac
      command+=("$argument")
    done
    : >"$log"
    "${command[@]}" >>"$log" 2>&1 &
    pid=$!
    server_pids="$server_pids $pid"
    for _ in $(seq 1200); do
      if grep -qi "$ready" "$log"; then return 0; fi
      kill -0 "$pid" 2>/dev/null || break
      sleep 0.1
    done
    if kill -0 "$pid" 2>/dev/null; then break; fi
    server_pids=${server_pids% *}
    grep -qi 'already in use' "$log" || break
  done
  fail "$name did not start:" "$(tail -n 30 "$log")"
}

# serve_database NAME PROGRAM OPTION...: the time zone is not UTC, so that code which leans on it fails.
serve_database() {
  local name=$1 program=$2 home=$servers_dir/$1
  shift 2
  cat >>"$home/init.sql" <<SQL
CREATE USER IF NOT EXISTS 'docket'@'127.0.0.1' IDENTIFIED BY '$db_password';
GRANT ALL ON *.* TO 'docket'@'127.0.0.1' WITH GRANT OPTION;
SQL
  serve "$name" 'ready for connections' "$program" --no-defaults --user="$(id -un)" \
    --datadir="$home/data" --tmpdir="$home" --socket="$home/socket" --pid-file="$home/pid" \
    --init-file="$home/init.sql" --bind-address=127.0.0.1 --port=PORT --skip-name-resolve \
    --default-time-zone=+05:30 --max-connections=1000 \
    --innodb-flush-log-at-trx-commit=1 --sync-binlog=1 --innodb-buffer-pool-size=1G "$@"
}

# Each start_ function exports the variables by which tests and benchmarks find its server.

start_mariadb() {
  local home=$servers_dir/mariadb
  mkdir "$home"
  mariadb-install-db --no-defaults --user="$(id -un)" --datadir="$home/data" --skip-test-db --skip-name-resolve \
    >"$home/install.log" 2>&1 || fail "MariaDB could not be set up:" "$(tail -n 30 "$home/install.log")"
  serve_database mariadb mariadbd --innodb-log-file-size=512M
  export TEST_DB_URL=jdbc:mariadb://127.0.0.1:$port/ TEST_DB_USER=docket TEST_DB_PASSWORD=$db_password
}

start_mysql() {
  local home=$servers_dir/mysql
  mkdir "$home"
  "$MYSQLD" --no-defaults --initialize-insecure --user="$(id -un)" --datadir="$home/data" \
    >"$home/install.log" 2>&1 || fail "MySQL could not be set up:" "$(tail -n 30 "$home/install.log")"
  echo "ALTER USER 'root'@'localhost' IDENTIFIED BY '$db_password';" >"$home/init.sql"
  serve_database mysql "$MYSQLD" --mysqlx=OFF
  # MySQL's default login needs TLS, and the server signs its own certificate.
  export TEST_DB_URL="jdbc:mysql://127.0.0.1:$port/?sslMode=trust" TEST_DB_USER=docket TEST_DB_PASSWORD=$db_password
}

# Nothing is saved, because Docket rebuilds from SQL whatever Redis loses.
start_redis() {
  serve redis 'ready to accept connections' redis-server --bind 127.0.0.1 --port PORT --dir "$servers_dir" --save ''
  export TEST_REDIS_URL=redis://127.0.0.1:$port
}
