# What the benchmark scripts share. They source it after set -euo pipefail.
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'jobs -rp | xargs -r kill; wait; rm -rf "$scratch"' EXIT # A failure must leave no server behind.
python=${PYTHON-python3}
export PYTHONWARNINGS=ignore

# The commands that races name, so that GNU time can start them.
mkdir "$scratch/bin"
ln -s "$root/amd" "$scratch/bin/amd"
printf '#!/usr/bin/env bash\nexec java -XX:+UseSerialGC -cp %q amd.bench.Floor "$@"\n' "$root/bench/target/classes" >"$scratch/bin/floor"
chmod +x "$scratch/bin/floor"
PATH=$scratch/bin:$root/bench:$PATH

# Takes a title, and then a name and a command for each way. It runs them in turns ($turns, or 5), and prints
# each one's median time, its ratio to the first, and its most resident memory. A command's words are split at spaces.
race() {
  local title=$1 ways=("${@:2}") i
  for _ in $(seq "${turns-5}"); do
    for ((i = 0; i < ${#ways[@]}; i += 2)); do
      # shellcheck disable=SC2086
      command time -q -f '%e %M' -a -o "$scratch/times-$i" ${ways[i + 1]} >/dev/null 2>"$scratch/errors" || [ $? -le "${most_status-1}" ] || echo "${ways[i]} failed" >>"$scratch/errors"
      [ ! -s "$scratch/errors" ] || { cat "$scratch/errors" >&2; exit 2; } # A peer that crashes has the status of a detection.
    done
  done
  echo "$title"
  for ((i = 0; i < ${#ways[@]}; i += 2)); do
    sort -n "$scratch/times-$i" | awk -v name="${ways[i]}" '{ s[NR] = $1 } $2 > kb { kb = $2 } END { print s[int((NR + 1) / 2)], kb, name }'
    rm "$scratch/times-$i"
  done | awk '{ s = $1; kb = $2; $1 = $2 = "" } NR == 1 { first = s }
    { printf "  %-46s %8.2f s  %7.2fx %6.0f MB\n", substr($0, 3), s, s / first, kb / 1024 }'
}

# Takes the run whose bundles it needs (scan or train), the name of one of our tools, and its arguments.
tool() {
  AMD_JAVA_OPTS="-Damd.tool=$2 -Damd.bundles=$root/.amd/$1/bundles:$scratch/bundles" amd "${@:3}"
}

# The class path of some modules and of the benchmarks.
jars() {
  local module
  for module in bench "$@"; do printf '%s:' "$root/$module/target/$module"-*[0-9].jar; done
}

# The file of median size under a folder.
typical_file() {
  find -L "$(realpath "$1")" -type f -printf '%s %p\n' | sort -n | cut -d ' ' -f 2- | awk '{ file[NR] = $0 } END { print file[int((NR + 1) / 2)] }'
}

# Takes a folder, a new one, and how many copies of the first to link into that.
multiply() { for i in $(seq "$3"); do mkdir -p "$2" && cp -al "$1" "$2/$i"; done; }

if [ -z "${AMD_BENCH_BUILT-}" ]; then
  amd stages >/dev/null && amd serve --help >/dev/null && amd train --help >/dev/null
  (cd "$root" && mvn -B -q -Dmaven.test.skip -am \
    -pl bench,amd.alt.onnx,amd.addon.frequency,amd.addon.image,amd.addon.sequence,amd.addon.traffic,amd.spark package) >"$scratch/log" ||
    { cat "$scratch/log"; exit 2; }
  export AMD_BENCH_BUILT=yes
fi
mkdir "$scratch/bundles"
cp "$root"/bench/target/bench-*[0-9].jar "$scratch/bundles"
