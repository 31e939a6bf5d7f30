#!/bin/sh
# write_packs.sh KILN FOLDER: has the program KILN write FOLDER/packs, FOLDER/patch.kpak and
# FOLDER/expansion/packs.
set -eu
kiln=$1
release=$(realpath "$2")
copy=$(mktemp -d)
trap 'rm -r "$copy"' EXIT

cp -R "$release/project/." "$copy"
"$kiln" -C "$copy" build
mkdir "$release/packs"
cp "$copy"/out/desktop/*.kpak "$copy/out/desktop/kiln.manifest" "$release/packs"

cp -R "$release/update/assets" "$copy"
(cd "$copy/assets" && xargs rm <"$release/update/removed.txt")
"$kiln" -C "$copy" build
"$kiln" patch "$release/packs" "$copy/out/desktop" -o "$release/patch.kpak"

cp -R "$release/packs" "$release/expansion" "$copy"
"$kiln" -C "$copy/expansion/project" build
mkdir "$release/expansion/packs"
cd "$copy/expansion/project/out/desktop"
cp ./*.kpak kiln.manifest "$release/expansion/packs"
