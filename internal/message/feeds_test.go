package message

import "testing"

func TestOnlyATextThatCanReachTheElementIsAFact(t *testing.T) {
	for _, c := range []struct{ file, imports, words, want string }{
		{"src/shipping/days.ts", "", "Monday", "candidates for its text: "},
		{"src/shipping/days.ts", `import days from "./days";`, "Monday", "candidates for its text: "},
		{"src/shipping/days.ts", `import days from "@/ping/days";`, "Monday", "candidates for its text: "},
		{"src/shipping/days.ts", "", "Ships on Monday", "text found at "},
		{"src/shipping/days.ts", `import days from "../shipping/days.js";`, "Monday", "text found at "},
		{"src/shipping/index.ts", `import { days } from '@/shipping'`, "Monday", "text found at "},
		{"src/days.json", `const days = require("../days.json");`, "Monday", "text found at "},
		{"src/locales/en.json", "", "Monday", "text found at "},
	} {
		f := newFixture(t, pricing, map[string]string{c.file: `["` + c.words + `"]`})
		f.Write("src/components/Card.tsx", f.Read("src/components/Card.tsx")+c.imports)
		element := heading()
		element.Texts = []string{c.words}
		f.Wants(f.message(f.pick(element)), c.want+c.file+":1\n")
	}
}

func TestImportedCandidatesComeFirst(t *testing.T) {
	f := newFixture(t, pricing, map[string]string{"src/components/Other.tsx": "<b>Professional</b>"})
	f.Wants(f.message(f.pick(heading())), "candidates for its text: src/data/plans.ts:3, src/components/Other.tsx:1\n")
	f.Write("src/main.tsx", f.Read("src/main.tsx")+`plan("Professional");`)
	f.Wants(f.message(f.pick(heading())), "candidates for its text: src/main.tsx:2, src/data/plans.ts:3, ")
}
