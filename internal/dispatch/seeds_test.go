package dispatch

import "testing"

// seeds is how many random runs a test makes. Files are slow under Wine, which runs the short tests.
func seeds(usual uint64) uint64 {
	if testing.Short() {
		return (usual + 5) / 6
	}
	return usual
}
