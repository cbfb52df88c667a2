package main

import "os"

// isSameFile reports whether two paths are equal, or name one local file.
func isSameFile(first, second string) bool {
	firstInfo, _ := os.Stat(first) // nil after an error, which matches no file
	secondInfo, _ := os.Stat(second)
	return first == second || os.SameFile(firstInfo, secondInfo)
}
