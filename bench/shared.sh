# What the benchmark scripts share. They source it after set -euo pipefail.
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

field() { sed -E "s/.*\"$1\": *([0-9]+).*/\1/"; }

# Prints the median seconds and the most resident memory of five runs of amd.
process() {
  local title=$1
  shift
  for _ in 1 2 3 4 5; do
    command time -q -f '%e %M' -a -o "$scratch/times" "$root/amd" "$@" >/dev/null || [ $? -le "${most_status-1}" ]
  done
  sort -n "$scratch/times" | awk -v title="$title" \
    'NR == 3 { s = $1 } $2 > kb { kb = $2 } END { printf "%-44s %7.2f s %6.0f MB\n", title, s, kb / 1024 }'
  rm "$scratch/times"
}

# Prints lines of a figure and a name, in a unit, each with its ratio to the first.
ratios() {
  awk -v unit="$1" '{ n = $1; $1 = "" } NR == 1 { first = n } { printf "%-43s %7d %s %6.2fx\n", substr($0, 2), n, unit, n / first }'
}

# The options that make amd run a benchmark's tool beside the bundles of scan or of train.
tool_options() { echo "-Damd.tool=$1 -Damd.bundles=$root/.amd/$2/bundles:$scratch/bundles"; }

"$root/amd" stages >/dev/null
(cd "$root" && mvn -B -q -Dmaven.test.skip -pl bench -am package) >"$scratch/log" || { cat "$scratch/log"; exit 2; }
mkdir "$scratch/bundles"
cp "$root"/bench/target/bench-*.jar "$scratch/bundles"
