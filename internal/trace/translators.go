package trace

import (
	"slices"
	"strings"

	"aponta/internal/syntax"
)

// This file recognises the calls and tags that look a key up in a catalogue.

var (
	translators     = []string{"t", "$t", "$tc", "_", "$_", "__", "translate", "gettext", "formatMessage"}
	translatorHooks = []string{"useTranslation", "useTranslations", "getTranslations", "useScopedI18n", "getScopedI18n", "useTranslate"}
	// These are the options that hold the words for a key which no catalogue has.
	defaultOptions = []string{"defaultValue", "defaultMessage", "default", "_"}
)

// translator reports whether a call translates, and in which namespace if a hook sets one.
func (w *walk) translator(call code, q query) (namespace string, translates bool) {
	callee := call.child(0)
	if callee.node.Is(syntax.Member) && slices.Contains([]string{"rich", "markup", "raw"}, callee.node.Name) {
		callee = callee.child(0)
	}
	translates = slices.Contains(translators, callee.node.Name)
	if !translates && !callee.node.Is(syntax.Identifier) {
		return "", false
	}
	for _, v := range w.follow(callee, query{depth: q.depth}) {
		if slices.Contains(translatorHooks, calleeName(v.node)) {
			return w.namespaceOf(v.code, q), true
		}
	}
	return "", translates
}

// namespaceOf reads `useTranslation("a", {keyPrefix: "b"})` as "a.b". Of several namespaces, the first is the default.
func (w *walk) namespaceOf(hook code, q query) string {
	var parts []string
	add := func(argument int, path ...string) {
		found, _ := strs(w.follow(hook.child(argument), query{path: path, depth: q.depth}))
		parts = append(parts, found[:min(1, len(found))]...)
	}
	add(1)
	add(1, "namespace")
	add(2, "keyPrefix")
	return strings.Join(parts, ".")
}

// translation yields a call's keys, and the words that it falls back on.
func (w *walk) translation(call code, namespace string, q query) []value {
	if !q.wantsWhole() {
		return unknown(call, q)
	}
	q.path = nil
	if given, _ := strs(w.follow(call.child(2), query{path: []string{"ns"}, depth: q.depth})); len(given) == 1 {
		namespace = given[0]
	}
	key := q
	key.translated, key.namespace = true, namespace
	words := q
	words.fallback = true
	if calleeName(call.node) == "formatMessage" {
		return append(w.follow(call.child(1), key.before("id")), w.follow(call.child(1), words.before("defaultMessage"))...)
	}
	values := w.follow(call.child(1), key)
	options := call.child(2)
	if options.node.Is(syntax.String) {
		return append(values, w.follow(options, words)...)
	}
	for _, name := range defaultOptions {
		if options.node.Is(syntax.Object) && options.node.Named(syntax.Property, name) != nil {
			values = append(values, w.follow(options, words.before(name))...)
		}
	}
	return values
}

// keyAttribute returns the attribute that holds the key of a tag such as <Trans>, or nil.
func keyAttribute(tag *syntax.Node) *syntax.Node {
	switch tag.Name {
	case "FormattedMessage":
		return tag.Named(syntax.Attribute, "id")
	case "i18n-t":
		return tag.Named(syntax.Attribute, "keypath")
	}
	return tag.Named(syntax.Attribute, "i18nKey")
}

func (w *walk) translatedTag(tag code, keyed *syntax.Node, q query) []value {
	key := q
	key.translated = true
	q.fallback = true
	return slices.Concat(w.follow(tag.at(keyed.Child(0)), key), w.prop(tag, q.before("defaultMessage")), w.prop(tag, q.before(children)))
}
