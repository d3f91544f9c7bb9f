package source

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"aponta/internal/redact"
	"aponta/internal/request"
	"aponta/internal/text"
)

func summarise(files *Files, e request.Element) request.Summary {
	summary := request.Summary{Name: tagOf(files, e), Instance: e.Instance, Part: spotsOfPart(files, e.Part)}
	add := func(role request.SpotRole, place *request.Place, key string) {
		if place != nil {
			summary.Spots = append(summary.Spots, request.Spot{Role: role, Place: *place, Key: key})
		}
	}
	roots, owners := splitRoots(e)
	if len(roots) > 0 {
		component := roots[len(roots)-1]
		summary.Name = nameOf(files, component, e)
		add(request.SpotRoleWritten, component.Site, component.Key)
		for _, wrapped := range slices.Backward(roots[:len(roots)-1]) {
			add(request.SpotRoleDefined, wrapped.Site, "")
		}
		add(request.SpotRoleDefined, e.Place, "")
	} else {
		if hasLine(e.Place) {
			summary.Name = e.Place.Tag
		}
		add(request.SpotRoleWritten, e.Place, e.Key)
	}
	switch {
	case len(summary.Spots) == 0:
		summary.Unknown = text.T("report.unstamped")
	case summary.Spots[0].Place.Line == 0 && !hasLine(e.Place):
		summary.Unknown = text.T("report.lineUnknown")
	}
	if !summary.Unknown.IsZero() {
		add(request.SpotRoleInside, e.Near, "")
	}
	for _, owner := range owners {
		if !slices.Contains(outlets, owner.Name) {
			add(request.SpotRoleInside, owner.Site, owner.Key)
		}
	}
	return summary
}

// spotsOfPart leaves out a part's owners, which are the element's, and any place that has no line.
func spotsOfPart(files *Files, part *request.Part) []request.Spot {
	if part == nil {
		return nil
	}
	spots := summarise(files, request.Element{Tag: part.Tag, Place: part.Place, Chain: part.Chain}).Spots
	return slices.DeleteFunc(spots, func(spot request.Spot) bool {
		return spot.Role == request.SpotRoleInside || !hasLine(&spot.Place)
	})
}

// A router draws every page in these, so they say nothing about an element.
var outlets = []string{"Outlet", "RouterProvider", "RouterView"}

// splitRoots separates the components that stand for the element from those round it.
func splitRoots(e request.Element) (roots, owners []request.Frame) {
	owners = e.Chain
	if e.Place == nil && !standsForLibraryTag(owners) {
		return nil, owners
	}
	for len(owners) > 0 && owners[0].Root {
		if owners[0].Site != nil {
			roots = append(roots, owners[0])
		}
		owners = owners[1:]
	}
	return roots, owners
}

// standsForLibraryTag reports whether the nearest component can be the one that
// made a tag with no place. A component further out cannot, and neither can the
// app's outermost: a page names that only when it has lost the owners between.
func standsForLibraryTag(chain []request.Frame) bool {
	return len(chain) > 1 && chain[0].Root && chain[0].Site != nil || len(chain) == 1 && chain[0].Site != nil && !hasLine(chain[0].Site)
}

var identifier = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

// isInSource reports whether the source confirms a component's use. Only then may a message name it.
func isInSource(files *Files, component request.Frame) bool {
	site := component.Site
	if site == nil || site.Tag != "" {
		return site != nil
	}
	return identifier.MatchString(component.Name) &&
		(HasWord(files.Get(site.File).Text, component.Name) || strings.HasPrefix(path.Base(site.File), component.Name+"."))
}

func nameOf(files *Files, component request.Frame, e request.Element) string {
	if !isInSource(files, component) {
		return tagOf(files, e)
	}
	return cmp.Or(component.Site.Tag, component.Name)
}

// tagOf keeps a made-up tag, which could spell out a sentence, from the message.
func tagOf(files *Files, e request.Element) string {
	const longestStandardTag = len("feComponentTransfer")
	if !strings.Contains(e.Tag, "-") && len(e.Tag) <= longestStandardTag {
		return e.Tag
	}
	for _, place := range []*request.Place{e.Place, e.Near} {
		if place != nil && HasWord(files.Get(place.File).Text, e.Tag) {
			return e.Tag
		}
	}
	return redact.UnknownTag
}
