package analyzer

import "golang.org/x/sys/unix"

func adviseHugePages(buffer []byte) { _ = unix.Madvise(buffer, unix.MADV_HUGEPAGE) } // best effort
