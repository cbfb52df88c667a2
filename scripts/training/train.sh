#!/usr/bin/env bash
# Rebuilds a built-in model: train.sh zh|en WORK. WORK caches the Python environment and each slow step's result, so
# that a second run resumes where the first stopped.
set -euo pipefail
if [[ $# != 2 || ! $1 =~ ^(zh|en)$ ]]; then
	echo "usage: $0 zh|en WORK" >&2
	exit 2
fi
language=$1
mkdir -p "$2"
work=$(realpath "$2")
cd "$(dirname "$0")/../.."
shared=${SHARED:-../shared}
python=${PYTHON:-$work/env/bin/python}

if [[ ! -x $python ]]; then
	micromamba create --quiet --yes --prefix "$work/env" --file scripts/training/environment.yml
fi
treebank=$([[ $language == zh ]] && echo gsdsimp || echo ewt)-train.conllu
zstd --quiet --force --decompress "$shared/data/$language/treebanks/$treebank.zst" -o "$work/$treebank"
OMP_NUM_THREADS=1 PYTHONHASHSEED=0 "$python" scripts/training/prepare.py "$language" "$shared" "$work"

options=(--words "$work/$language-words.tsv")
if [[ $language == zh ]]; then
	# This teacher is accurate enough for its labels to count as a treebank. The real one is given twice.
	options+=("$work/$treebank" "$work/zh-silver.conllu" --variants "$work/zh-variants.tsv" --epochs 8 --parser-width 128)
else
	options+=(--silver "$work/en-silver.conllu" --lemmas "$work/en-lemmas.tsv" --width 64)
fi
go run ./cmd/termsift train "$work/$treebank" --lang "$language" "${options[@]}" --out "internal/nlp/lang/$language/$language.model"
scripts/training/shortcuts.sh "$language"
