"""The lemmas of English words, from the WordNet tables in spaCy's model and the words' counts."""

import re
from collections.abc import Iterator, Mapping

from spacy.language import Language

ENDINGS = {
    "NOUN": [("s", ""), ("ies", "y"), ("men", "man"), *((end + "es", end) for end in ("s", "x", "z", "ch", "sh", "o"))],
    "VERB": [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "ADJ": [("er", ""), ("er", "e"), ("est", ""), ("est", "e")],
}
# Such a verb doubles its last letter, so "stared" is not from "star".
DOUBLES = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")


def generate_lemmas(nlp: Language, counts: Mapping[str, int]) -> Iterator[tuple[str, str, str]]:
    """Yield (form, tag, lemma) for each counted word that is an inflection of a WordNet entry."""
    tables = nlp.get_pipe("lemmatizer").lookups
    for tag, endings in ENDINGS.items():
        known = set(tables.get_table("lemma_index")[tag.lower()])
        irregular = tables.get_table("lemma_exc")[tag.lower()]
        for form in sorted(filter(str.isalpha, counts)):
            regular = [form.removesuffix(old) + new for old, new in endings if form.endswith(old)]
            if not form.endswith("s"):
                regular = [stem for stem in regular if tag == "NOUN" or not DOUBLES.fullmatch(stem)]
            stems = irregular.get(form) or [stem for stem in regular if stem in known and len(stem) > 1]
            if form in known:
                # WordNet lists "arms" as well as "species", but "specie" and "datum" are rare.
                inflected = form in irregular and tag != "ADJ" or tag == "NOUN" and re.search(r"[^su]s$", form)
                stems = [stem for stem in stems if inflected and 10 * counts.get(stem, 0) > counts[form]] or [form]
            if stems:
                yield form, tag, max(stems, key=lambda stem: counts.get(stem, 0))
