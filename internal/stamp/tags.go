package stamp

import "strings"

// tagKind says what a tag's name stands for.
type tagKind int

const (
	// unknownTag is a lower-case name that no browser has, such as three.js's mesh.
	unknownTag tagKind = iota
	// htmlTag includes MathML.
	htmlTag
	svgTag
	customTag
	// unseenTag draws nothing, so nobody can point at it.
	unseenTag
)

var namesByKind = [...]string{
	htmlTag: `a abbr address area article aside audio b bdi bdo big blockquote body br button canvas caption center
		cite code col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption
		figure font footer form h1 h2 h3 h4 h5 h6 header hgroup hr html i iframe img input ins kbd label legend
		li main map mark marquee menu meter nav object ol optgroup option output p picture pre progress q rp rt
		ruby s samp search section select selectedcontent small source span strike strong sub summary sup table
		tbody td textarea tfoot th thead time tr track tt u ul var video wbr
		math merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot mrow ms mspace msqrt mstyle msub
		msubsup msup mtable mtd mtext mtr munder munderover semantics`,
	svgTag: `animate animateMotion animateTransform circle clipPath defs desc ellipse feBlend feColorMatrix
		feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight
		feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode
		feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence filter
		foreignObject g image line linearGradient marker mask metadata mpath path pattern polygon polyline
		radialGradient rect set stop svg switch symbol text textPath tspan use view`,
	unseenTag: `base head link meta noscript script slot style template title`,
}

type knownTag struct {
	name string
	kind tagKind
}

// knownTags is a hash table. A map, or a switch this long, is much more code
// for the WebAssembly host to compile at each start.
var knownTags [512]knownTag

func init() {
	for kind, names := range namesByKind {
		for _, name := range strings.Fields(names) {
			*slotOf(name) = knownTag{name, tagKind(kind)}
		}
	}
}

// slotOf returns the entry for name, or the empty one where it would go.
func slotOf(name string) *knownTag {
	hash := uint(0)
	for i := range len(name) {
		hash = 31*hash + uint(name[i])
	}
	for ; ; hash++ {
		if slot := &knownTags[hash%uint(len(knownTags))]; slot.name == "" || slot.name == name {
			return slot
		}
	}
}

func kindOf(name string) tagKind {
	if kind := slotOf(name).kind; kind != unknownTag {
		return kind
	}
	if name != "" && isLower(name[0]) && strings.Contains(name, "-") && !strings.ContainsAny(name, ":.") {
		return customTag
	}
	return unknownTag
}

// isSceneName reports whether three.js or PixiJS has a tag of the same name as this DOM tag.
func isSceneName(name string) bool {
	switch name {
	case "line", "path", "audio", "source", "text", "image":
		return true
	}
	return false
}

// isUnknownToVue lists the tags that browsers have and Vue's compiler does not.
func isUnknownToVue(name string) bool {
	switch name {
	case "big", "center", "font", "marquee", "search", "selectedcontent", "strike", "tt":
		return true
	}
	return false
}

// IsVoid reports whether an HTML element of this name has no content and no closing tag.
func IsVoid(name string) bool {
	switch name {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr":
		return true
	}
	return false
}

// hasRawText reports whether a browser reads this element's content as text.
func hasRawText(name string) bool {
	switch name {
	case "script", "style", "textarea", "title", "iframe", "noscript", "noembed", "noframes", "xmp":
		return true
	}
	return false
}
