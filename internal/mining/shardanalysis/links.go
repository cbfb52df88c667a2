package shardanalysis

import (
	"context"
	"slices"

	"termsift/internal/corpus"
	"termsift/internal/engine/shuffle"
)

// PageLink pairs one page of a batch with its translation.
type PageLink struct {
	corpus.Link
	ChunkIndex int
}

const isAlignedFlag, isFileFlag = 1, 2

func appendLink(out shuffle.Fields, page corpus.Page) shuffle.Fields {
	var flags int64
	if page.Link.IsAligned {
		flags |= isAlignedFlag
	}
	if page.Link.IsFile {
		flags |= isFileFlag
	}
	return out.AddUint64(page.Link.Key).AddInt(page.Link.Position).AddInt(int64(page.ChunkIndex)).AddInt(flags)
}

// writeLinks stores the link of each page. It returns a zero block if no page has one.
func writeLinks(pages []corpus.Page, file *shuffle.File) shuffle.Block {
	if !slices.ContainsFunc(pages, func(page corpus.Page) bool { return page.Link.Key != 0 }) {
		return shuffle.Block{}
	}
	var encoded shuffle.Fields
	for _, page := range pages {
		encoded = appendLink(encoded, page)
	}
	return file.WriteBlob(encoded)
}

// ReadLinks returns the link of each page of a batch whose paths are resolved, or nil if no page has one.
func (b Batch) ReadLinks(ctx context.Context) (links []PageLink, err error) {
	if b.Links.Length == 0 {
		return nil, nil
	}
	var in shuffle.Fields
	for in, err = b.Links.ReadBlob(ctx); err == nil && len(in) > 0; {
		link := PageLink{corpus.Link{Key: in.Uint64(), Position: in.Int()}, int(in.Int())}
		flags := in.Int()
		link.IsAligned, link.IsFile = flags&isAlignedFlag != 0, flags&isFileFlag != 0
		links = append(links, link)
	}
	return links, err
}
