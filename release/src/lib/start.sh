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

# Whether the arguments name at most 32 files and folders, of 8 MB in all. It stops at the first past that.
names_little() {
  local argument paths=()
  for argument; do
    argument=${argument#--*=}
    [[ $argument == /* ]] || argument=./$argument # Or find could take it for an option.
    [ ! -e "$argument" ] || paths+=("$argument")
  done
  [ ${#paths[@]} = 0 ] ||
    find -L "${paths[@]}" -ls 2>/dev/null | awk '(bytes += $7) > 8e6 || NR > 32 { much = 1; exit } END { exit much || !NR }'
}

theirs=${AMD_JAVA_OPTS-}${JAVA_TOOL_OPTIONS-}${JDK_JAVA_OPTIONS-}${_JAVA_OPTIONS-}
options=("@${BASH_SOURCE[0]%/*}/jvm.options")
[[ $theirs == *+Use*GC* ]] || options+=(-XX:+UseSerialGC)
if [ -z "$part" ]; then
  options+=("@${BASH_SOURCE[0]%/*}/scan.options")
  [ -n "$theirs" ] || [ "${1-}" = watch ] || ! names_little "${@:2}" || options+=("@${BASH_SOURCE[0]%/*}/brief.options")
fi
if [ -t 2 ] && [ "${TERM-}" != dumb ]; then
  options+=(-Damd.terminal=true)
fi

# Takes the launcher and the folder of bundles. A scanner has those on the class path too, where the
# JVM can take their classes from an archive. The libraries of the other parts need loaders of their own.
use_bundles() {
  local class_path=$1
  [ -n "$part" ] || printf -v class_path '%s:' "$1" "$2"/*.jar
  options+=("-Damd.bundles=$2" -cp "${class_path%:}")
}

# Takes a file and the folder of examples. A trial run records in the file the classes that it loads,
# so that later starts need not parse them.
record_classes() {
  "$java" "${options[@]}" "-XX:DumpLoadedClassList=$1.$$.list" amd.launch.Main scan "$2/apps" "$2/lookalike" </dev/null
  "$java" "${options[@]}" -Xshare:dump "-XX:SharedClassListFile=$1.$$.list" "-XX:SharedArchiveFile=$1.$$" && mv "$1.$$" "$1"
  rm -f "$1.$$" "$1.$$.list"
}

# Takes the file of classes and the arguments.
start() {
  local classes=$1 extra refusal
  shift
  [ ! -e "$classes" ] || options+=("-XX:SharedArchiveFile=$classes")
  read -ra extra <<<"${AMD_JAVA_OPTS-}"
  options+=(${extra[@]+"${extra[@]}"} amd.launch.Main)
  # A JVM that cannot start ends with status 1. That takes an old Java, foreign options or a limit on memory.
  if [ ! -e "$classes" ] || [ -n "$theirs" ] || [ "$(ulimit -v)" != unlimited ]; then
    refusal=$("$java" --dry-run "${options[@]}" 2>&1) || fail "Java cannot start, and it must be 17 or later: $refusal"
  fi
  exec "$java" "${options[@]}" "$@"
}
