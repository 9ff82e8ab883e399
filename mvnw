#!/bin/sh
# Runs the pinned Maven, fetching it once. The build refuses the older one that many systems ship.
set -eu

version=3.10.3
sha512=7d3df2acfb4fd2a6e0e2bd19509e336484cc7c205e6c26bdba4cf5656a6513ee64d97e8de0350eb484b8e905c9b4b0058b9a14086293fed788599b593a3c16ff
archive=apache-maven-$version-bin.tar.gz
cache=${XDG_CACHE_HOME:-$HOME/.cache}/docket
home=$cache/apache-maven-$version

# An installed Maven goes first because it honours the user's mirror and proxy.
fetch() {
  if command -v mvn >/dev/null; then
    mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy \
      "-Dartifact=org.apache.maven:apache-maven:$version:tar.gz:bin" -DoutputDirectory=. >&2 && return
  fi
  url=https://archive.apache.org/dist/maven/maven-3/$version/binaries/$archive
  if command -v curl >/dev/null; then curl -fsSLO "$url"; else wget -q "$url"; fi
}

checksum() {
  if command -v sha512sum >/dev/null; then sha512sum "$1"; else shasum -a 512 "$1"; fi | cut -d' ' -f1
}

if [ ! -x "$home/bin/mvn" ]; then
  echo "mvnw: fetching Maven $version into $cache" >&2
  mkdir -p "$cache"
  staging=$(mktemp -d "$cache/maven.XXXXXX")
  (
    trap 'rm -rf "$staging"' EXIT
    cd "$staging"
    fetch
    if [ "$(checksum "$archive")" != "$sha512" ]; then
      echo "mvnw: $archive does not have the expected checksum" >&2
      exit 1
    fi
    tar -xzf "$archive"
    [ -d "$home" ] || mv "apache-maven-$version" "$home"
  )
fi

exec "$home/bin/mvn" "$@"
