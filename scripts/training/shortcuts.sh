#!/usr/bin/env bash
# Distills the shortcuts of a built-in model again: shortcuts.sh zh|en. The limits were chosen on the treebanks' dev files.
set -euo pipefail
cd "$(dirname "$0")/../.."
data=${SHARED:-../shared}/data
case ${1-} in
zh) arguments=(-gaps 0.005 -tags 0.006 -moves 0.004 "$data"/zh/free-text/*.zst "$data/zh/abstracts") ;;
en) arguments=(-tags 0.006 -moves 0.003 "$data"/en/free-text/*.zst) ;;
*)
	echo "usage: $0 zh|en" >&2
	exit 2
	;;
esac
go run ./scripts/training/shortcuts -model "internal/nlp/lang/$1/$1.model" "${arguments[@]}"
