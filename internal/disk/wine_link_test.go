//go:build wine

package disk

import "testing"

// Wine has no junctions. But as with one, Go cannot see through a link that Linux made to a folder, and Windows's own
// call can. scripts/test-windows makes this link.
func TestALinkThatGoCannotSeeIsFollowed(t *testing.T) {
	expectReal(t, `C:\link\system32`, `C:\windows\system32`)
}
