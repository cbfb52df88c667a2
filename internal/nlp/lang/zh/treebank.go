package zh

import (
	"termsift/internal/nlp"
	"termsift/internal/nlp/conllu"
)

// prepareTreebankSentence joins affixes, replaces lemmas with forms, and tags foreign words as proper nouns.
func prepareTreebankSentence(rows []conllu.Row) []conllu.Row {
	rows = joinAffixes(rows)
	for i := range rows {
		row := &rows[i]
		row.Lemma = row.Form // the treebank's lemmas would make 认为 a form of 为
		if row.Tag == nlp.X && nlp.HasLetter(row.Form) && row.Relation != nlp.Dep {
			row.Tag = nlp.PROPN
		}
	}
	return rows
}

var suffixTags = map[string]nlp.Tag{"SFN": nlp.NOUN, "SFV": nlp.VERB, "SFA": nlp.ADJ}

// joinAffixes undoes the Chinese GSD treebank's splitting of affixes (发动 + 机), which would turn
// ordinary words into multi-word terms.
func joinAffixes(rows []conllu.Row) []conllu.Row {
	var joined []conllu.Row
	newPositions := make([]int32, len(rows)+1) // each word's 1-based position in joined
	for i, row := range rows {
		tag, isSuffix := suffixTags[row.FineTag]
		if isSuffix {
			row.Tag = tag
		}
		if n := len(joined); n > 0 {
			left := joined[n-1]
			if int(left.Head) == i+1 && left.Tag != nlp.PUNCT && (isSuffix || left.FineTag == "PFA" || left.FineTag == "PFN") {
				if row.Form, joined = left.Form+row.Form, joined[:n-1]; row.FineTag == "SFN" && left.Tag == nlp.PROPN {
					row.Tag = nlp.PROPN
				}
			}
		}
		joined = append(joined, row)
		newPositions[i+1] = int32(len(joined))
	}
	for i := range joined {
		joined[i].Head = newPositions[joined[i].Head]
	}
	return joined
}
