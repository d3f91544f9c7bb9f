// Package text holds every string that the picker, the panel and the message
// show, in English and Brazilian Portuguese.
//
// The catalogue is the folder catalogue/, one file for each area. A key is
// "area.name"; a value is {"en": …, "pt": …} with {0}, {1}… for arguments.
package text

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
)

// Lang is one of the catalogue's languages.
type Lang string

// The catalogue's languages.
const (
	LangEN Lang = "en"
	LangPT Lang = "pt"
)

// Phrase is one string in every language. Phrases are stored and sent whole,
// so each reader picks their own language.
type Phrase struct {
	EN string `json:"en"`
	PT string `json:"pt"`
}

//go:embed catalogue/*.json
var files embed.FS

var catalogue = sync.OnceValue(func() map[string]Phrase {
	all := map[string]Phrase{}
	areas, _ := files.ReadDir("catalogue")
	for _, area := range areas {
		data, _ := files.ReadFile("catalogue/" + area.Name())
		if err := json.Unmarshal(data, &all); err != nil {
			panic(fmt.Sprintf("catalogue/%s: %v", area.Name(), err))
		}
	}
	return all
})

// T returns the phrase for key with its arguments filled in. An argument that
// is a Phrase, or an error that wraps one, is given in the matching language.
func T(key string, args ...any) Phrase {
	template, ok := catalogue()[key]
	if !ok {
		return Plain(key)
	}
	return Phrase{EN: fill(template, LangEN, args), PT: fill(template, LangPT, args)}
}

func fill(template Phrase, lang Lang, args []any) string {
	pairs := make([]string, 0, 2*len(args))
	for i, arg := range args {
		value := fmt.Sprint(arg)
		if err, ok := arg.(error); ok {
			value = Of(err).In(lang)
		}
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(template.In(lang))
}

// Plain wraps words that are not ours to translate, such as an agent's error.
func Plain(words string) Phrase { return Phrase{EN: words, PT: words} }

// Of returns the phrase inside err, or err's own words.
func Of(err error) Phrase {
	if phrase, ok := errors.AsType[Phrase](err); ok {
		return phrase
	}
	return Plain(err.Error())
}

// In returns the phrase in lang; any language we lack reads English.
func (p Phrase) In(lang Lang) string {
	if lang == LangPT {
		return p.PT
	}
	return p.EN
}

// Error lets a phrase be returned as an error.
func (p Phrase) Error() string { return p.EN }

// IsZero reports whether there is nothing to say.
func (p Phrase) IsZero() bool { return p == Phrase{} }

// LangOf maps a locale such as "pt-BR" or "pt_BR.UTF-8" to a language.
func LangOf(locale string) Lang {
	if strings.HasPrefix(strings.ToLower(locale), "pt") {
		return LangPT
	}
	return LangEN
}
