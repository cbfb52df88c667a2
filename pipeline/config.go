package pipeline

import "termsift/transforms"

// Shards are smaller on one machine, where a task costs nothing to start and a refresh should redo little.
const (
	localShardSize   = 16 << 20
	clusterShardSize = 64 << 20
)

// Config is a run's configuration. Start from DefaultConfig.
type Config = transforms.Config

// DefaultConfig returns the default configuration, which lacks only Inputs and Out.
func DefaultConfig() Config { return transforms.DefaultConfig() }

func (j *Job) chooseShardSize() int64 {
	switch {
	case j.ShardSize > 0:
		return j.ShardSize
	case j.Runner.Local():
		return localShardSize
	}
	return clusterShardSize
}
