package attribution

import "testing"

func roleOf(line string) string {
	switch {
	case commandWrites(line, name):
		return "names"
	case onlyReads(line):
		return "reads"
	case onlyChecks(line):
		return "checks"
	}
	return "may write"
}

func TestWhatACommandLineDoes(t *testing.T) {
	for want, lines := range map[string][]string{
		"reads": {
			"cat src/Card.tsx", "cd src && grep -rn 'a > b; rm x' . 2>/dev/null | head -5", "sed -n '1,20p' src/Card.tsx",
			"git diff 2>&1", `bash -lc "ls -la"`, "find . -name '*.tsx'", "sleep 5",
		},
		"names": {
			"sed -i.bak 's/a/b/' src/Card.tsx", "cd src; perl -pi -e 's/a/b/' ./Card.tsx", `mv "/app/src/Card.tsx" b`,
			"cat > src/Card.tsx <<'EOF'\nit's\nEOF", "cat <<EOF >a\nit's\nEOF\ncp -p a src/Card.tsx", "echo a>>src/Card.tsx",
			"git checkout -- src/Card.tsx", `/bin/zsh -c 'rm src/Card.tsx'`,
		},
		"checks": {"npm test", "npx tsc --noEmit | tail", "npx eslint src/Card.tsx", "pnpm run build"},
		"may write": {
			"", "mcp__shadcn__add", "npx eslint --fix src/Card.tsx", "npm i -D vitest", "cp src/Card.tsx b", "rm src/OldCard.tsx",
			"find . -delete", `echo "$(node fix.js)"`, "git stash", "cat > notes <<EOF\nrm src/Card.tsx\nEOF", "sed -n 'w out' a",
		},
	} {
		for _, line := range lines {
			if got := roleOf(line); got != want {
				t.Errorf("%q %s, want %s", line, got, want)
			}
		}
	}
}

func FuzzShell(f *testing.F) {
	f.Add("cat <<'EOF' >a 2>&1\nb\nEOF\nsh -c \"cp \\\"c\" | (cp)")
	f.Fuzz(func(t *testing.T, line string) {
		if commandWrites(line, name) && onlyReads(line) {
			t.Fatal("the line both writes a file and only reads")
		}
	})
}
