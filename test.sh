#!/usr/bin/env bash
# Runs every test, after installing the validators and software drivers that they need.
# Arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")"

packages=(
    spirv-tools glslang-tools
    libvulkan1 mesa-vulkan-drivers vulkan-validationlayers
    libegl1 libegl-mesa0 libgl1-mesa-dri
    chromium
)

if command -v apt-get >/dev/null; then
    .ci/install-debian-packages "${packages[@]}"
else
    echo "The tests need this system's equivalents of these Debian packages: ${packages[*]}" >&2
    # A missing driver, layer or browser is reported by the tests that load it.
    for tool in spirv-val spirv-dis glslangValidator; do
        if ! command -v "$tool" >/dev/null; then
            echo "error: $tool is not on PATH" >&2
            exit 1
        fi
    done
fi

exec cargo test --workspace --exclude shades-benches --all-features "$@"
