# How AMD is started, for bin/amd and for the amd of a checkout. They source it with their arguments.
# AMD_JAVA_OPTS adds options for the JVM. Status 1 means a detection, so every failure here is 2.
# shellcheck shell=bash

fail() {
  echo "amd: $*" >&2
  exit 2
}

java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || fail "needs Java 17 or later, and ${JAVA_HOME:+$JAVA_HOME/bin/}java was not found"

case ${1-} in
  train | evaluate | export) run=train part=training ;;
  serve) run=serve part=server ;;
  *) run=scan part= ;;
esac

# Java reads file names in the locale's encoding, which is ASCII where none is set or installed.
case $(locale charmap 2>/dev/null) in
  ANSI_X3.4-1968 | US-ASCII) export LC_ALL=C.UTF-8 ;;
esac

theirs=${AMD_JAVA_OPTS-}${JAVA_TOOL_OPTIONS-}${JDK_JAVA_OPTIONS-}${_JAVA_OPTIONS-}
options=("@${BASH_SOURCE[0]%/*}/jvm.options")
[[ $theirs == *+Use*GC* ]] || options+=(-XX:+UseSerialGC)
[ -n "$part" ] || options+=("@${BASH_SOURCE[0]%/*}/scan.options")
if [ -t 2 ] && [ "${TERM-}" != dumb ]; then
  options+=(-Damd.terminal=true)
fi

# Takes the launcher, a file and some apps. A trial run records in the file the classes that it loads,
# so that later starts need not parse them.
record_classes() {
  "$java" "${options[@]}" "-XX:ArchiveClassesAtExit=$2.$$" -jar "$1" scan --full "$3" </dev/null && mv "$2.$$" "$2"
  rm -f "$2.$$"
}

# Takes the launcher, the file of classes and the arguments.
start() {
  local launcher=$1 classes=$2 extra refusal
  shift 2
  [ ! -e "$classes" ] || options+=("-XX:SharedArchiveFile=$classes")
  read -ra extra <<<"${AMD_JAVA_OPTS-}"
  options+=(${extra[@]+"${extra[@]}"} -jar "$launcher")
  # A JVM that cannot start ends with status 1. That takes an old Java, foreign options or a limit on memory.
  if [ ! -e "$classes" ] || [ -n "$theirs" ] || [ "$(ulimit -v)" != unlimited ]; then
    refusal=$("$java" --dry-run "${options[@]}" 2>&1) || fail "Java cannot start, and it must be 17 or later: $refusal"
  fi
  exec "$java" "${options[@]}" "$@"
}
