package neuralnet

//go:noescape
func sumRows(hidden []int16, weights []byte, rows []uint32)

//go:noescape
func findBestClass(hidden, weights []int16, allowed Classes) int

// Only training uses the floating-point loops.
var addScaled, dot = addScaledGeneric, dotGeneric
