package main

import "termsift/internal/nlp/relations"

// relationList is a flag value such as obj,amod. Repeating the flag adds to it.
type relationList string

// Type is that of a repeatable flag, so that a settings file may give an array.
func (l *relationList) Type() string { return "stringArray" }

func (l *relationList) String() string { return string(*l) }

func (l *relationList) Set(text string) error {
	names, err := relations.NormalizeList(string(*l) + " " + text)
	*l = relationList(names)
	return err
}
