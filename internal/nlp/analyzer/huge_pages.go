package analyzer

import "unsafe"

const hugePageBytes, cacheLineBytes = 2 << 20, 64

// makeTable allocates a pointer-free slice for random access. A large one is backed by huge pages where the system
// supports them, which avoids most TLB misses.
func makeTable[T any](n int) []T {
	size := n * int(unsafe.Sizeof(*new(T)))
	if size < hugePageBytes/4 {
		return make([]T, n)
	}
	size = (size + hugePageBytes - 1) &^ (hugePageBytes - 1)
	buffer := make([]byte, size+hugePageBytes)
	buffer = buffer[-uintptr(unsafe.Pointer(&buffer[0]))%hugePageBytes:][:size]
	adviseHugePages(buffer)
	return unsafe.Slice((*T)(unsafe.Pointer(&buffer[0])), n)
}

// arena is the unallocated part of one large table, whose huge pages several small tables share.
type arena []byte

// allocateTable returns a pointer-free slice from memory, which must have room for it and one more cache line.
func allocateTable[T any](memory *arena, n int) []T {
	if n == 0 {
		return nil
	}
	table := unsafe.Slice((*T)(unsafe.Pointer(&(*memory)[0])), n)
	*memory = (*memory)[(n*int(unsafe.Sizeof(table[0]))+cacheLineBytes-1)&^(cacheLineBytes-1):]
	return table
}
