package search

import (
	"slices"
	"strings"

	"aponta/internal/source"
)

func oneOf(extensions string) func(file string) bool {
	known := strings.Fields(extensions)
	return func(file string) bool { return slices.Contains(known, source.Extension(file)) }
}

var (
	holdsMarkup = oneOf(`.tsx .jsx .js .mjs .ts .mdx .vue .svelte .astro .html .htm .tmpl .tpl .gohtml .gotmpl .templ
		.erb .jinja .jinja2 .j2 .njk .twig .liquid .hbs .handlebars .mustache .ejs .php .heex .eex .cshtml .razor .jsp .go`)
	holdsData = oneOf(`.json .jsonc .json5 .yaml .yml .toml .md .po .properties .ftl .arb .xlf .xliff .resx
		.cjs .mts .cts .py .rb .ex`)
	hasBareValues = oneOf(`.yaml .yml .md .mdx .properties .ftl`)
	isStylesheet  = oneOf(`.css .scss .less .pcss`)
	embedsStyles  = oneOf(`.vue .svelte .astro .html .htm .tmpl .gohtml .erb`)
)
