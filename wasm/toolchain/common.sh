# Shared by the toolchain scripts. Everything they install goes under $cache.
toolchain=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${NPY_WASM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/npy-wasm}

# Prints the folder of a conda-forge environment that holds the given packages, creating it once.
conda_environment() {
  local prefix installer
  prefix=$cache/env-$(echo "$*" | cksum | cut -d' ' -f1)
  if [ ! -e "$prefix/.complete" ]; then
    installer=$(command -v micromamba || command -v conda) || {
      echo "This step needs $*. Install micromamba or conda, and it will fetch them." >&2
      return 1
    }
    rm -rf "$prefix"
    "$installer" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return 1
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}
