package glossary

// Cue is a bit set of the fields that a sentence may give for a term, judged by the word after the term.
type Cue uint8

// The cues. Without one, FindAbbreviation or ClassifyDefinition need not be called.
const (
	AbbreviationCue Cue = 1 << iota
	DefinitionCue
)

// GetCue returns the cues of a word that follows a term.
func GetCue(form string) Cue {
	switch form {
	case "(", "（":
		return AbbreviationCue | DefinitionCue
	case ")", "）":
		return AbbreviationCue
	case "is", "are", "refers", "refer", "，", "是", "是指", "就是", "就", "指", "系指":
		return DefinitionCue
	}
	return 0
}
