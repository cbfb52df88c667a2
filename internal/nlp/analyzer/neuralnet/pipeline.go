package neuralnet

// pipelineDepth is the number of decisions whose weights are being prefetched, plus the current one.
const pipelineDepth = 4

// Pipeline runs a sequence of decisions, and prefetches the weights of each a few decisions ahead. The zero value is
// ready to use.
type Pipeline struct {
	rows     [pipelineDepth]Rows
	features [pipelineDepth]Features
}

// Run calls extract and later decide for each index, in order. What extract returns must not depend on earlier
// decisions; decide may complete it with Features.Increase.
func (p *Pipeline) Run(n *Network, indexes []uint32, extract func(rows *Rows, index int) Features, decide func(index int, f Features)) {
	for step := range uint(len(indexes) + pipelineDepth - 1) {
		if step < uint(len(indexes)) {
			f := extract(&p.rows[step%pipelineDepth], int(indexes[step]))
			n.Prefetch(f)
			p.features[step%pipelineDepth] = f
		}
		if step >= pipelineDepth-1 {
			current := step - (pipelineDepth - 1)
			decide(int(indexes[current]), p.features[current%pipelineDepth])
		}
	}
}
