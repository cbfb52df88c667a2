//go:build !amd64 && !arm64

package classifier

var addProducts, addSparseRow = addProductsGeneric, addSparseRowGeneric
