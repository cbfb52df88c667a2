//go:build !linux

package analyzer

func adviseHugePages([]byte) {}
