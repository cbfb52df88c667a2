//go:build !amd64 && !arm64

package neuralnet

var sumRows, findBestClass, addScaled, dot = sumRowsGeneric, findBestClassGeneric, addScaledGeneric, dotGeneric
