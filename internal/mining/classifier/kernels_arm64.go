package classifier

//go:noescape
func addProducts(sums *activations, weights []weightPair, inputs []int16)

// A candidate has few sparse rows.
var addSparseRow = addSparseRowGeneric
