package message

import (
	"slices"

	"aponta/internal/request"
)

// brief keeps the spots, after the first, that tell this element from others:
// its definitions, the nearest owners, those with a key, and the one where the
// app uses what a shared package draws. The outermost owner is the app itself.
func (w *writer) brief(spots []request.Spot) (kept []request.Spot) {
	const definitions, nearest, most = 3, 2, 4
	if len(spots) == 0 {
		return nil
	}
	app := w.files.PackageOf(spots[len(spots)-1].Place.File)
	use := slices.IndexFunc(spots, func(spot request.Spot) bool { return w.files.PackageOf(spot.Place.File) == app })
	owners := 0
	for i, spot := range spots {
		if spot.Role == request.SpotRoleDefined && len(kept) < definitions {
			kept = append(kept, spot)
		}
		near := owners == 0 || owners < nearest && i < len(spots)-1
		// A cell's key often starts with its row's, and is the same once it is cut.
		keyed := spot.Key != "" && (i == len(spots)-1 || spots[i+1].Key != spot.Key)
		telling := keyed || near && !w.isDetour(spots, i)
		if spot.Role == request.SpotRoleInside && (i == use || telling && owners < most) {
			kept = append(kept, spot)
			owners++
		}
	}
	return kept
}

// isDetour is true of the insides of a component that only calls back into its
// user: the owners leave a file or a package for one step, and return to it.
func (w *writer) isDetour(spots []request.Spot, i int) bool {
	if i == 0 || i == len(spots)-1 {
		return false
	}
	before, here, after := spots[i-1].Place.File, spots[i].Place.File, spots[i+1].Place.File
	if spots[i-1].Role == request.SpotRoleDefined {
		before = spots[0].Place.File
	}
	return before != here && before == after ||
		w.files.PackageOf(before) != w.files.PackageOf(here) && w.files.PackageOf(before) == w.files.PackageOf(after)
}
