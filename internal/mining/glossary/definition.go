package glossary

import (
	"regexp"
	"slices"
	"strings"
)

// DefinitionKind is the wording of a definition. A lower kind is more reliable.
type DefinitionKind int

// The kinds of definition.
const (
	Explicit      DefinitionKind = iota // "X is defined as", "X refers to", X是指
	Generic                             // "An X is a Y that", X是一种
	Definite                            // "The X is a Y that", which may describe one particular X
	NotDefinition                       // any other sentence
)

const parenthesis = `^(?: ?[(（][^()（）]{1,40}[)）])?`

var (
	explicitPattern = regexp.MustCompile(parenthesis + `(?: (?:(?:is|are) defined as|refers? to) \S+ \S+ \S|[，,]?(?:就?是指|指的是|系指)[^导導定挥揮南标標数數].{5})`)
	// A definition names a class, and then restricts it.
	genericPattern = regexp.MustCompile(parenthesis + `(?: (?:is (?:an?|the|any)|are(?: the)?)(?: [\pL-]+){1,3} ` +
		`(?:that|who|whose|where|(?:in|by|at|through) which|used|composed|consisting|characterized|produced|formed)| is (?:an?|the)(?: [\pL-]+){1,2} (?:of|between)) \S+ \S|` +
		parenthesis + `[，,]?是一[种種类類门門].{4,}的.`)
	// An opinion, or a reference to the speaker or to other sentences, defines nothing.
	exclusionPattern = regexp.MustCompile(`\b(?:I|[Ww]e|our|us|you|your|my|he|she|his|her|this|these|those|here|now|today|also|not|still|just|only|so|very|too|said|says|` +
		`most|more|best|worst|biggest|largest|first|last|latest|next|same|one|ones|another|example|examples|good|great|bad|big|huge|important|essential|crucial|critical|key|major|` +
		`common|popular|useful|powerful|significant|reason|result|consequence|component|constituent|part|problem|issue|matter|sign|way|thing|things|something|being|been|often|usually|commonly|widely)\b|` +
		`^ are (?:\w+ )?\w+ed\b|我|你|您|很|非常|最|不是|这个|这样|此次|本次|也是`)
)

// Every match of explicitPattern or genericPattern has one of these, which are much faster to search for.
var definingWords = []string{" is ", " are ", " refer", "是指", "指的是", "系指", "是一"}

// ClassifyDefinition returns the kind of definition that a sentence is, given its text before and after a term.
func ClassifyDefinition(before, after string) DefinitionKind {
	kind := Generic
	switch before {
	case "", "A ", "An ", "所谓", "所謂":
	case "The ":
		kind = Definite
	default:
		return NotDefinition
	}
	if !slices.ContainsFunc(definingWords, func(word string) bool { return strings.Contains(after, word) }) {
		return NotDefinition
	}
	if explicitPattern.MatchString(after) {
		return Explicit
	}
	if match := genericPattern.FindString(after); match == "" || exclusionPattern.MatchString(match) {
		return NotDefinition
	}
	return kind
}
